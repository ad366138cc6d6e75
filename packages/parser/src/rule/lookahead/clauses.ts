// Where one clause ends and the next begins, and where the words that open or qualify a sentence do.

import { canBeVerb } from "../lexicon.ts";
import type { Qualifier } from "../syntax.ts";
import { endsPhrase, FIT, isFinite, isNounWord, prefersVerb, type KindRun } from "./kind-run.ts";
import {
  hasRelative,
  inflectedAt,
  joinsVerbs,
  orderAt,
  predicateAt,
  relativeAt,
  statementAt,
  statesForce,
  verbGroupOf,
} from "./verbs.ts";

/** Whether the links here end one clause and start another. */
export function joinsClauses(run: KindRun, place: number): boolean {
  const next = run.afterLinks(place);
  if (next === place || run.at(place).sense === "slash") return false;
  const before = run.at(place - 1);
  const word = run.at(next);
  const order = orderAt(run, next);
  // In `a name, number, or record the tools did not return`, the last noun ends the list.
  const endsNouns = run.hasLink(place, "or") && isNounWord(before) && run.at(place - 2).sense === "comma";
  if (endsNouns && !prefersVerb(before) && word.tag === "Word" && word.verb !== "only" && relativeAt(run, next + 1))
    return false;
  if (order === FIT.sure || predicateAt(run, next) || (statementAt(run, next) && isClauseSubject(run, place, next)))
    return true;
  if (order === FIT.none) return false;
  if (run.hasLink(place, "then") || run.hasLink(place, "but")) return true;
  const after = run.at(next + 1);
  if (endsPhrase(after) && word.tag === "Word" && !(joinsVerbs(run, next + 1) && standsAmongOrders(run, place, next)))
    return (
      order === FIT.likely &&
      run.hasLink(place, "and") &&
      (!isNounWord(before) || before.tag === "Literal" || hasDeterminer(run, place))
    );
  if (order === FIT.likely) {
    // `the knowledge base or archive folder` and `names, test results, or dates` are nouns.
    const mayBeNouns = isNounWord(before) && before.tag !== "Literal" && after.tag === "Word" && word.tag === "Word";
    return (
      !mayBeNouns ||
      run.hasLink(place, "and") ||
      (before.form === "s" && run.hasLink(place, "or")) ||
      standsAmongOrders(run, place, next) ||
      (run.at(next + 2).tag === "Preposition" && run.hasLink(place, "comma"))
    );
  }
  return (
    (before.tag === "Literal" && canBeVerb(word) && run.hasLink(place, "and")) || standsAmongOrders(run, place, next)
  );
}

/** In `say that A and B are down`, or `A, B and C are down`, the later nouns are no subject of their own. */
function isClauseSubject(run: KindRun, place: number, next: number): boolean {
  const { tag } = run.at(next);
  // The "did" of `or policy the tools did not return` has a subject of its own.
  if (run.hasLink(place, "or") && hasRelative(run, next)) return false;
  return (
    tag === "Pronoun" ||
    run.hasLink(place, "comma") ||
    run.hasLink(place, "but") ||
    (tag !== "Word" && run.hasLink(place, "and"))
  );
}

function hasDeterminer(run: KindRun, end: number): boolean {
  let place = end - 1;
  while (isNounWord(run.at(place))) place--;
  return run.at(place).tag === "Determiner";
}

/** In `open the ticket, cache results, and tell the owner`, the second is an order because the third is. */
function standsAmongOrders(run: KindRun, place: number, next: number): boolean {
  if (next !== place + 1 || run.at(place).sense !== "comma") return false;
  for (let at = next; run.at(at).tag !== "Stop"; at++) {
    if (run.at(at).tag !== "Link" || run.at(at).sense === "slash") continue;
    const isLast = run.hasLink(at, "and") || run.hasLink(at, "then") || run.hasLink(at, "or");
    if (isLast && orderAt(run, run.afterLinks(at)) >= FIT.likely) return true;
    // A list of nouns has come to its own end.
    if (isLast && at <= next + 3 && !prefersVerb(run.at(next)) && orderAt(run, run.afterLinks(at)) === FIT.none)
      return false;
  }
  return false;
}

