// Checks a table over a list, or a grid over two subjects, cell by cell.

import { listOf, quote } from "@adl/model";
import type { Interval, Quantity, Test } from "../../meaning/form.ts";
import { fitsWith } from "../../meaning/logic/conditions.ts";
import { describeBand, isWithin } from "../../meaning/logic/intervals.ts";
import type { TypeProblem } from "../problem.ts";
import { bandsOf, holdsValue, sampleOf, type Band } from "./bands.ts";
import { areAlike, haveSameOutcome } from "./outcomes.ts";
import {
  problemAt,
  saysItIsWhole,
  signatureOf,
  testsOf,
  type Axis,
  type Cell,
  type CheckedTable,
  type Row,
  type Table,
} from "./table.ts";

/** One of the parts that an axis divides into. */
interface Division {
  readonly label: string;
  /** `"gold" for "tier"`. */
  readonly example: string;
  readonly test: Test;
}

interface ExampleCell extends Cell {
  readonly example: string;
}

const FEWEST_ROWS = 3;
const LEAST_SHARE_OF_GRID = 0.75;
/** With more, the rows are special cases of something much larger. */
const MOST_CELLS_OF_ROW = 32;
const MOST_HOLES_NAMED = 3;

/** The stretches between the bounds. A bound itself goes with the stretch that the same bands hold. */
function stretchesOf(bands: readonly Band[], quantity: Quantity): Interval[] {
  const bounds = [...new Set(bands.flatMap(({ low, high }) => [low, high]))].sort((a, b) => a - b);
  const pieces = bounds.flatMap((low, at) => {
    const stretch = { low, high: bounds[at + 1] ?? low, includesLow: false, includesHigh: false };
    const bound = { low, high: low, includesLow: true, includesHigh: true };
    return [...(Number.isFinite(low) ? [bound] : []), ...(holdsValue(stretch, quantity) ? [stretch] : [])];
  });
  const stretches: Interval[] = [];
  for (const piece of pieces) {
    const previous = stretches.at(-1);
    if (previous && bands.every((band) => isWithin(previous, band) === isWithin(piece, band)))
      stretches.splice(-1, 1, { ...previous, high: piece.high, includesHigh: piece.includesHigh });
    else stretches.push(piece);
  }
  return stretches;
}

/** Each stretch between two bounds, each member of a list, or a state and its denial. */
function divisionsOf({ key, subject, sample, name }: Axis, rows: readonly Row[]): Division[] {
  const division = (label: string, test: Partial<Test>, example = label): Division => ({
    label,
    example: `${quote(example)} for ${quote(name)}`,
    test: { ...sample, isNegated: false, ...test },
  });
  const { value, isNegated, isDenied } = sample;
  if (typeof value !== "string")
    return stretchesOf(bandsOf(rows, key), value).map((stretch) =>
      division(describeBand(stretch, value), { value: { ...value, ...stretch } }, sampleOf(stretch, value)),
    );
  if (subject) {
    const tested = new Set(rows.flatMap((row) => testsOf(row, key)).map((test) => test.value as string));
    const members = subject.declaration?.type.members ?? [...tested].map((text) => ({ key: text, text }));
    return members.map((member) => division(member.text, { value: member.key }));
  }
  const state = sample.predicate.map(({ word }) => word.text).join(" ");
  const [own, denial] = isDenied ? [`not ${state}`, state] : [state, `not ${state}`];
  return [division(own, { isNegated }), division(denial, { isNegated: !isNegated })];
}

/** The other rules that may fill a cell: those like the rows, and those right beside them that start no table of their own. */
function peersOf({ rows, others, axes }: Table): Row[] {
  const follows = (row: Row, earlier: Row): boolean =>
    row.when.parent === earlier.when.parent && row.position === earlier.position + 1;
  const isBeside = (other: Row): boolean => rows.some((row) => follows(row, other) || follows(other, row));
  const startsTable = (other: Row): boolean => axes.length === 1 && others.some((next) => follows(next, other));
  const ofRows = new Set(rows.flatMap(({ condition }) => condition.flat().map(signatureOf)));
  const isOnAxis = ({ key }: Test): boolean => axes.some((axis) => axis.key === key);
  const reachesOtherRows = (test: Test): boolean =>
    test.isNegated || (axes.length === 1 && ofRows.has(signatureOf(test)));
  // `is not gold and the order is late` is a special case, and no row for all the other members.
  const isSpecialCase = ({ condition }: Row): boolean =>
    !condition.flat().every(isOnAxis) && condition.flat().filter(isOnAxis).some(reachesOtherRows);
  return others.filter(
    (other) =>
      rows.some((row) => areAlike(row, other)) || (isBeside(other) && !startsTable(other) && !isSpecialCase(other)),
  );
}

