// Finds the sentences of prose that plainly order or forbid: `Do not restart it.`, `If it fails, never retry.`

import { sliceOf, type Span } from "../text/span.ts";
import { parseSentences } from "./parse.ts";
import { Words } from "./scanner.ts";
import type { Sentence } from "./syntax.ts";

/** Each such sentence has one of these, so text without them is not scanned. */
const FORCE_WORD = /\b(?:never|always|do[\s*_]+not|don['’]t|must)(?![a-z])/i;

function isPlainRule(words: Words, { parts: [first] }: Sentence): boolean {
  if (first?.kind !== "clause" || first.group.verbs.length === 0) return false;
  const { from, group } = first;
  if (group.from > from && (group.from > from + 1 || words.at(from).text !== "you")) return false;
  const helpers = words.slice({ from: group.from, to: group.verbs[0] ?? 0 }).map(({ text }) => text);
  return FORCE_WORD.test(helpers.join(" ")) && words.at(group.verbs[0] ?? 0).kind.form === "base";
}

/** Each runs to the next, so that it has the sentences that explain it or make an exception. */
export function plainRulesIn(source: string, text: Span): Span[] {
  if (text.end - text.start > 4000 || !FORCE_WORD.test(sliceOf(source, text))) return [];
  const words = new Words(source, text);
  const sentences = parseSentences(words, "statement") ?? [];
  const starts = sentences.flatMap((sentence, at) => {
    const before = words.at(sentence.from - 1);
    const label = before.kind.sense === "colon" && at === 1 ? sentences[0] : undefined;
    // After a dash or a semicolon, a sentence goes on with the one before, whose occasion it shares.
    const isOwn = sentence.from === 0 || /^[.!?]$/.test(before.text) || label?.parts[0]?.kind === "opaque";
    const isQuestion = words.at(sentence.to).text === "?";
    return isOwn && !isQuestion && isPlainRule(words, sentence) ? (label ?? sentence).from : [];
  });
  return starts.map((from, at) => {
    const to = starts[at + 1];
    return {
      start: from === 0 ? text.start : words.spanOf({ from, to: from + 1 }).start,
      end: to === undefined ? text.end : words.spanOf({ from, to }).end,
    };
  });
}
