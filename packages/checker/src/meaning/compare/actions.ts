// How two actions stand to each other, whatever their conditions are.

import { quote } from "@adl/model";
import type { Case, Interval, Quantity, RuleAction, Setting, Term } from "../form.ts";
import { oppositionOf, relativesOf, scaleOf, stateDeniedBy, verbCovers, type Opposition } from "../lexicon/lexicon.ts";
import { ALTERING_WORDS, setOf, SLOTS } from "../lexicon/nouns.ts";
import { PLACING_VERBS } from "../lexicon/verbs.ts";
import { isUnconditional } from "../logic/conditions.ts";
import { commonTo, complementOf, isWithin } from "../logic/intervals.ts";

const PLACE_ROLES = setOf("in to from with");
const MANNER_ROLES = setOf("how with as");

const isOwner = ({ word }: Term): boolean => word.kind.sense === "owner";
const isUniversal = ({ word }: Term): boolean => word.kind.sense === "all";
const isInAnswer = ({ role, meaning }: Term): boolean => role === "in" && meaning === "answer";
const isName = (term: Term | undefined): boolean => term?.word.kind.sense === "name";
const keyOf = ({ role, meaning }: Term): string => `${role}:${meaning}`;

/** The keys of the details that tell one action from another. */
function detailKeys({ verb, details }: RuleAction, counts: (term: Term) => boolean = () => true): string[] {
  const places = new Set(details.map(({ role }) => role).filter((role) => PLACE_ROLES.has(role)));
  const hasOnePlace = places.size === 1 && PLACING_VERBS.has(verb.meaning);
  return details
    .filter((term) => !isOwner(term) && counts(term))
    .map((term) => keyOf(hasOnePlace && places.has(term.role) ? { ...term, role: "in" } : term));
}

function isSubset(these: readonly string[], those: readonly string[]): boolean {
  return these.every((key) => those.includes(key));
}

function isSameSet(these: readonly string[], those: readonly string[]): boolean {
  return isSubset(these, those) && isSubset(those, these);
}

/** `your opinion` is `the opinion`, but not `their opinion` or `the expert's opinion`. */
function ownersDiffer(general: RuleAction, specific: RuleAction): boolean {
  const owner = general.details.find(isOwner)?.meaning;
  const isOther = ({ meaning, word }: Term): boolean =>
    word.kind.sense === "owner" ? meaning !== owner : owner === "your" && word.kind.form === "owner";
  return (
    owner !== undefined && !specific.details.some(({ meaning }) => meaning === owner) && specific.details.some(isOther)
  );
}

/** Whether it is about a tool, a command, a flag or a file. */
export function namesThing({ object, details }: RuleAction): boolean {
  return isName(object) || details.some(isName);
}

/** A quick test that all which meet pass: they have one object and kindred verbs, or each sets a value. */
export function mayMeet(a: RuleAction, b: RuleAction): boolean {
  if (a.settings.length > 0 && b.settings.length > 0) return true;
  if (usesAsMeans(a, b) || usesAsMeans(b, a)) return true;
  const own = a.verb.meaning;
  const other = b.verb.meaning;
  const areKin = own === other || relativesOf(own).includes(other) || relativesOf(other).includes(own);
  if (!areKin && !own.startsWith("un") && !other.startsWith("un")) return false;
  return !a.object || !b.object || a.object.meaning === b.object.meaning || sayTheSame(a, b) || sayTheSame(b, a);
}

/** In the same words, whatever each one's "it" was taken for. */
function sayTheSame(a: RuleAction, b: RuleAction): boolean {
  const isLoose = a.object?.word.kind.sense === "it" && a.verb.meaning === b.verb.meaning;
  return isLoose && a.words.length === b.words.length && a.words.every(({ text }, at) => text === b.words[at]?.text);
}

/** `use jq` covers `sort the list with jq`. */
function usesAsMeans({ verb, object, details }: RuleAction, specific: RuleAction): boolean {
  if (verb.meaning !== "use" || !object || !isName(object)) return false;
  if (!specific.details.some(isName)) return false;
  const means = specific.details.filter((term) => (term.role === "with" || term.role === "by") && isName(term));
  return [object, ...details].every(
    (needed) => needed.role === "" && means.some(({ meaning }) => meaning === needed.meaning),
  );
}

/** The tests that describe the action's object in every case: `WHEN a subscription is unpaid THEN cancel it`. */
function testsOfObject({ object, condition }: RuleAction): Case {
  const tests = condition.length === 1 ? (condition[0] ?? []) : [];
  return tests.filter(({ subject }) => subject.some(({ meaning }) => meaning === object?.meaning));
}

