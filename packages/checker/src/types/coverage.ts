// Checks a table as a compiler checks a `match`, and lays it out as cells for drawing.

import { listOf, quote } from "@adl/model";
import { sliceOf, type Span, type When } from "@adl/parser";
import { actionRepeats } from "../meaning/compare/actions.ts";
import { outcomeExclusion } from "../meaning/compare/relations.ts";
import type { Case, Interval, Quantity, RuleAction, Test } from "../meaning/form.ts";
import { fitsWith } from "../meaning/logic/conditions.ts";
import {
  ALL_NUMBERS,
  commonTo,
  complementOf,
  describeAmount,
  describeBand,
  describeInterval,
  isWithin,
} from "../meaning/logic/intervals.ts";
import { sourceOf, type TypeProblem } from "./problems.ts";
import {
  ALERTING_VERBS,
  bandsOf,
  between,
  holdsValue,
  isClosed,
  touch,
  withoutAdditions,
  type Axis,
  type Band,
  type Row,
  type Table,
} from "./tables.ts";

/** Some values of one subject, and the rows that hold for them. With no row it is a hole. */
export interface Cell {
  /** One for each axis. */
  readonly labels: readonly string[];
  readonly rows: readonly Row[];
}

export interface CheckedTable extends Table {
  readonly cells: readonly Cell[];
  readonly problems: readonly TypeProblem[];
}

const headOf = ({ when }: Row): Span => ({ start: when.start, end: (when.head as When).condition.end });
const laterOf = (a: Row, b: Row): readonly [later: Row, earlier: Row] =>
  a.when.start > b.when.start ? [a, b] : [b, a];
const pairsOf = (a: Row, b: Row): (readonly [RuleAction, RuleAction])[] =>
  a.actions.flatMap((own) => b.actions.map((other) => [own, other] as const));
const haveSameOutcome = (a: Row, b: Row): boolean => pairsOf(a, b).some(([own, other]) => actionRepeats(own, other));
const areAlike = (a: Row, b: Row): boolean =>
  pairsOf(a, b).some(
    ([own, other]) =>
      own.verb.meaning === other.verb.meaning &&
      (own.object?.meaning === other.object?.meaning || [own, other].some(({ object }) => object?.word.comparison)),
  );
const nameOf = ({ subject, sample }: Axis): string =>
  subject?.name ?? sample.subject.map(({ word }) => word.text).join(" ");

function problemAt(
  { part }: Table,
  ruleId: string,
  row: Row,
  message: string,
  help: string,
  related: readonly (readonly [Row, string])[],
): TypeProblem {
  return {
    part,
    span: headOf(row),
    ruleId,
    message,
    help,
    related: related.map(([other, label]) => ({ part, span: headOf(other), message: label })),
  };
}

/** A round value within an interval. */
function sampleOf({ low, high, includesLow }: Interval, quantity: Quantity): string {
  const [from, to] = [low / quantity.unitSize, high / quantity.unitSize];
  const middle =
    from === to
      ? from
      : !Number.isFinite(to)
        ? includesLow
          ? from
          : from + 1
        : Number.isFinite(from)
          ? (from + to) / 2
          : to - 1;
  const round = quantity.unit === "date" ? [] : [1, 2, 3].map((digits) => Number(middle.toPrecision(digits)));
  const value =
    [...round, Math.round(middle)].find(
      (each) => each > from && each < to && (Number.isFinite(to) || each === middle),
    ) ?? middle;
  return describeAmount(value * quantity.unitSize, quantity);
}

