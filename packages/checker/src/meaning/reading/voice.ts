// Turns a statement about how things must be into the order that it gives: `refunds are never issued` into
// `never issue refunds`.

import type { Piece } from "@adl/parser";
import { isParticiple, meaningOf } from "../lexicon/lexicon.ts";
import { CLAUSE_OPENERS, COPULAS, MODALS, PREPOSITIONS } from "../lexicon/small-words.ts";
import { isNegator, wordOf } from "./terms.ts";

const SELF = /^(?:you|we|(?:the |this )?(?:agent|assistant|model|crew))(?= |$)/;
const BANNED = /^(?:forbidden|prohibited|banned|disallowed)$/;
const PERMITTED = /^(?:allowed|permitted)$/;
const REQUIRED = /^(?:required|mandatory)$/;

const PARTITIVE = /^(?:some|other|another|one|most|many|there|it|they)$/;
const HOLDING = /^(?:has|have|contains?|includes?|lists?)$/;
/** `by post` and `by name` say how, and not who. */
const MEANS = /^(?:you|hand|post|mail|e-?mail|phone|text|name|date|default|\w+ing)$/;

export interface Order {
  readonly pieces: readonly Piece[];
  readonly isPassive: boolean;
  readonly isDescriptive?: boolean;
}

function isBetweenSubjectAndVerb(word: string): boolean {
  return MODALS.has(word) || COPULAS.has(word) || isNegator(word) || /^(?:always|ever|may|do|does|to)$/.test(word);
}

/** Nothing if the words only state a fact. After THEN, `isOrdered`, a plain passive is an order too. */
export function orderIn(pieces: readonly Piece[], isOrdered: boolean): Order | undefined {
  const words = pieces.map(wordOf);
  const from = words.findIndex(
    (word, at) =>
      at > 0 &&
      word !== "to" &&
      (isBetweenSubjectAndVerb(word) || (HOLDING.test(word) && pieces[at + 1]?.kind === "comparison")),
  );
  const self = SELF.exec(words.slice(0, 3).join(" "))?.[0].split(" ").length ?? 0;
  const first = pieces[0];
  if (!first) return undefined;
  const word = (text: string): Piece => ({ kind: "word", text, start: first.start, end: first.end });
  if (self > 0 && (from === self || words[0] === "you")) {
    const rest = words.slice(self).join(" ");
    const denial = /^(?:are|is) (?:(?:not|never) (?:allowed|permitted)|forbidden) to /
      .exec(rest)?.[0]
      .trim()
      .split(" ");
    if (denial) return { pieces: [word("never"), ...pieces.slice(self + denial.length)], isPassive: false };
    const isFact = /^(?:(?:do |does )?not |don't |never |always )?(?:are|is|have|has|know|see|can|cannot|were)\b/.test(
      rest,
    );
    return isFact ? undefined : { pieces: pieces.slice(self), isPassive: false };
  }
  if (from < 0 || words.slice(0, from).some((text) => CLAUSE_OPENERS.has(text) || text === ",")) return undefined;

  let to = from;
  while (isBetweenSubjectAndVerb(words[to] ?? "")) to++;
  const helpers = words.slice(from, to);
  const [verb = "", subject] = [words[to], pieces.slice(words[0] === "no" ? 1 : 0, from)];
  const isDenied = words[0] === "no" || helpers.some(isNegator);
  const hasCopula = helpers.some((helper) => /^(?:is|are|be)(?:n't)?$/.test(helper));
  const order = (denies: boolean, ...rest: Piece[]): Order => ({
    pieces: [word(denies ? "never" : "always"), ...rest],
    isPassive: hasCopula,
  });

  if (hasCopula && to === words.length - 1 && words[0]?.endsWith("ing")) {
    if (isDenied ? PERMITTED.test(verb) : BANNED.test(verb)) return order(true, ...subject);
    if (!isDenied && REQUIRED.test(verb)) return order(false, ...subject);
  }
  const isRule =
    isOrdered ||
    words[0] === "no" ||
    helpers.some((helper) => /^(?:must|should|shall|never|always|may|to)/.test(helper));
  if (helpers.includes("may") && !isDenied) return undefined;
  const rest = pieces.slice(to + 1);
  if (hasCopula && isParticiple(verb)) {
    // `by the operator` names someone else.
    const hasActor = rest.some((piece, at) => wordOf(piece) === "by" && !MEANS.test(wordOf(rest[at + 1])));
    return hasActor
      ? undefined
      : { ...order(isDenied, pieces[to] as Piece, ...subject, ...rest), isDescriptive: !isRule };
  }
  const isAboutAnswer = meaningOf(words[from - 1] ?? "") === meaningOf("answer");
  const isLimit = pieces[to + (HOLDING.test(verb) ? 1 : 0)]?.kind === "comparison" && !PARTITIVE.test(words[0] ?? "");
  if (!isRule && !isAboutAnswer && !isLimit) return undefined;
  if (hasCopula || pieces[to]?.kind === "comparison") {
    const value = pieces[to]?.kind === "comparison" || PREPOSITIONS.has(verb) ? [] : [word("as")];
    return { ...order(isDenied, word("be"), ...subject, ...value, ...pieces.slice(to)), isPassive: false };
  }
  if (!pieces[to] || !(isAboutAnswer || HOLDING.test(verb))) return undefined;
  return order(isDenied, pieces[to] as Piece, ...rest, ...(isAboutAnswer ? [] : [word("in"), ...subject]));
}
