// Finds the sentences of prose that plainly order or forbid: `Do not restart it.`, `If it fails, never retry.`

import { sliceOf, type Span } from "../text/span.ts";
import { parseSentences } from "./parse.ts";
import { Words } from "./scanner.ts";
import type { Sentence } from "./syntax.ts";
import { wordOf } from "./words.ts";

/** Each such sentence has one of these, so text without them is not scanned. */
const FORCE_WORD = /\b(?:never|always|do[\s*_]+not|don['’]t|must)(?![a-z])/i;

const FIRST_WORD = /(?:^|[.!?:]\s)[\s*_]*([A-Za-z-]+)/g;

function mayHaveImperative(text: string): boolean {
  return [...text.matchAll(FIRST_WORD)].some(([, first = ""]) => wordOf(first).kind.tag !== "Determiner");
}

function isPlainRule(words: Words, { parts: [first] }: Sentence): boolean {
  if (first?.kind !== "clause" || first.group.verbs.length === 0) return false;
  const { from, group } = first;
  if (group.from > from && (group.from > from + 1 || words.at(from).text !== "you")) return false;
  const helpers = words.slice({ from: group.from, to: group.verbs[0] ?? 0 }).map(({ text }) => text);
  return FORCE_WORD.test(helpers.join(" ")) && words.at(group.verbs[0] ?? 0).kind.form === "base";
}

/** `Call the owner.`, where the first word is sure to be a verb. */
function isImperative(words: Words, { parts: [first] }: Sentence): boolean {
  if (first?.kind !== "clause" || first.subject.length > 0 || first.group.isGuess) return false;
  const { tag, form } = words.at(first.from).kind;
  return tag === "Word" && form === "base";
}

export interface PlainRule extends Span {
  /** It has a word such as "never" or "must", and is no bare imperative. */
  readonly hasForce: boolean;
}

/** Each runs to the next, so that it has the sentences that explain it or make an exception. */
export function plainRulesIn(source: string, text: Span, takesImperatives = false): PlainRule[] {
  if (text.end - text.start > 4000) return [];
  const hasForceWord = FORCE_WORD.test(sliceOf(source, text));
  if (!hasForceWord && !(takesImperatives && mayHaveImperative(sliceOf(source, text)))) return [];
  const words = new Words(source, text);
  const sentences = parseSentences(words, "statement") ?? [];
  const found = sentences.flatMap((sentence, at) => {
    const before = words.at(sentence.from - 1);
    const label = before.kind.sense === "colon" && at === 1 ? sentences[0] : undefined;
    // After a dash or a semicolon, a sentence goes on with the one before, whose occasion it shares.
    const isOwn = sentence.from === 0 || /^[.!?]$/.test(before.text) || label?.parts[0]?.kind === "opaque";
    const isQuestion = words.at(sentence.to).text === "?";
    if (!isOwn || isQuestion) return [];
    const hasForce = isPlainRule(words, sentence);
    const isRule = hasForce || (takesImperatives && isImperative(words, sentence));
    return isRule ? { from: (label ?? sentence).from, hasForce } : [];
  });
  // `Never guess. Ask the owner.` is one rule, whose second sentence is for the occasion of the first.
  const starts = found.filter(({ hasForce }, at) => hasForce || at === 0);
  return starts.map(({ from, hasForce }, at) => {
    const to = starts[at + 1]?.from;
    return {
      hasForce,
      start: from === 0 ? text.start : words.spanOf({ from, to: from + 1 }).start,
      end: to === undefined ? text.end : words.spanOf({ from, to }).end,
    };
  });
}