/** A bound that is a literal where the band beside it has a constant. */
function drifted(table: Table, below: Band, above: Band, effect: string): TypeProblem | undefined {
  const boundOf = ({ tests }: Band, value: number): Test["comparison"] =>
    tests.find((test) => typeof test.value === "object" && (test.value.low === value || test.value.high === value))
      ?.comparison;
  const bounds = [boundOf(below, below.high), boundOf(above, above.low)];
  const [constant, literal] = [
    bounds.find((bound) => bound?.amount.constant),
    bounds.find((bound) => bound && !bound.amount.constant && !bound.upTo?.constant),
  ];
  if (!constant || !literal || below.high === above.low) return undefined;
  const { constant: name = "", value, unit } = constant.amount;
  const message = `this says ${describeAmount(literal.amount.value, { unit: literal.amount.unit, unitSize: 1 })} where the rule beside it has ${name}, which is ${describeAmount(value, { unit, unitSize: 1 })}, so ${effect}`;
  const written = sliceOf(sourceOf(table), literal);
  const replacement = literal.upTo
    ? undefined
    : written.replace(/[$€£¥]?\d[\d,.]*(?:%| ?(?!or\b|and\b)[A-Za-z]+)?/, name);
  return {
    part: table.part,
    span: literal,
    ruleId: "drifted-literal",
    message,
    help: `write ${name} in both`,
    related: [{ part: table.part, span: constant, message: "the constant" }],
    replacement,
  };
}

/** Whether two thresholds, with no closed band between, are still meant to leave nothing out. */
function needOutcome({ totality }: Table, { row: a }: Band, { row: b }: Band, isSure: boolean): boolean {
  return pairsOf(a, b).some(([own, other]) => {
    const kind = outcomeExclusion(own, other)?.kind;
    // Between raising and lowering there is room for doing neither.
    if (kind === "direction" || kind === "reverse") return totality?.strength === "exactly-one";
    if (kind !== undefined && kind !== "limit") return isSure || totality !== undefined;
    const isSorting =
      own.verb.meaning === other.verb.meaning && !ALERTING_VERBS.has(own.verb.meaning) && !actionRepeats(own, other);
    return totality !== undefined && totality.strength !== "hinted" && isSorting;
  });
}

/** Between an alert for too little and one for too much, all is well. */
function isCalm({ row: a }: Band, { row: b }: Band): boolean {
  const alerts = ({ actions }: Row): boolean =>
    actions.length > 0 && actions.every(({ verb }) => ALERTING_VERBS.has(verb.meaning) && !actions[0]?.settings.length);
  return (
    (alerts(a) && alerts(b)) ||
    haveSameOutcome(a, b) ||
    pairsOf(a, b).some(([own, other]) => /^(?:direction|reverse)$/.test(outcomeExclusion(own, other)?.kind ?? ""))
  );
}

/** Where the first match wins, each band is what the earlier ones leave of it. */
function inTurn(bands: readonly Band[]): Band[] {
  const left = bands.flatMap((band) => {
    const earlier = bands.filter(({ row }) => row.when.start < band.row.when.start);
    return earlier
      .reduce((rest: Interval[], other) => commonTo(rest, complementOf(other)), [band])
      .map((interval) => ({ ...band, ...interval }));
  });
  return left.sort((a, b) => (a.low === b.low ? Number(b.includesLow) - Number(a.includesLow) : a.low - b.low));
}

