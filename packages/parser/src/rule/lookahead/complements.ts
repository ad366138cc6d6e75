// What follows a verb: noun phrases with their heads, purposes, and clauses within the clause.

import { canBeVerb } from "../lexicon.ts";
import { joinsClauses, qualifierAt } from "./clauses.ts";
import { endsPhrase, FIT, isFinite, isNounWord, opensObject, type KindRun } from "./kind-run.ts";
import { hasRelative, orderAt, statementAt, verbOfSubject } from "./verbs.ts";

/** Whether more of the clause whose verb is at `verb` comes here. */
export function continuesClause(run: KindRun, place: number, verb: number): boolean {
  const { tag, sense } = run.at(place);
  // `use: A or B` goes on after its colon, where `avoid X: it is slow` does not.
  if (tag === "Stop") return sense === "colon" && place === verb + 1 && run.at(place + 1).tag !== "Stop";
  if (tag === "Opener") return contentAt(run, place, verb) || qualifierAt(run, place) === undefined;
  if (tag !== "Link") return sense !== "so" || qualifierAt(run, place) === undefined;
  const isBare = place === verb + 1 && orderAt(run, run.afterLinks(place)) > FIT.none;
  return qualifierAt(run, place) === undefined && !isBare && !joinsClauses(run, place);
}

/** Which production the next part of a clause or of a subject has. An `adverb` is any one word that stands alone. */
export function complementAt(
  run: KindRun,
  place: number,
  verb: number,
  isSubject: boolean,
  mayNest: boolean,
): "content" | "purpose" | "subclause" | "preposition" | "nouns" | "adverb" {
  const { tag } = run.at(place);
  if (!isSubject && contentAt(run, place, verb)) return "content";
  if (tag === "Preposition")
    return infinitiveAt(run, place)
      ? "purpose"
      : !isSubject && mayNest && subclauseAt(run, place)
        ? "subclause"
        : "preposition";
  if (nounAt(run, place)) return "nouns";
  return tag === "Adverb" || tag === "Link" || tag === "Stop" ? "adverb" : "content";
}

/** Whether a noun phrase starts here. */
export function nounAt(run: KindRun, place: number): boolean {
  const word = run.at(place);
  if (word.tag === "That") return endsPhrase(run.at(place + 1)) || !hasVerbAhead(run, place);
  if (word.tag === "Adverb")
    return word.sense === "manner" && run.at(place + 1).tag === "Word" && run.at(place - 1).tag === "Preposition";
  return isNounWord(word) || word.tag === "Determiner" || word.tag === "Pronoun";
}

function hasVerbAhead(run: KindRun, place: number): boolean {
  return (
    isFinite(run.at(place + 1)) ||
    verbOfSubject(run, place + 1, true)[1] >= FIT.likely ||
    opensObject(run.at(place + 1))
  );
}

export function determinersEnd(run: KindRun, place: number): number {
  if (run.at(place).tag === "That") place++;
  while (run.at(place).tag === "Determiner") place++;
  return place;
}

export function nounsEnd(run: KindRun, from: number): number {
  let place = from;
  while (continuesNoun(run, place, from)) place++;
  return place;
}

/** Whether the word here goes on with a noun phrase whose words start at `from`. */
function continuesNoun(run: KindRun, place: number, from: number): boolean {
  const before = run.at(place - 1);
  const word = run.at(place);
  const next = run.at(place + 1);
  if (place > from && before.tag === "Pronoun" && before.sense !== "any" && before.sense !== "other") return false;
  if (word.tag === "Pronoun") return place === from;
  // `the first name`, `highly sensitive data`.
  if (word.tag === "Adverb")
    return (
      word.sense !== "empty" &&
      isNounWord(next) &&
      (place === from ||
        (word.sense === "manner" && next.form !== "s" && (next.form === "ed" || next.part === "adjective")))
    );
  return isNounWord(word);
}

/** The noun that the others describe. `a credential found`, `files containing keys` and `refunds over $5` go on past it. */
export function headOf(run: KindRun, from: number, to: number): number {
  for (let place = from + 1; place < to; place++) {
    const before = run.at(place - 1);
    const word = run.at(place);
    const followsNoun =
      before.tag === "Literal" ||
      before.tag === "Pronoun" ||
      (before.tag === "Word" && before.part === "noun" && (before.form === "base" || before.form === "s"));
    const isLast = place === to - 1;
    const isParticiple = word.form === "ed" && (isLast || before.form === "s" || run.at(place + 1).tag !== "Word");
    const isGerund = word.form === "ing" && (before.form === "s" || (isLast && opensObject(run.at(to))));
    const isLateAdjective =
      word.part === "adjective" && isLast && (before.form === "s" || before.tag === "Pronoun" || word.verb === "never");
    const describes = word.sense === "compared" || word.tag === "Adverb" || isParticiple || isGerund || isLateAdjective;
    if (followsNoun && describes) return place - 1;
  }
  return to - 1;
}

/** Whether "to" here is followed by a verb. */
function infinitiveAt(run: KindRun, place: number): boolean {
  const { sense } = run.at(place);
  if (sense !== "to") return sense === "purpose";
  const order = orderAt(run, place + 1);
  const next = run.at(place + 2);
  // In `to review` and `to review board` the word may be a noun, but not in `to review with care`.
  const goesOnAsVerb = next.tag === "Relative" || next.form === "s" || (!isNounWord(next) && !endsPhrase(next));
  return order === FIT.sure || (order === FIT.likely && goesOnAsVerb);
}

/** Whether what is said, asked or left to someone else starts here, right after `verb` or further on. */
function contentAt(run: KindRun, place: number, verb: number): boolean {
  const word = run.at(place);
  const next = run.at(place + 1);
  const { sense } = run.at(verb);
  if (word.tag === "Relative" || (word.tag === "That" && !nounAt(run, place))) return true;
  if (infinitiveAt(run, place))
    return word.sense === "to" && (place === verb + 1 || sense === "delegates" || sense === "asks");
  if (word.sense === "not" && next.sense === "to") return true;
  if (place !== verb + 1 || (endsPhrase(word) && word.sense !== "if" && word.sense !== "colon")) return false;
  if (word.sense === "colon") return sense === "asks" && next.tag !== "Stop";
  if (word.sense === "if") return sense === "asks" && (opensObject(next) || next.sense === "they");
  if (word.form === "ing" && canBeVerb(word) && opensObject(next)) return true;
  const hasDone = sense === "have" && run.at(verb).form === "base" && run.at(verb - 1).tag !== "Pronoun";
  if (sense === "causes" || (hasDone && word.tag !== "Amount")) return true;
  return word.tag !== "Preposition" && statementAt(run, place) && !hasRelative(run, place);
}

/** Whether a preposition of time is followed by a clause: `before you commit`, `without asking`. */
function subclauseAt(run: KindRun, place: number): boolean {
  const { sense } = run.at(place);
  if (sense !== "before" && sense !== "after" && sense !== "without") return false;
  const next = run.at(run.afterAdverbs(place + 1));
  return (next.form === "ing" && next.verb !== "never") || next.sense === "you";
}
