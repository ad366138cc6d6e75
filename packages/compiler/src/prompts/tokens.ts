import { countTokens as count } from "gpt-tokenizer/encoding/o200k_base";

export const TOKENIZER = "o200k_base";

/** Merging is quadratic in the length of a word, so one far longer than any real word is counted in pieces. */
const LONG_RUN = /\S{500}|\s{500}/g;

export function countTokens(text: string): number {
  // A prompt that quotes <|endoftext|> holds ordinary text.
  const countText = (part: string): number => count(part, { disallowedSpecial: new Set() });
  let tokens = 0;
  let counted = 0;
  for (const { 0: run, index } of text.matchAll(LONG_RUN)) {
    tokens += countText(text.slice(counted, index + run.length));
    counted = index + run.length;
  }
  return tokens + countText(text.slice(counted));
}