function checkBands(table: Table, axis: Axis): CheckedTable | undefined {
  const all = bandsOf(table.rows, axis.key);
  const bands = table.isFirstMatch ? inTurn(all) : withoutAdditions(table, all);
  const [first, last] = [bands[0], bands.at(-1)];
  if (!first || !last || first === last) return undefined;
  const touches = bands.some((band, at) => at > 0 && touch(bands[at - 1] as Band, band));
  const isBanded =
    bands.length > 2 &&
    bands.some((band) => isClosed(band) && band.low < band.high) &&
    (touches || (first.low <= 0 && last.high === Infinity) || areAlike(first.row, last.row));
  const strays = bandsOf(table.others, axis.key);
  const isFilled = (gap: Interval): boolean =>
    table.rest !== undefined ||
    [...strays, ...all].some(
      (band) =>
        !bands.includes(band) && commonTo([band], [gap]).length > 0 && !bands.some((own) => isWithin(own, band)),
    );
  const cells: Cell[] = [];
  const problems: TypeProblem[] = [];
  const name = quote(nameOf(axis));
  const addHole = (gap: Interval, row: Row, other: Row | undefined, drift?: TypeProblem): void => {
    cells.push({ labels: [describeBand(gap, first.quantity)], rows: [] });
    const where = gap.low === gap.high ? "" : `, nor any value ${describeInterval(gap, first.quantity)}`;
    const message = `no rule covers ${sampleOf(gap, first.quantity)} for ${name}${where}, so the model must guess`;
    if (!isFilled(gap))
      problems.push(
        drift ??
          problemAt(
            table,
            "uncovered-range",
            row,
            message,
            "move a bound, or add a rule for the rest",
            other ? [[other, "the band on the other side"]] : [],
          ),
      );
  };
  const range = axis.subject?.declaration?.origin === "declaration" ? axis.subject.declaration.type.range : undefined;
  const [lowEnd] = commonTo(complementOf({ ...first, high: Infinity, includesHigh: false }), [range ?? ALL_NUMBERS]);
  if (isBanded && range && lowEnd && holdsValue(lowEnd, first.quantity, first.quantity))
    addHole(lowEnd, first.row, undefined);
  let isTable = isBanded;
  for (const [at, above] of bands.entries()) {
    const below = bands[at - 1];
    if (below) {
      const [later, earlier] = laterOf(below.row, above.row);
      const gap = between(below, above);
      const [common] = commonTo([below], [above]);
      const excludes = needOutcome({ ...table, totality: undefined }, below, above, true);
      if (later !== earlier && holdsValue(gap, below.quantity, above.quantity)) {
        const drift = drifted(table, below, above, `no rule covers ${sampleOf(gap, above.quantity)}`);
        const isNeeded =
          (isBanded && (gap.low === gap.high || !isCalm(below, above))) ||
          needOutcome(table, below, above, gap.low === gap.high || drift !== undefined) ||
          // Two rules that face each other over a narrow gap were once one limit.
          (drift !== undefined &&
            all.length === 2 &&
            !all.some(isClosed) &&
            above.quantity.unit !== "date" &&
            gap.high <= 2 * gap.low &&
            !isCalm(below, above));
        if (isNeeded) addHole(gap, later, earlier, drift);
        isTable ||= isNeeded;
      } else if (
        later !== earlier &&
        common &&
        holdsValue(common, below.quantity, above.quantity) &&
        !haveSameOutcome(later, earlier)
      ) {
        const effect = `two rules cover ${sampleOf(common, above.quantity)}`;
        const drift = isBanded || excludes ? drifted(table, below, above, effect) : undefined;
        const isRival =
          isBanded ||
          (table.totality?.strength === "exactly-one" &&
            pairsOf(later, earlier).some(([a, b]) => a.verb.meaning === b.verb.meaning));
        const message = `${effect} for ${name}: this one and ${quote(sliceOf(sourceOf(table), headOf(earlier)))}, so the model must pick one`;
        if (drift ?? isRival)
          problems.push(
            drift ??
              problemAt(
                table,
                "overlapping-conditions",
                later,
                message,
                "move a bound, or say that the first matching rule wins",
                [[earlier, "the other row"]],
              ),
          );
      }
      isTable ||= excludes && touch(below, above);
    }
    cells.push({ labels: [describeBand(above, above.quantity)], rows: [above.row] });
  }
  const [highEnd] = commonTo(complementOf({ ...last, low: -Infinity, includesLow: false }), [range ?? ALL_NUMBERS]);
  // Without a range, a percentage or a score ends where its last band does.
  const goesOn =
    range !== undefined ||
    (first.low <= 0 &&
      /^(?:money|duration|weight|size|length)$/.test(axis.subject?.uses[0]?.quantity?.measure?.kind ?? "") &&
      !speaksOf(table, last));
  if (isBanded && highEnd && goesOn && holdsValue(highEnd, last.quantity, last.quantity))
    addHole(highEnd, last.row, undefined);
  if (isBanded) problems.push(...cutsAcross(table, bands, [...all, ...strays], name));
  return isTable || problems.length > 0 ? { ...table, cells, problems } : undefined;
}

/** Whether some other statement has the upper bound of the last band, as `NEVER approve more than $2000` has. */
function speaksOf({ part }: Table, { high, quantity, row }: Band): boolean {
  return part.rules.forms.some(
    ({ words, directive }) =>
      directive.scope !== row.when &&
      words.some(
        ({ comparison }) =>
          comparison && comparison.amount.value * quantity.unitSize >= high && comparison.amount.unit === quantity.unit,
      ),
  );
}