/** Whether the order's condition says of its object what the ban's detail does. */
function isKnownFromCondition(detail: Term, ban: RuleAction, order: RuleAction): boolean {
  const limit = ban.settings[0]?.value;
  return testsOfObject(order).some(({ value, isNegated, subject, predicate }) => {
    if (typeof value !== "string")
      return detail.word.comparison !== undefined && !isNegated && !!limit && "low" in limit && isWithin(value, limit);
    const [state] = predicate;
    const holds = predicate.length === 1 && isNegated === (stateDeniedBy(state?.word.text ?? "") !== undefined);
    const known = [...(subject.at(-1)?.meaning === order.object?.meaning ? subject : []), ...(holds ? predicate : [])];
    return detail.role === "" && known.some(({ meaning }) => meaning === detail.meaning);
  });
}

function wordsCover(general: RuleAction, specific: RuleAction): boolean {
  const verb = general.verb.meaning;
  const other = specific.verb.meaning;
  // `NEVER share` does not cover all that is a kind of sharing.
  if (general.object ? general.object.meaning !== specific.object?.meaning || !verbCovers(verb, other) : verb !== other)
    return false;
  if (ownersDiffer(general, specific)) return false;
  const hasPlace = specific.details.some(({ role }) => PLACE_ROLES.has(role));
  const needed = detailKeys(
    general,
    (term) => !(isInAnswer(term) && !hasPlace) && !isKnownFromCondition(term, general, specific),
  );
  const isAltered = specific.details.some(
    ({ role, meaning }) =>
      (role === "" || role.startsWith("#")) &&
      ALTERING_WORDS.has(meaning) &&
      !general.details.some((term) => term.meaning === meaning),
  );
  return (
    !isAltered &&
    isSubset(needed, detailKeys(specific)) &&
    isSubset(general.purpose.map(keyOf), specific.purpose.map(keyOf))
  );
}

/** The pairs of settings that give a value to the same thing. */
function rivalSettings(a: RuleAction, b: RuleAction): (readonly [Setting, Setting])[] {
  return a.settings.flatMap((own) =>
    b.settings.flatMap((other) =>
      own.slot === other.slot && isSameSet(own.subject, other.subject) ? [[own, other] as const] : [],
    ),
  );
}

const meaningsIn = (terms: readonly Term[]): string[] => terms.map(({ meaning }) => meaning.replace(/^"(\w+)"$/, "$1"));

function valueCovers({ value: general }: Setting, { value: specific }: Setting): boolean {
  if ("low" in general || "low" in specific)
    return "low" in general && "low" in specific && isWithin(specific, general);
  return isSameSet(meaningsIn(general), meaningsIn(specific));
}

/** Whether all that `specific` does is something that `general` names. */
export function actionCovers(general: RuleAction, specific: RuleAction): boolean {
  if (wordsCover(general, specific) || usesAsMeans(general, specific) || sayTheSame(general, specific)) return true;
  if (general.purpose.length > 0) return false;
  // `NEVER use Markdown` holds for whatever is written.
  const isAnywhere = general.verb.meaning === "use" && general.details.length === 0;
  const pairs = isAnywhere
    ? general.settings.flatMap((own) =>
        specific.settings.flatMap((other) => (own.slot === other.slot ? [[own, other] as const] : [])),
      )
    : rivalSettings(general, specific);
  return pairs.some(([own, other]) => valueCovers(own, other));
}

function haveSameWords(a: RuleAction, b: RuleAction, counts?: (term: Term) => boolean): boolean {
  return (
    a.object?.meaning === b.object?.meaning &&
    !ownersDiffer(a, b) &&
    isSameSet(detailKeys(a, counts), detailKeys(b, counts))
  );
}

/** The values that a limit leaves, whether it is ordered or what lies past it is forbidden. */
function allowedBy({ force }: RuleAction, limit: Quantity): Interval | undefined {
  const allowed = force === "must" ? [limit] : complementOf(limit);
  return allowed.length === 1 ? allowed[0] : undefined;
}

/** Whether `specific` adds nothing to `general`. */
export function actionRepeats(general: RuleAction, specific: RuleAction): boolean {
  if (general.force === "must-not" && specific.force === "must-not") return actionCovers(general, specific);
  const purposes = [general, specific].map(({ purpose }) => purpose.map(keyOf)) as [string[], string[]];
  if (purposes.every(({ length }) => length > 0) && !isSameSet(...purposes)) return false;
  const isSameForce = general.force === specific.force;
  const isSameDeed = isSameForce
    ? general.verb.meaning === specific.verb.meaning
    : oppositionOf(general.verb.meaning, specific.verb.meaning) === "complement" && isUnconditional(specific.condition);
  if (isSameDeed && haveSameWords(general, specific, (term) => !isUniversal(term))) return true;
  return rivalSettings(general, specific).some(([own, other]) => {
    if (own.exclusion !== "always" || other.exclusion !== "always") return false;
    if (!("low" in own.value && "low" in other.value))
      return isSameForce && general.details.length >= specific.details.length && valueCovers(own, other);
    const these = allowedBy(general, own.value);
    const those = allowedBy(specific, other.value);
    return !!these && !!those && isWithin(these, those) && isWithin(those, these);
  });
}

