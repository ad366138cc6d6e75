// How two actions stand to each other, whatever their conditions are.

import { quote, type Case, type Interval, type Quantity, type RuleAction, type Setting, type Term } from "@adl/model";
import {
  isAltering,
  meaningOf,
  oppositionOf,
  scaleOf,
  stateDeniedBy,
  stemOf,
  verbCovers,
  type Opposition,
} from "../lexicon/lexicon.ts";
import { SLOTS } from "../lexicon/nouns.ts";
import { UNIVERSALS } from "../lexicon/small-words.ts";
import { isUnconditional } from "../logic/conditions.ts";
import { commonTo, complementOf, isWithin } from "../logic/intervals.ts";
import { keyOf } from "../reading/terms.ts";

/** With these, `in`, `to`, `from` and `with` all name the place or the audience: `include in`, `exclude from`. */
const PLACING_VERBS = new Set("include add exclude attach show hide reveal share mention mask delete keep".split(" "));
const PLACE_ROLES = new Set(["in", "to", "from", "with"]);
const MANNER_ROLES = new Set(["how", "with", "as"]);

const isOwner = ({ written }: Term): boolean => written === "your" || written === "their";
const isInAnswer = ({ role, meaning }: Term): boolean => role === "in" && meaning === meaningOf("answer");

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
  const owner = general.details.find(isOwner)?.written;
  const isOther = (term: Term): boolean =>
    isOwner(term) ? term.written !== owner : owner === "your" && /'s$/.test(term.written);
  return owner !== undefined && specific.details.some(isOther);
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
      return /^[[(]/.test(detail.meaning) && !isNegated && !!limit && "low" in limit && isWithin(value, limit);
    const [state] = predicate;
    const holds = predicate.length === 1 && isNegated === (stateDeniedBy(state?.written ?? "") !== undefined);
    const known = [...(subject.at(-1)?.meaning === order.object?.meaning ? subject : []), ...(holds ? predicate : [])];
    return detail.role === "" && known.some(({ meaning }) => meaning === detail.meaning);
  });
}

function wordsCover(general: RuleAction, specific: RuleAction): boolean {
  if (!verbCovers(general.verb.meaning, specific.verb.meaning) || ownersDiffer(general, specific)) return false;
  // `NEVER share` does not cover all that is a kind of sharing, nor `NEVER stop` a container.
  const isBare = !general.object && general.details.length === 0;
  if (
    general.object
      ? general.object.meaning !== specific.object?.meaning
      : isBare && general.verb.meaning !== specific.verb.meaning
  )
    return false;
  const hasPlace = specific.details.some(({ role }) => PLACE_ROLES.has(role));
  const needed = detailKeys(
    general,
    (term) => !(isInAnswer(term) && !hasPlace) && !isKnownFromCondition(term, general, specific),
  );
  const isAltered = specific.details.some(
    ({ meaning }) => isAltering(meaning) && !general.details.some((term) => term.meaning === meaning),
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
  if (wordsCover(general, specific)) return true;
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
  if (isSameDeed && haveSameWords(general, specific, ({ written }) => !UNIVERSALS.has(written))) return true;
  return rivalSettings(general, specific).some(([own, other]) => {
    if (own.exclusion !== "always" || other.exclusion !== "always") return false;
    if (!("low" in own.value && "low" in other.value))
      return isSameForce && general.details.length >= specific.details.length && valueCovers(own, other);
    const [these, those] = [allowedBy(general, own.value), allowedBy(specific, other.value)];
    return !!these && !!those && isWithin(these, those) && isWithin(those, these);
  });
}

/** Why two actions of the same force cannot both be obeyed. */
export interface Exclusion {
  /** `reverse` holds only on one occasion, and `label` only among the bands of a range. */
  readonly kind: Opposition | "value" | "label";
  readonly reason: string;
}

function valueExclusion(own: Setting, other: Setting): Exclusion | undefined {
  const [a, b] = [own.value, other.value];
  if (own.exclusion === "never" || other.exclusion === "never") return undefined;
  if ("low" in a || "low" in b) {
    if (!("low" in a && "low" in b) || commonTo([a], [b]).length > 0) return undefined;
    return {
      kind: "value",
      reason: "no amount is within both limits",
    };
  }
  const [these, those] = [meaningsIn(a), meaningsIn(b)];
  if (isSubset(these, those) || isSubset(those, these)) return undefined;
  const written = (terms: readonly Term[]): string =>
    quote(terms.map((term) => term.written.replace(/^"|"$/g, "")).join(" "));
  const [first = "", second = ""] = [these.at(-1), those.at(-1)];
  const denies = (state: string, denial: string): boolean => meaningOf(stateDeniedBy(denial) ?? "") === state;
  const areContrary =
    (scaleOf(first) !== undefined && scaleOf(first) === scaleOf(second)) ||
    denies(first, b.at(-1)?.written ?? "") ||
    denies(second, a.at(-1)?.written ?? "");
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
    return { kind, reason: `${quote(a.verb.written)} is the opposite of ${quote(b.verb.written)}` };
  for (const [own, other] of rivalSettings(a, b)) {
    if (!isBan) {
      const exclusion = valueExclusion(own, other);
      if (exclusion) return exclusion;
    } else if ("low" in own.value && "low" in other.value && own.exclusion === "always") {
      const [these, those] = [allowedBy(a, own.value), allowedBy(b, other.value)];
      if (these && those && commonTo([these], [those]).length === 0)
        return { kind: "value", reason: "every amount is forbidden" };
    }
  }
  return undefined;
}

/** How the words of `specific` were read so as to meet those of `general`. */
export function readingsBetween(general: RuleAction, specific: RuleAction): string[] {
  const termsOf = ({ object, details }: RuleAction): Term[] => (object ? [object, ...details] : [...details]);
  // The word that names the meaning comes second.
  const isPlainest = ({ written, meaning }: Term): boolean => stemOf(written) === stemOf(meaning);
  const readAs = (term: Term, other: Term | undefined): string[] =>
    other && stemOf(term.written) !== stemOf(other.written) && /^\p{L}/u.test(term.written) && term.role !== "that"
      ? [
          [term, other]
            .sort((a, b) => Number(isPlainest(a)) - Number(isPlainest(b)))
            .map(({ written }) => quote(written))
            .join(" is read as "),
        ]
      : [];
  const isSameVerb = verbCovers(general.verb.meaning, specific.verb.meaning);
  return [
    ...(isSameVerb ? readAs(specific.verb, general.verb) : []),
    ...termsOf(specific).flatMap((term) =>
      readAs(
        term,
        termsOf(general).find(({ meaning }) => meaning === term.meaning),
      ),
    ),
    ...general.readings,
    ...specific.readings,
  ];
}