/** A further rule that gives some of one row's values the outcome of another row. */
function cutsAcross(table: Table, bands: readonly Band[], all: readonly Band[], name: string): TypeProblem[] {
  return all.flatMap((extra) => {
    if (
      table.isFirstMatch ||
      bands.includes(extra) ||
      extra.row.condition.some((tests) => tests.length > extra.tests.length) ||
      extra.row.when.parent !== bands[0]?.row.when.parent
    )
      return [];
    const twin = bands.find((band) => haveSameOutcome(band.row, extra.row));
    const crossed =
      twin &&
      bands.find(
        (band) =>
          !haveSameOutcome(band.row, extra.row) &&
          commonTo([band], [extra]).some((common) => holdsValue(common, band.quantity, extra.quantity)),
      );
    const [common] = crossed ? commonTo([crossed], [extra]) : [];
    if (!twin || !crossed || !common) return [];
    const message = `this cuts across the table for ${name}: ${sampleOf(common, crossed.quantity)} falls under ${quote(sliceOf(sourceOf(table), headOf(crossed.row)))}, but gets the outcome of another row here`;
    return problemAt(
      table,
      "overlapping-conditions",
      extra.row,
      message,
      "remove this rule, or move the bounds of the rows",
      [
        [crossed.row, "the row for that value"],
        [twin.row, "the row with this outcome"],
      ],
    );
  });
}

/** The cases that an axis divides into: each member of a list, a state and its denial, or each stretch between two bounds. */
function casesOf(
  { key, subject, sample }: Axis,
  rows: readonly Row[],
): { readonly label: string; readonly example: string; readonly tests: Case }[] {
  const tests = rows.flatMap(({ condition }) => condition.flat()).filter((test) => test.key === key);
  const { value } = sample;
  if (typeof value !== "string") {
    const bounds = [
      ...new Set(tests.flatMap((test) => (typeof test.value === "string" ? [] : [test.value.low, test.value.high]))),
    ].sort((a, b) => a - b);
    const bands = bandsOf(rows, key);
    const stretches = bounds.flatMap((low, at) => [
      { low, high: low, includesLow: true, includesHigh: true },
      { low, high: bounds[at + 1] ?? low, includesLow: false, includesHigh: false },
    ]);
    const real = stretches.filter((each) =>
      each.low === each.high ? Number.isFinite(each.low) && each.includesLow : holdsValue(each, value, value),
    );
    // A boundary goes with the stretch that the same bands hold.
    const holders = (each: Interval): string => bands.map((band) => Number(isWithin(each, band))).join("");
    const merged = real.reduce((all: Interval[], each) => {
      const previous = all.at(-1);
      return previous && holders(previous) === holders(each)
        ? [...all.slice(0, -1), { ...previous, high: each.high, includesHigh: each.includesHigh }]
        : [...all, each];
    }, []);
    return merged.map((each) => ({
      label: describeBand(each, value),
      example: sampleOf(each, value),
      tests: [{ ...sample, isNegated: false, value: { ...value, ...each } }],
    }));
  }
  const members =
    subject?.declaration?.type.members ??
    [...new Set(tests.map((test) => test.value as string))].map((each) => ({ key: each, text: each }));
  if (subject)
    return members.map(({ key: member, text }) => ({
      label: text,
      example: text,
      tests: [{ ...sample, value: member, isNegated: false }],
    }));
  const state = sample.predicate.map(({ word }) => word.text).join(" ");
  const labels = sample.isDenied ? [`not ${state}`, state] : [state, `not ${state}`];
  return [sample, { ...sample, isNegated: !sample.isNegated }].map((test, at) => ({
    label: labels[at] ?? "",
    example: labels[at] ?? "",
    tests: [test],
  }));
}

const MOST_CELLS = 400;

