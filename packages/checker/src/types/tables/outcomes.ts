// How the outcomes of two rows stand to each other.

import { actionRepeats, type Exclusion } from "../../meaning/compare/actions.ts";
import { outcomeExclusion } from "../../meaning/compare/relations.ts";
import type { RuleAction, Totality } from "../../meaning/form.ts";
import { setOf } from "../../meaning/lexicon/nouns.ts";
import type { Row } from "./table.ts";

/** These warn of a value at either end, and do not sort every value. */
const ALERTING_VERBS = setOf("tell warn log contact call page start escalate");

function somePair(a: Row, b: Row, holds: (own: RuleAction, other: RuleAction) => boolean): boolean {
  return a.actions.some((own) => b.actions.some((other) => holds(own, other)));
}

const isSameVerb = (a: RuleAction, b: RuleAction): boolean => a.verb.meaning === b.verb.meaning;
/** Between raising and lowering there is room for doing neither. */
const leavesRoom = (exclusion: Exclusion | undefined): boolean =>
  exclusion?.kind === "direction" || exclusion?.kind === "reverse";
const onlyAlerts = ({ actions }: Row): boolean =>
  actions[0]?.settings.length === 0 && actions.every(({ verb }) => ALERTING_VERBS.has(verb.meaning));

export const haveSameOutcome = (a: Row, b: Row): boolean => somePair(a, b, actionRepeats);

export const shareVerb = (a: Row, b: Row): boolean => somePair(a, b, isSameVerb);

/** Whether they do one thing in two ways, as `charge $5` and `charge $9` do. */
export function areAlike(a: Row, b: Row): boolean {
  const hasAmount = ({ object }: RuleAction): boolean => object?.word.comparison !== undefined;
  return somePair(
    a,
    b,
    (own, other) =>
      isSameVerb(own, other) && (own.object?.meaning === other.object?.meaning || hasAmount(own) || hasAmount(other)),
  );
}

/** Whether one cannot follow with the other, and nothing lies between the two. */
export function areExclusive(a: Row, b: Row): boolean {
  return somePair(a, b, (own, other) => {
    const exclusion = outcomeExclusion(own, other);
    return exclusion !== undefined && exclusion.kind !== "limit" && !leavesRoom(exclusion);
  });
}

/** Between an alert for too little and one for too much, all is well. */
export function isCalmBetween(a: Row, b: Row): boolean {
  return (
    (onlyAlerts(a) && onlyAlerts(b)) ||
    haveSameOutcome(a, b) ||
    somePair(a, b, (own, other) => leavesRoom(outcomeExclusion(own, other)))
  );
}

/** Whether what the text says of all cases means that two thresholds are to leave nothing out. */
export function promisesOutcomeBetween(totality: Totality | undefined, a: Row, b: Row): boolean {
  const sorts = (own: RuleAction, other: RuleAction): boolean => {
    if (leavesRoom(outcomeExclusion(own, other))) return totality?.strength === "exactly-one";
    const isChoice = isSameVerb(own, other) && !ALERTING_VERBS.has(own.verb.meaning) && !actionRepeats(own, other);
    return isChoice && totality?.strength !== "hinted";
  };
  return totality !== undefined && (areExclusive(a, b) || somePair(a, b, sorts));
}