/** Why two actions of the same force cannot both be obeyed. */
export interface Exclusion {
  /** `reverse` holds only on one occasion, `label` only among the bands of a range, and `limit` only in one case. */
  readonly kind: Opposition | "value" | "label" | "limit";
  readonly reason: string;
}

function valueExclusion(own: Setting, other: Setting): Exclusion | undefined {
  const a = own.value;
  const b = other.value;
  if (own.exclusion === "never" || other.exclusion === "never") return undefined;
  if ("low" in a || "low" in b) {
    if (!("low" in a && "low" in b)) return undefined;
    if (commonTo([a], [b]).length === 0) return { kind: "value", reason: "no amount is within both limits" };
    const areRivals =
      (a.low === -Infinity && b.low === -Infinity && a.high !== b.high) ||
      (a.high === Infinity && b.high === Infinity && a.low !== b.low);
    return areRivals && own.exclusion === "always"
      ? { kind: "limit", reason: "they give one limit two values" }
      : undefined;
  }
  const these = meaningsIn(a);
  const those = meaningsIn(b);
  if (isSubset(these, those) || isSubset(those, these)) return undefined;
  const written = (terms: readonly Term[]): string =>
    quote(terms.map((term) => term.word.text.replace(/^"|"$/g, "")).join(" "));
  const [first = "", second = ""] = [these.at(-1), those.at(-1)];
  const denies = (state: string, denial: string): boolean => stateDeniedBy(denial) === state;
  const areContrary =
    (scaleOf(first) !== undefined && scaleOf(first) === scaleOf(second)) ||
    denies(first, b.at(-1)?.word.text ?? "") ||
    denies(second, a.at(-1)?.word.text ?? "");
  const slot = own.slot.includes(" ") && !(own.slot in SLOTS) ? "value" : own.slot;
  return {
    kind: areContrary || (own.exclusion === "always" && other.exclusion === "always") ? "value" : "label",
    reason: `${written(a)} and ${written(b)} cannot both be the ${slot}`,
  };
}

export function exclusionBetween(a: RuleAction, b: RuleAction): Exclusion | undefined {
  const kind = oppositionOf(a.verb.meaning, b.verb.meaning);
  const isBan = a.force === "must-not";
  if (
    kind &&
    (isBan
      ? kind === "complement" && haveSameWords(a, b)
      : haveSameWords(a, b, ({ role }) => !MANNER_ROLES.has(role) || PLACING_VERBS.has(a.verb.meaning)))
  )
    return { kind, reason: `${quote(a.verb.word.text)} is the opposite of ${quote(b.verb.word.text)}` };
  for (const [own, other] of rivalSettings(a, b)) {
    if (!isBan) {
      const exclusion = valueExclusion(own, other);
      if (exclusion) return exclusion;
    } else if ("low" in own.value && "low" in other.value && own.exclusion === "always") {
      const these = allowedBy(a, own.value);
      const those = allowedBy(b, other.value);
      if (these && those && commonTo([these], [those]).length === 0)
        return { kind: "value", reason: "every amount is forbidden" };
    }
  }
  return undefined;
}

/** How the words of `specific` were read so as to meet those of `general`. */
export function readingsBetween(general: RuleAction, specific: RuleAction): string[] {
  const termsOf = ({ verb, object, details }: RuleAction): Term[] =>
    object ? [verb, object, ...details] : [verb, ...details];
  const isPlainest = ({ word, meaning }: Term): boolean => word.base === meaning;
  const readAs = (term: Term, other: Term | undefined): string[] => {
    if (!other || term.word.base === other.word.base || term.word.kind.tag !== "Word") return [];
    // The word that names the meaning comes second.
    const [first, second] = isPlainest(term) && !isPlainest(other) ? [other, term] : [term, other];
    return [`${quote(first.word.text)} is read as ${quote(second.word.text)}`];
  };
  const rivalOf = (term: Term): Term | undefined =>
    term === specific.verb
      ? verbCovers(general.verb.meaning, term.meaning)
        ? general.verb
        : undefined
      : termsOf(general)
          .slice(1)
          .find(({ meaning }) => meaning === term.meaning);
  return [
    ...termsOf(specific).flatMap((term) => readAs(term, rivalOf(term))),
    ...[general, specific].flatMap(({ source, object }) => [
      ...(source === "passive" || source === "described" ? ["the passive is read as an order"] : []),
      ...(source === "implied" ? ["to order one thing before another forbids the other way"] : []),
      ...(object?.pronoun ? [`${quote(object.pronoun)} is read as ${quote(object.word.text)}`] : []),
    ]),
  ];
}