function cellsOf(table: Table): ExampleCell[] {
  const { axes, rows } = table;
  const [down = [], across] = axes.map((axis) => divisionsOf(axis, rows));
  if (down.length * (across?.length ?? 1) > MOST_CELLS_OF_ROW * rows.length) return [];
  const peers = peersOf(table);
  const cellOf = (...divisions: Division[]): ExampleCell => {
    const given = divisions.map(({ test }) => test);
    const holds = ({ condition }: Row): boolean =>
      condition.some((tests) =>
        tests.every((test) => given.every(({ key }) => key !== test.key) || fitsWith(test, given)),
      );
    const own = rows.filter(holds);
    return {
      labels: divisions.map(({ label }) => label),
      example: divisions.map(({ example }) => example).join(" with "),
      rows: own.length > 0 ? own : peers.filter(holds),
    };
  };
  return down.flatMap((one) => across?.map((other) => cellOf(one, other)) ?? cellOf(one));
}

function isGrid({ rows, axes }: Table, cells: readonly Cell[], holes: readonly Cell[]): boolean {
  const varies = ({ key }: Axis): boolean =>
    new Set(rows.map((row) => testsOf(row, key).map(signatureOf).join())).size > 1;
  return (
    rows.length >= FEWEST_ROWS &&
    cells.length - holes.length >= LEAST_SHARE_OF_GRID * cells.length &&
    axes.every(varies)
  );
}

/** One or two special cases are no table, unless they do the same on both sides of a member. */
function coversMostOfList(table: Table, cells: readonly Cell[], holes: readonly Cell[]): boolean {
  const { rows } = table;
  const covered = cells.length - holes.length;
  const isInnerHole = holes.length === 1 && holes[0] !== cells[0] && holes[0] !== cells.at(-1);
  const needsOnlyTwo = saysItIsWhole(table) || (isInnerHole && rows.every((row) => areAlike(row, rows[0] as Row)));
  const fewest = needsOnlyTwo ? 2 : FEWEST_ROWS;
  return covered >= fewest && covered > holes.length && (rows.length >= fewest || holes.length === 0);
}

function holeProblem(table: Table, holes: readonly ExampleCell[]): TypeProblem {
  const examples = holes.map(({ example }) => example);
  const problem = {
    ruleId: "uncovered-range",
    message: `no rule covers ${listOf(examples, "or", MOST_HOLES_NAMED)}, where the others each have one, so the model must guess`,
    help: "add a row, or a rule for the rest",
  };
  return problemAt(table, table.rows.at(-1) as Row, problem, { "the table starts here": table.rows[0] });
}

/** Two rows for one cell may add up, unless the table gives all its outcomes in their words. */
function overlapProblem(
  table: Table,
  { rows: [first, second], example }: ExampleCell,
  hole?: ExampleCell,
): TypeProblem | [] {
  const { rows, isFirstMatch } = table;
  if (isFirstMatch || !first || !second || !rows.includes(second)) return [];
  const areRivals = areAlike(first, second) && !haveSameOutcome(first, second);
  if (!areRivals || rows.filter((row) => areAlike(row, second)).length < FEWEST_ROWS) return [];
  const problem = {
    ruleId: "overlapping-conditions",
    message: `two rules cover ${example}, with different outcomes, so the model must pick one${hole ? `, and none covers ${hole.example}` : ""}`,
    help: hole ? "correct the condition of one" : "remove one, or correct its condition",
  };
  return problemAt(table, second, problem, { "the other row": first });
}

/** Nothing if the run is no table. */
export function checkCells(table: Table): CheckedTable | undefined {
  const cells = cellsOf(table);
  const holes = cells.filter(({ rows }) => rows.length === 0);
  if (cells.length === 0 || !(table.axes.length > 1 ? isGrid : coversMostOfList)(table, cells, holes)) return undefined;
  const open = table.rest ? [] : holes;
  // One hole beside an overlap is one row with the wrong condition.
  const overlaps = cells.flatMap((cell) => overlapProblem(table, cell, open.length === 1 ? open[0] : undefined));
  const found = open.length > Math.min(1, overlaps.length) ? [...overlaps, holeProblem(table, open)] : overlaps;
  const problems = found.filter((problem) => found.find(({ span }) => span.start === problem.span.start) === problem);
  return { ...table, cells, problems };
}
