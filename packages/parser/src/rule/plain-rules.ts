// Finds the sentences of prose that plainly order or forbid: `Do not restart it.`, `If it fails, never retry.`

import { sliceOf, type Span } from "../text/span.ts";
import { parseSentences } from "./parse.ts";
import { Words } from "./scanner.ts";
import type { Clause, Sentence } from "./syntax.ts";
import { wordOf } from "./words.ts";

/** Each such sentence has one of these, so text without them is not scanned. */
const FORCE_WORD = /\b(?:never|always|do[\s*_]+not|don['’]t|must)(?![a-z])/i;
/** A manual gives advice in these words too, so they count only among rules. */
const WIDER_FORCE_WORD = new RegExp(
  String.raw`${FORCE_WORD.source}|\b(?:should|no circumstances|not (?:allowed|permitted) to|(?:sure|remember) to|avoid)\b`,
  "i",
);
/** A sign before it, such as a red cross, may mark a mistake. */
const FIRST_WORD = /^[*_]*([A-Za-z-]+)/;

/** Where a text stands: in a manual, among ADL rules, or among those and where a bare order is surely the agent's. */
export type Surroundings = "prose" | "rules" | "orders";

export interface PlainRule extends Span {
  /** It has a word such as "never" or "must", and is no bare imperative. */
  readonly hasForce: boolean;
}

function isForced(words: Words, { from, group }: Clause, surroundings: Surroundings): boolean {
  const helpers = words.slice({ from: group.from, to: group.verbs[0] ?? group.to }).map(({ text }) => text);
  const said = helpers.join(" ");
  // `The panel must have at least 5 members.`
  const hasLimit = words.at(group.to).comparison?.comparator !== undefined;
  if (surroundings !== "prose" && helpers[0] === "must" && hasLimit) return true;
  if (group.verbs.length === 0) return false;
  // What must be done may be someone else's to do, but what must not be done is for nobody.
  if (surroundings !== "prose" && /^must (?:not|never) be$/.test(said)) return true;
  if (group.from > from && (group.from > from + 1 || words.at(from).text !== "you")) return false;
  const forceWord = surroundings === "prose" ? FORCE_WORD : WIDER_FORCE_WORD;
  return forceWord.test(said) && words.at(group.verbs[0] ?? 0).kind.form === "base";
}

/** `Call the owner.`, but not `Skip it and you lose all.` */
function isImperative(words: Words, { from, group }: Clause, { parts }: Sentence): boolean {
  const { tag, form } = words.at(from).kind;
  const hasSubject = parts.some((part) => part.kind === "clause" && part.subject.length > 0);
  return tag === "Word" && form === "base" && group.verbs.length > 0 && !group.isGuess && !hasSubject;
}

/** Each runs to the next, so that it has the sentences that explain it or make an exception. */
export function plainRulesIn(source: string, text: Span, surroundings: Surroundings = "prose"): PlainRule[] {
  if (text.end - text.start > 4000) return [];
  const written = sliceOf(source, text);
  const first = surroundings === "orders" ? FIRST_WORD.exec(written)?.[1] : undefined;
  const mayBeBare = first !== undefined && wordOf(first).kind.tag !== "Determiner";
  if (!mayBeBare && !(surroundings === "prose" ? FORCE_WORD : WIDER_FORCE_WORD).test(written)) return [];
  const words = new Words(source, text);
  const sentences = parseSentences(words, "statement") ?? [];
  const starts = sentences.flatMap((sentence, at) => {
    const before = words.at(sentence.from - 1);
    const label = before.kind.sense === "colon" && at === 1 ? sentences[0] : undefined;
    // After a dash or a semicolon, a sentence goes on with the one before, whose occasion it shares.
    const isOwn = sentence.from === 0 || /^[.!?]$/.test(before.text) || label?.parts[0]?.kind === "opaque";
    const [clause] = sentence.parts;
    if (!isOwn || words.at(sentence.to).text === "?" || clause?.kind !== "clause") return [];
    const hasForce = isForced(words, clause, surroundings);
    // A later one may be quoted, or depend on what came before: `User: cancel it.`, `Never guess. Ask the owner.`
    const isRule = hasForce || (mayBeBare && at === 0 && isImperative(words, clause, sentence));
    return isRule ? { from: (label ?? sentence).from, hasForce } : [];
  });
  return starts.map(({ from, hasForce }, at) => {
    const to = starts[at + 1]?.from;
    return {
      hasForce,
      start: from === 0 ? text.start : words.spanOf({ from, to: from + 1 }).start,
      end: to === undefined ? text.end : words.spanOf({ from, to }).end,
    };
  });
}