/** What kind of qualifier starts here, if one does. Some are known only by the comma before them. */
export function qualifierAt(run: KindRun, place: number): Qualifier["sense"] | undefined {
  const start = run.afterLinks(place);
  const word = run.at(start);
  // In `say what was changed, and when`, it opens nothing.
  if (word.tag === "Opener")
    return word.sense === "if" && run.at(start + 1).tag === "Stop" ? undefined : (word.sense as Qualifier["sense"]);
  // `say so plainly`.
  if (word.sense === "so" && run.at(start - 1).sense === "asks" && run.at(start + 1).tag === "Adverb") return undefined;
  if (word.sense === "so")
    return orderAt(run, start) < FIT.likely && verbGroupOf(run, start + 1, "statement") > start + 1
      ? "because"
      : undefined;
  if (start === place || run.at(place).sense === "slash") return undefined;
  if (word.sense === "not") return "contrast";
  if (!run.hasLink(place, "comma")) return undefined;
  if (word.sense === "which" || word.sense === "empty" || (word.sense === "as" && statementAt(run, start + 1)))
    return orderAt(run, start) > FIT.possible ? undefined : "because";
  return word.sense === "to" && start === place + 1 && orderAt(run, start + 1) > FIT.possible ? "because" : undefined;
}

/** A qualifier takes in a further "if", and a reason or contrast that only a comma marks. */
function endsAtQualifier(run: KindRun, place: number, isQualifier: boolean): boolean {
  if (qualifierAt(run, place) === undefined || run.at(place - 1).tag === "Opener") return false;
  const { tag, sense } = run.at(run.afterLinks(place));
  return !isQualifier || (tag === "Opener" && sense !== "if");
}

/** Whether the word here is a verb that someone else is to do: `to stop`, `that they stop`, `let the owner stop`. */
function isDelegatedVerb(run: KindRun, place: number, from: number): boolean {
  const [before, word, lead] = [run.at(place - 1), run.at(place), run.at(from - 1)];
  if (word.tag !== "Word" || word.form !== "base" || !canBeVerb(word)) return false;
  const followsMarker =
    before.sense === "to" || before.tag === "That" || before.sense === "which" || before.tag === "Pronoun";
  return followsMarker || lead.sense === "causes" || lead.sense === "have";
}

/** Where words that are taken as they stand end, if they start here: at the sentence's end, or at the next order. */
export function opaqueEnd(run: KindRun, from: number, isQualifier: boolean): number {
  let hasDelegatedVerb = false;
  let hasInflectedVerb = false;
  let commas = 0;
  for (let place = from + 1; ; place++) {
    const word = run.at(place);
    if (word.tag === "Stop" || word.tag === "Close" || endsAtQualifier(run, place, isQualifier)) return place;
    if (word.tag !== "Link") {
      // `to billing, who will check it and pay`.
      hasDelegatedVerb ||= run.at(place - 1).sense === "which" && (word.sense === "will" || word.sense === "can");
      hasInflectedVerb ||= isFinite(word) || (inflectedAt(run, place) >= FIT.likely && word.form !== "base");
      hasDelegatedVerb ||= !hasInflectedVerb && isDelegatedVerb(run, place, from);
      continue;
    }
    const next = run.afterLinks(place);
    const hasComma = run.hasLink(place, "comma");
    // In `ask the owner to stop and restart it`, both verbs are the owner's.
    const mayBreak = !hasDelegatedVerb || run.hasLink(place, "then") || (hasComma && next > place + 1 && commas === 0);
    if (statesForce(run, next) && (hasComma || !hasDelegatedVerb)) return place;
    if (mayBreak && orderAt(run, next) > FIT.none && joinsClauses(run, place)) return place;
    if (hasComma) commas++;
    place = next - 1;
  }
}

/** Where the words before the first clause end, as in `if it fails, retry`; -1 if no clause follows them. */
export function openingEnd(run: KindRun, start: number): number {
  const from = run.afterLinks(start);
  if (run.at(from).tag !== "Opener" && run.at(from).tag !== "Preposition") return -1;
  let fallback = -1;
  for (let place = from + 1; run.at(place).tag !== "Stop"; place++) {
    const next = run.afterLinks(place);
    const isPause = run.hasLink(place, "then") || (next === place + 1 && run.at(place).sense === "comma");
    if (isPause && (orderAt(run, next) >= FIT.likely || statementAt(run, next))) return place;
    if (fallback < 0 && (isPause || (statesForce(run, place) && run.at(place - 1).tag !== "Pronoun"))) fallback = place;
  }
  return fallback;
}
