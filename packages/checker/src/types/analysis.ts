// Types and tables. A subject is what a condition tests (uses.ts). It gets its type from declarations, constants and
// schemas (environment.ts) and from its uses, over all that a model reads together (subjects.ts). The uses that do not fit
// are problems (checks/), and so are the holes and overlaps of WHENs that divide a subject among them (tables/).

import { touches } from "@adl/parser";
import type { PromptPart } from "../meaning/prompts/parts.ts";
import { assignmentsIn } from "./assignments.ts";
import { literalProblems } from "./checks/literals.ts";
import { assignmentProblem, exclusionProblem, memberProblems } from "./checks/members.ts";
import { quantityProblems } from "./checks/quantities.ts";
import type { TypeProblem } from "./problem.ts";
import { Subjects } from "./subjects.ts";
import { checkBands } from "./tables/band-table.ts";
import { checkCells } from "./tables/cell-table.ts";
import { runsIn } from "./tables/runs.ts";
import { MOST_ROWS, problemAt, type CheckedTable, type Row, type Table } from "./tables/table.ts";

export interface TypeAnalysis {
  readonly subjects: Subjects;
  readonly tables: readonly CheckedTable[];
  readonly problems: readonly TypeProblem[];
}

/** In characters: how far from a table a rule may stand and still be meant as a row of it. */
const ROW_REACH = 200;

function tablesAmong(runs: readonly Table[]): CheckedTable[] {
  const isOverQuantity = ({ axes }: Table): boolean => axes.length === 1 && typeof axes[0].sample.value !== "string";
  const tables = runs.flatMap((run) => (isOverQuantity(run) ? checkBands(run) : checkCells(run)) ?? []);
  // The rows and columns of a grid are also tables of one subject each.
  const grids = tables.filter(({ axes }) => axes.length > 1);
  return tables.filter(
    (table) => !grids.some((grid) => grid !== table && table.rows.every((row) => grid.rows.includes(row))),
  );
}

function sizeProblem(run: Table): TypeProblem {
  const message = `this table has ${run.rows.length} rows, and one of over ${MOST_ROWS} is not checked for holes or overlaps`;
  const help = "split it under headings, or let a tool look the values up";
  return problemAt(run, run.rows[0] as Row, { ruleId: "unread-text", message, help }, {});
}

/** A row with a wrong value leaves a hole, which is the same mistake. */
function explainsHole({ part, span }: TypeProblem, hole: TypeProblem, { rows, axes }: Table): boolean {
  const when = part === hole.part && part.rules.outline.whens.findLast(({ start }) => start <= span.start);
  if (!when) return false;
  const uses = axes.flatMap(({ subject }) => subject?.uses ?? []);
  const use = uses.find((each) => each.part === part && touches(when, each.test.start));
  const isSpecialCase = use?.condition.some((tests) => tests.some((test) => uses.every((each) => each.test !== test)));
  if (!use || (isSpecialCase && !rows.some((row) => row.when === when))) return false;
  // A hole between two bands is left by a row between those two.
  const sides = use.quantity && axes.length === 1 ? hole.related?.[0] : undefined;
  const reach = sides
    ? { start: sides.span.start, end: hole.span.end }
    : { start: (rows[0]?.when.start ?? 0) - ROW_REACH, end: (rows.at(-1)?.when.end ?? 0) + ROW_REACH };
  return touches(reach, span.start);
}

/** For the parts in `own`, which are among those of `subjects`. */
export function analyzeTypes(own: readonly PromptPart[], subjects = new Subjects(own)): TypeAnalysis {
  const ofSubjects = subjects.all.flatMap((subject) =>
    (subject.uses[0]?.value ? memberProblems : quantityProblems)(subject),
  );
  const ofUses = own.flatMap((part) => [
    ...ofSubjects.filter((problem) => problem.part === part),
    ...literalProblems(subjects.environment, part),
    ...assignmentsIn(subjects.environment, part).flatMap(assignmentProblem),
    ...part.rules.outline.whens.flatMap((when) => exclusionProblem(subjects, part, when)),
  ]);
  const runs = own.flatMap((part) => runsIn(subjects, part));
  const tables = tablesAmong(runs.filter(({ rows }) => rows.length <= MOST_ROWS));
  const unchecked = runs.filter(({ rows }) => rows.length > MOST_ROWS).map(sizeProblem);
  const ofTables = tables.flatMap((table) =>
    table.problems.filter(
      (problem) => problem.ruleId !== "uncovered-range" || !ofUses.some((cause) => explainsHole(cause, problem, table)),
    ),
  );
  return { subjects, tables, problems: [...ofUses, ...ofTables, ...unchecked] };
}
