// Where a verb is: that of an order, that of a subject, and the group of helpers that it stands in.

import { canBeVerb } from "../lexicon.ts";
import type { Expected } from "../syntax.ts";
import type { Sense } from "../words.ts";
import {
  endsPhrase,
  FIT,
  isFinite,
  isNounWord,
  isSubjectPronoun,
  opensObject,
  prefersVerb,
  type KindRun,
} from "./kind-run.ts";

const FORCES: ReadonlySet<Sense> = new Set(["never", "always", "must", "lead", "reverse", "needless"]);

/** Whether the words here say that what follows is ordered, forbidden or allowed. */
export function statesForce(run: KindRun, place: number): boolean {
  const { tag, sense, form } = run.at(place);
  const next = run.at(place + 1);
  if (sense === "you") return next.sense === "must" || next.sense === "may" || statesForce(run, place + 1);
  if (sense === "avoids") return form === "base" && next.form === "ing";
  return tag === "Helper" && (FORCES.has(sense) || (sense === "do" && form === "base" && next.sense === "not"));
}

/** How well an order could start here. */
export function orderAt(run: KindRun, start: number): number {
  const place = run.afterAdverbs(start);
  // `back up the database`.
  const isPhrasal = place === start + 2 && run.at(start).sense === "particle" && run.at(start + 1).sense === "particle";
  if (statesForce(run, place) || isPhrasal || (run.at(place).tag === "Amount" && run.at(place).verb === "only"))
    return FIT.sure;
  const word = run.at(place);
  const next = run.at(place + 1);
  if (word.form !== "base") return FIT.none;
  if (word.tag === "Helper")
    return word.sense === "be" || word.sense === "do" || word.sense === "have" ? FIT.likely : FIT.none;
  if (word.tag !== "Word" || word.verb === "never" || isFinite(next) || next.sense === "of") return FIT.none;
  // In `or a policy the tools did not return`, the article starts a clause about the noun.
  if (opensObject(next)) return prefersVerb(word) || !statementAt(run, place + 1) ? FIT.sure : FIT.possible;
  if (word.verb === "only") return FIT.sure;
  if (word.verb === "unknown") return endsPhrase(next) && next.sense !== "or" ? FIT.none : FIT.possible;
  const hasObject = next.tag === "Literal" || next.tag === "Relative" || next.sense === "particle";
  if (word.verb === "mostly") return hasObject || next.tag === "That" ? FIT.sure : FIT.likely;
  return hasObject || place > start ? FIT.likely : FIT.possible;
}

/** How well the word here fits as the verb of the words before it. */
export function inflectedAt(run: KindRun, place: number): number {
  const before = run.at(place - 1);
  const word = run.at(place);
  const next = run.at(place + 1);
  if (word.tag !== "Word" || word.verb === "never" || word.form === "ing") return FIT.none;
  if (before.tag === "Pronoun") return word.form !== "base" || before.sense !== "it" ? FIT.sure : FIT.none;
  if (before.sense === "never" || before.sense === "always" || before.sense === "this") return FIT.likely;
  const followsNoun =
    (isNounWord(before) && before.form !== "owner") || before.tag === "Adverb" || before.tag === "That";
  if (!followsNoun || !canBeVerb(word) || (word.form === "base" && before.form !== "s")) return FIT.none;
  if (
    word.form === "s" &&
    ((before.tag === "Amount" && run.at(place - 2).tag !== "Word") || before.part === "adjective")
  )
    return FIT.none;
  // In `process refunds over $100` and `keep status updates under 80 words`, the plural is a noun.
  if (next.sense === "compared" && word.form === "s" && word.verb !== "only") return FIT.likely;
  if (opensObject(next) || next.tag === "Relative" || next.tag === "Literal" || next.tag === "Amount") return FIT.sure;
  return prefersVerb(word) && next.sense !== "of" && word.form !== "ed" ? FIT.likely : FIT.possible;
}

/** The verb of the subject that starts here, and how well it fits. With `isStrict`, no link may come before it. */
export function verbOfSubject(
  run: KindRun,
  from: number,
  isStrict = false,
  limit = Infinity,
): readonly [place: number, fit: number] {
  let [best, fit]: [number, number] = [-1, FIT.none];
  let isInRelative = false;
  for (let place = from + 1; place < limit; place++) {
    const word = run.at(place);
    const startsClause = word.tag === "Relative" || word.tag === "That" || isSubjectPronoun(word);
    if (word.tag === "Stop" || word.tag === "Opener" || word.tag === "Close") break;
    if ((word.tag === "Link" || startsClause) && (isStrict || fit >= FIT.likely)) break;
    isInRelative ||= startsClause;
    const own =
      (isFinite(word) && run.at(place - 1).sense !== "to") || word.sense === "equals"
        ? FIT.sure
        : inflectedAt(run, place);
    if (isInRelative && own >= FIT.likely) {
      isInRelative = false;
      while (run.at(place + 1).tag === "Helper") place++;
    } else if (own > fit) [best, fit] = [place, own];
    if (fit === FIT.sure) break;
  }
  while (best > from + 1 && (run.at(best - 1).tag === "Helper" || run.at(best - 1).tag === "Adverb")) best--;
  return [best, fit];
}

/** Whether a subject with its verb starts here. */
export function statementAt(run: KindRun, place: number): boolean {
  const first = run.at(place);
  if (isSubjectPronoun(first)) return true;
  if (!isNounWord(first) && !opensObject(first) && first.tag !== "That") return false;
  const [verb, fit] = verbOfSubject(run, place, true);
  return fit === FIT.sure && run.at(verb).form !== "ed";
}

