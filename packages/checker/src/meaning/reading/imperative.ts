// What a clause with no subject does. Its own helpers say, or else its keyword or the clause before it.

import type { ClauseSyntax, Expected, Sentence, Words } from "@adl/parser";
import type { Directive } from "../form.ts";
import { helpersOf, reversed, verbsOf, type ActiveVoice, type Stance } from "./voice.ts";

/** What the grammar takes the first words after each keyword for. */
export const EXPECTED: Readonly<Record<Directive["kind"], Expected>> = {
  always: "verb",
  never: "verb",
  action: "order",
  step: "order",
  assert: "statement",
  plain: "statement",
  imperative: "statement",
};

/** Whether the links before a clause have one of this sense. */
export function hasLink(words: Words, { links }: ClauseSyntax, sense: string): boolean {
  for (let at = links.from; at < links.to; at++) if (words.at(at).kind.sense === sense) return true;
  return false;
}

/** Whether a clause is a later member of a list, as the last two are in `edit it, sign it or forward it`. */
function isListed(words: Words, clause: ClauseSyntax, { parts, to }: Sentence): boolean {
  const endsList = (part: Sentence["parts"][number]): boolean =>
    part.kind === "clause" && part.from >= clause.from && (hasLink(words, part, "or") || hasLink(words, part, "and"));
  // The last member may not be read as a clause, as in `add features, refactor code, or "improve" it`.
  const rest = words.slice({ from: clause.from, to });
  const hasLastMember = rest.some(({ kind }, at) => kind.sense === "or" && rest[at - 1]?.kind.sense === "comma");
  return !hasLink(words, clause, "but") && (hasLastMember || parts.some(endsList));
}

/** `previous` is the stance of the clause before it in its rule, if there is one. */
export function imperativeOf(
  words: Words,
  clause: ClauseSyntax,
  sentence: Sentence,
  kind: Directive["kind"],
  previous: Stance | undefined,
): ActiveVoice {
  const helpers = helpersOf(words, clause);
  const isLinked = clause.links.to > clause.links.from && clause !== sentence.parts[0];
  const isInList = isLinked && isListed(words, clause, sentence);
  // A comma alone does not pass a ban on: `NEVER guess, ask the user` turns to what to do instead.
  const inherits = isInList || (isLinked && previous === "ban" && hasLink(words, clause, "then"));
  const ofKeyword = kind === "never" ? "ban" : "order";
  const inherited = previous === undefined ? ofKeyword : inherits ? previous : "order";
  const goesOnWithFact = inherited === "fact" && isInList && !helpers.senses.includes("do");
  const own = goesOnWithFact ? "fact" : (helpers.stance ?? inherited);

  const mayBeStatement = previous !== undefined || EXPECTED[kind] === "statement";
  const { form } = words.at(clause.from).kind;
  const isThirdPerson = mayBeStatement && (form === "s" || form === "ed");
  const isBareDenial = /^(?:not|never)$/.test(helpers.senses.join()) && clause.group.verbs.length === 0;
  return {
    stance: isThirdPerson || isBareDenial ? "fact" : helpers.reverses ? reversed(own) : own,
    verbs: verbsOf(words, clause),
    runs: [["", clause.complements]],
    source: clause.group.isGuess && !isLinked && mayBeStatement ? "guessed" : "stated",
  };
}
