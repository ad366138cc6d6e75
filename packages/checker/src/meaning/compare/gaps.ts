// Finds the values that fall between the bands of one quantity, where every value needs an outcome.

import { appendTo } from "@adl/model";
import { hasHole, sliceOf, type Span, type When } from "@adl/parser";
import type { Case, Interval, Quantity, RuleAction, RuleScope, Totality } from "../form.ts";
import { implies, numbersIn } from "../logic/conditions.ts";
import { describeInterval, hasWholeNumber, isConversionSlack, isEmptyInterval, rounded } from "../logic/intervals.ts";
import { scopesAround } from "../reading/directives.ts";
import type { RuleReader } from "../reading/rule-reader.ts";
import { actionRepeats } from "./actions.ts";
import { outcomeExclusion } from "./relations.ts";
import type { RuleSet } from "./rule-set.ts";

export interface Gap {
  /** The two bands beside it, in the order of the source. */
  readonly earlier: RuleScope;
  readonly later: RuleScope;
  readonly where: string;
  /** The words that say that every value needs an outcome, if any do. */
  readonly totality: Span | undefined;
}

/** The numbers for which one WHEN holds. */
interface Band extends Interval {
  readonly when: RuleScope;
  readonly quantity: Quantity;
  /** Its other tests. */
  readonly rest: Case;
}

const HAS_NUMBER = /\d|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|[A-Z]+_[A-Z_]+)\b/;
const FALLBACK =
  /\b(?:otherwise|else|default|in between|any other|all other|every other|the rest|remaining|neither|none of)\b/i;

function bandsByQuantity(reader: RuleReader, whens: readonly RuleScope[]): Map<string, Band[]> {
  const bands = new Map<string, Band[]>();
  for (const when of whens)
    for (const tests of reader.ownCondition(when))
      for (const [key, quantity] of new Map(tests.map((test) => [test.key, test.value]))) {
        if (typeof quantity === "string") continue;
        const rest = tests.filter((test) => test.key !== key);
        for (const interval of numbersIn(tests, key)) appendTo(bands, key, { ...interval, when, quantity, rest });
      }
  return bands;
}

/** `0-49` and `50-69` touch, and so do `up to 4.9` and `from 5.0`. */
function isRealGap(gap: Interval, below: Band, above: Band): boolean {
  if (isEmptyInterval(gap) || isConversionSlack(gap, below.quantity, above.quantity)) return false;
  const ends = [gap.low, gap.high].map((end) =>
    rounded(end / Math.min(below.quantity.unitSize, above.quantity.unitSize)),
  );
  const scale = 10 ** Math.max(...ends.map((end) => String(end).split(".")[1]?.length ?? 0));
  const [low = 0, high = 0] = ends.map((end) => Math.round(end * scale));
  return hasWholeNumber({ ...gap, low, high });
}

function actionsIn(reader: RuleReader, { directives }: RuleScope): RuleAction[] {
  return directives.flatMap((directive) => reader.formOf(directive).actions);
}

/** These warn of a value at either end, and do not sort every value. */
const ALERTING_VERBS = new Set(["tell", "warn", "log", "contact", "call", "page", "start", "escalate"]);

/** Whether the outcomes of the two bands beside a gap show that the gap needs one too. */
function needsOutcome(a: RuleAction, b: RuleAction, totality: Totality | undefined, isTable: boolean): boolean {
  const kind = outcomeExclusion(a, b)?.kind;
  // Between raising and lowering there is room for doing neither.
  if (kind === "direction" || kind === "reverse") return totality?.strength === "exactly-one";
  if (kind !== undefined) return isTable || totality !== undefined;
  const areAlike = a.verb.meaning === b.verb.meaning && !ALERTING_VERBS.has(a.verb.meaning) && !actionRepeats(a, b);
  return totality !== undefined && totality.strength !== "hinted" && areAlike;
}

/** Whether something beside the bands may give the outcome for what they leave out. */
function hasFallback(
  reader: RuleReader,
  scope: RuleScope,
  bands: readonly Band[],
  outcomes: readonly RuleAction[],
  totality: Span | undefined,
): boolean {
  if (FALLBACK.test(sliceOf(reader.source, scope)) || reader.outline.includes.size > 0) return true;
  const banded = new Set(bands.map(({ when }) => when));
  const others = reader.outline.whens.filter((when) => when.parent === scope && !banded.has(when));
  const plain = scopesAround(scope).flatMap(({ directives }) =>
    directives.filter(({ start }) => start !== totality?.start),
  );
  const rivals = [...plain, ...others.flatMap(({ directives }) => directives)].flatMap(
    (directive) => reader.formOf(directive).actions,
  );
  const nouns = new Set(outcomes.flatMap(({ settings }) => settings.flatMap(({ subject }) => subject)));
  // `ALWAYS start from the priority "normal"`.
  const namesValue = ({ object, details }: RuleAction): boolean => {
    const meanings = [object, ...details].map((term) => term?.meaning ?? "");
    return meanings.some((meaning) => nouns.has(meaning)) && meanings.some((meaning) => meaning.startsWith('"'));
  };
  const isVague = others.some((when) => hasHole(sliceOf(reader.source, when)));
  return (
    isVague ||
    rivals.some(namesValue) ||
    rivals.some(
      (rival) =>
        rival.force === "must" &&
        outcomes.some((outcome) => outcomeExclusion(outcome, rival) !== undefined || actionRepeats(outcome, rival)),
    )
  );
}

function gapsAmong(reader: RuleReader, bands: Band[]): Gap[] {
  const gaps: Gap[] = [];
  let fallback: boolean | undefined;
  let [below] = bands.sort((a, b) =>
    a.low === b.low ? Number(b.includesLow) - Number(a.includesLow) : a.low - b.low,
  ) as [Band];
  for (const above of bands.slice(1)) {
    const gap = {
      low: below.high,
      includesLow: !below.includesHigh,
      high: above.low,
      includesHigh: !above.includesLow,
    };
    const [earlier, later] = [below.when, above.when].sort((a, b) => a.start - b.start) as [RuleScope, RuleScope];
    const isOneTable =
      earlier !== later &&
      earlier.parent === later.parent &&
      implies([below.rest], [above.rest]) &&
      implies([above.rest], [below.rest]);
    if (isOneTable && below.high < Infinity && isRealGap(gap, below, above)) {
      const [these, those] = [actionsIn(reader, earlier), actionsIn(reader, later)];
      const pairs = these.flatMap((a) => those.map((b) => [a, b] as const));
      const totality = later.directives[0] && reader.formOf(later.directives[0]).totality;
      // Two thresholds with room between them are usual. A table of outcomes, or a single missing value, is meant to be whole.
      const isTable = bands.length > 2 || gap.low === gap.high;
      const isNeeded = pairs.some(([a, b]) => needsOutcome(a, b, totality, isTable));
      if (
        isNeeded &&
        !(fallback ??= hasFallback(reader, later.parent as RuleScope, bands, [...these, ...those], totality))
      )
        gaps.push({ earlier, later, where: describeInterval(gap, above.quantity), totality });
    }
    if (above.high > below.high || (above.high === below.high && above.includesHigh)) below = above;
  }
  return gaps;
}

export function findGaps({ reader }: RuleSet): Gap[] {
  const measured = reader.outline.whens.filter((when) => HAS_NUMBER.test(sliceOf(reader.source, (when.head as When).condition)));
  if (measured.length < 2) return [];
  return [...bandsByQuantity(reader, measured).values()].flatMap((bands) => gapsAmong(reader, bands));
}