/** Whether a clause about the noun before starts here, with or without its "that". */
export function relativeAt(run: KindRun, place: number): boolean {
  const word = run.at(place);
  if (word.tag === "That" || word.sense === "which" || isSubjectPronoun(word)) return true;
  if (word.tag !== "Determiner" || run.at(place - 1).tag === "Pronoun") return false;
  const [verb, fit] = verbOfSubject(run, place, true);
  return fit >= FIT.likely || (verb > 0 && run.at(verb).form === "ed" && endsPhrase(run.at(verb + 1)));
}

/** Whether the first verb from here on is that of a clause about a noun: `a name the tools did not return`. */
export function hasRelative(run: KindRun, from: number): boolean {
  const [verb] = verbOfSubject(run, from, true);
  for (let place = from + 1; place < verb; place++)
    if (opensObject(run.at(place)) && isNounWord(run.at(place - 1))) return true;
  return false;
}

/** Whether a statement without its subject starts here: `and changes the price`, `causes a race`. */
export function predicateAt(run: KindRun, place: number): boolean {
  const word = run.at(place);
  const next = run.at(place + 1);
  if (word.form !== "s" || (word.tag !== "Word" && word.tag !== "Helper") || isFinite(next)) return false;
  return word.verb === "only"
    ? isNounWord(next) || opensObject(next)
    : (word.tag === "Helper" || canBeVerb(word)) && opensObject(next) && !relativeAt(run, place + 1);
}

/** Where the verb group of a clause starts: here for an order, further on after a subject, or -1 if there is none. */
export function verbGroupOf(run: KindRun, place: number, expected: Expected): number {
  const first = run.at(place);
  const order = first.tag === "Pronoun" ? FIT.none : orderAt(run, place);
  if (predicateAt(run, place)) return place;
  const startsSubject = first.tag === "Determiner" || first.tag === "Pronoun" || first.tag === "That";
  const canStart = isNounWord(first) || first.tag === "Helper" || first.tag === "Adverb";
  if (order === FIT.sure || (expected === "verb" && canStart) || first.tag === "Helper") return place;
  if (!canStart && !startsSubject && first.tag !== "Relative") return -1;
  const [verb, fit] = verbOfSubject(run, place, order > FIT.none);
  if (order === FIT.likely && (expected === "order" || fit < FIT.sure)) return place;
  if (order === FIT.possible && fit < (expected === "order" ? FIT.sure : FIT.likely)) {
    const isVerb =
      canBeVerb(first) && first.part === "noun" && !endsPhrase(run.at(place + 1)) && !endsPhrase(run.at(place + 2));
    if (expected === "order" || isVerb) return place;
  }
  return verb < 0 && expected === "order" && (first.tag === "Literal" || first.tag === "Amount") ? place : verb;
}

export function helpersEnd(run: KindRun, from: number): number {
  let place = from;
  while (isHelperAt(run, place, place === from)) place++;
  return place;
}

/** Whether the word here comes before the verb of its group. "Have" and "do" may also be that verb. */
function isHelperAt(run: KindRun, place: number, isFirst: boolean): boolean {
  const word = run.at(place);
  const next = run.at(run.afterAdverbs(place + 1));
  if (word.tag === "Adverb" || word.sense === "either") return word.sense !== "particle" || !isFirst;
  if (word.sense === "comma" || word.sense === "colon")
    return isFirst || run.at(place - 1).tag !== "Word"
      ? orderAt(run, run.afterLinks(place + 1)) > FIT.none && run.at(place - 1).sense !== "be"
      : false;
  if (word.tag !== "Helper") return statesForce(run, place) && word.sense === "avoids";
  if (word.sense === "have") return next.form === "ed" || next.tag === "Helper";
  return (
    word.sense !== "do" ||
    next.tag === "Helper" ||
    prefersVerb(next) ||
    (next.tag === "Word" && isFirst && opensObject(run.at(place + 2)))
  );
}

/** Whether the word here is the verb of a group that starts at `from`. After "is" only a participle is. */
export function isVerbAt(run: KindRun, place: number, from: number): boolean {
  const word = run.at(place);
  const next = run.at(place + 1);
  if (word.tag === "Adverb" || word.tag === "Helper") return true;
  if (word.tag !== "Word") return false;
  const isAfterBe =
    run.kinds
      .slice(from, place)
      .findLast(({ tag, sense }) => tag === "Helper" && sense !== "not" && sense !== "never" && sense !== "always")
      ?.sense === "be";
  if (!isAfterBe) return true;
  const isAlsoParticiple = word.form === "base" && word.verb === "mostly" && next.tag === "Preposition";
  return word.form === "ed" || isAlsoParticiple || (word.form === "ing" && opensObject(next));
}

/** Whether the links here join a further verb to a group: `edit, sign or forward a contract`. */
export function joinsVerbs(run: KindRun, place: number): boolean {
  const next = run.afterAdverbs(run.afterLinks(place));
  const word = run.at(next);
  if (run.at(place).tag !== "Link" || word.tag !== "Word" || run.hasLink(place, "then") || run.hasLink(place, "but"))
    return false;
  if (word.form !== run.at(place - 1).form || word.verb === "never" || statesForce(run, next)) return false;
  // `apologise and issue a refund` is two clauses as well, but only "or" and lists of three must share an object.
  return run.hasLink(place, "comma") && run.afterLinks(place) === place + 1 ? joinsVerbs(run, next + 1) : true;
}
