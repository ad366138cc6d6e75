import { countTokens as count } from "gpt-tokenizer/encoding/o200k_base";

export const TOKENIZER = "o200k_base";

/**
 * Merging is quadratic in the length of a word, so one far longer than any real word is counted in pieces. This search
 * would be quadratic too, if it did not look only from the start of each run.
 */
const LONG_RUN = /(?<!\S)\S{500}|(?<!\s)\s{500}/;

export function countTokens(text: string): number {
  // A prompt that quotes <|endoftext|> holds ordinary text.
  const countText = (part: string): number => count(part, { disallowedSpecial: new Set() });
  let tokens = 0;
  let rest = text;
  for (let run = LONG_RUN.exec(rest); run; run = LONG_RUN.exec(rest)) {
    const cut = run.index + run[0].length;
    tokens += countText(rest.slice(0, cut));
    rest = rest.slice(cut);
  }
  return tokens + countText(rest);
}