/** A table over a list, or over two subjects. */
function checkCells(table: Table): CheckedTable | undefined {
  const { axes, rows, others } = table;
  const [down = [], across] = axes.map((axis) => casesOf(axis, rows));
  if (down.length * (across?.length ?? 1) > MOST_CELLS) return undefined;
  const keys = axes.map(({ key }) => key);
  const holds = (tests: Case, { condition }: Row): boolean =>
    condition.some((own) => own.every((test) => !keys.includes(test.key) || fitsWith(test, tests)));
  const isPeer = (other: Row): boolean =>
    rows.some(
      (row) =>
        areAlike(row, other) ||
        Math.abs(row.when.start - other.when.end) < 4 ||
        Math.abs(other.when.start - row.when.end) < 4,
    );
  const peers = others.filter(
    (other) =>
      isPeer(other) &&
      (across !== undefined ||
        !others.some(
          (next) =>
            next !== other &&
            Math.abs(next.when.start - other.when.end) < 4 &&
            !rows.some((row) => areAlike(row, other)),
        )),
  );
  const cells = down.flatMap((one) =>
    (across ?? [undefined]).map((other) => {
      const parts = other ? [one, other] : [one];
      const tests = parts.flatMap((each) => each.tests);
      const own = rows.filter((row) => holds(tests, row));
      return {
        labels: parts.map(({ label }) => label),
        examples: parts.map(({ example }) => example),
        rows: own.length > 0 ? own : peers.filter((row) => holds(tests, row)),
      };
    }),
  );
  const holes = cells.filter((cell) => cell.rows.length === 0);
  const covered = cells.length - holes.length;
  const varies = (axis: Axis): boolean =>
    new Set(
      rows.map(({ condition }) =>
        JSON.stringify(
          condition
            .flat()
            .filter(({ key }) => key === axis.key)
            .map(({ value, isNegated }) => [value, isNegated]),
        ),
      ),
    ).size > 1;
  // One or two special cases are no table, unless they do the same on both sides of a member.
  const isInner =
    holes.length === 1 &&
    holes[0] !== cells[0] &&
    holes[0] !== cells.at(-1) &&
    rows.every((row) => areAlike(row, rows[0] as Row));
  const fewest = isInner || (table.totality && table.totality.strength !== "hinted") ? 2 : 3;
  if (
    across
      ? rows.length < 3 || covered < 0.75 * cells.length || !axes.every(varies)
      : covered < fewest || covered <= holes.length || (rows.length < fewest && holes.length > 0)
  )
    return undefined;
  const describe = ({ examples }: (typeof cells)[number]): string =>
    examples.map((example, at) => `${quote(example)} for ${quote(nameOf(axes[at] as Axis))}`).join(" with ");
  const last = rows.at(-1) as Row;
  const problems: TypeProblem[] = [];
  if (holes.length > 0 && !table.rest)
    problems.push(
      problemAt(
        table,
        "uncovered-range",
        last,
        `no rule covers ${listOf(holes.map(describe), "or", 3)}, where the others each have one, so the model must guess`,
        "add a row, or a rule for the rest",
        [[rows[0] as Row, "the table starts here"]],
      ),
    );
  for (const cell of table.isFirstMatch ? [] : cells) {
    const [a, b] = cell.rows;
    if (
      !a ||
      !b ||
      !rows.includes(b) ||
      haveSameOutcome(a, b) ||
      !areAlike(a, b) ||
      problems.some(({ span }) => span.start === b.when.start)
    )
      continue;
    if (rows.filter((row) => areAlike(row, b)).length > 2)
      problems.push(
        problemAt(
          table,
          "overlapping-conditions",
          b,
          `two rules cover ${describe(cell)}, with different outcomes, so the model must pick one`,
          "remove one, or correct its condition",
          [[a, "the other row"]],
        ),
      );
  }
  return { ...table, cells, problems };
}

/** Nothing if the run is no table. */
export function checkTable(table: Table): CheckedTable | undefined {
  const [axis, second] = table.axes;
  return second || typeof axis.sample.value === "string" ? checkCells(table) : checkBands(table, axis);
}

export function subjectNamesOf({ axes }: Table): string[] {
  return axes.map(nameOf);
}
