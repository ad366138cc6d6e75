// Types and tables. A subject is what a condition tests (uses.ts). It gets its type from declarations, constants, schemas
// and its uses, over all that a model reads together (subjects.ts). Uses that do not fit are problems (problems.ts), and so
// are the holes and overlaps of WHENs that divide a subject among them (tables.ts, coverage.ts).

import {
  locate,
  ownBodyOf,
  replaceWith,
  type Body,
  type ProjectReport,
  type ProjectView,
  type Resource,
  type Rule,
  type Tool,
} from "@adl/model";
import { sliceOf } from "@adl/parser";
import { agentsGetting, partsOfAgent, partsOfBody, type PromptPart } from "../meaning/prompts/parts.ts";
import { StoredRules } from "../meaning/prompts/stored-rules.ts";
import { checkTable, type CheckedTable } from "./coverage.ts";
import { problemsOfSubject, problemsOfText, problemsOfWhen, type TypeProblem } from "./problems.ts";
import { mayGiveTypes, mayHaveTypeProblems, Subjects } from "./subjects.ts";
import { runsIn } from "./tables.ts";

export interface TypeAnalysis {
  readonly subjects: Subjects;
  readonly tables: readonly CheckedTable[];
  readonly problems: readonly TypeProblem[];
}

/** For the parts in `own`, which are among `all`. */
export function analyzeTypes(own: readonly PromptPart[], all = own, tools: readonly Tool[] = []): TypeAnalysis {
  const subjects = new Subjects(all, tools);
  const ofUses = [
    ...subjects.all.flatMap(problemsOfSubject).filter(({ part }) => own.includes(part)),
    ...own.flatMap((part) => [
      ...problemsOfText(subjects, part),
      ...part.rules.outline.whens.flatMap((when) => problemsOfWhen(subjects, part, when)),
    ]),
  ];
  const checked = own.flatMap((part) => runsIn(subjects, part).flatMap((run) => checkTable(run) ?? []));
  // The rows of a grid are also tables of one subject each, which are shown only if they have a problem of their own.
  const grids = checked.filter(({ axes }) => axes.length === 2);
  const isInGrid = (table: CheckedTable): boolean =>
    grids.some((grid) => grid !== table && table.rows.every((row) => grid.rows.includes(row)));
  const tables = checked.filter((table) => !isInGrid(table));
  // A row with a wrong value leaves a hole, which is the same mistake.
  const hasOwnProblem = ({ part, rows }: CheckedTable): boolean =>
    ofUses.some(
      ({ part: other, span }) =>
        other === part &&
        (rows[0]?.when.start ?? 0) - 200 <= span.start &&
        span.start <= (rows.at(-1)?.when.end ?? 0) + 200 &&
        isAboutRows(subjects, rows, part, span.start),
    );
  const ofTables = tables.flatMap((table) =>
    hasOwnProblem(table) ? table.problems.filter(({ ruleId }) => ruleId !== "uncovered-range") : table.problems,
  );
  return { subjects, tables, problems: [...ofUses, ...ofTables] };
}

/** Whether the test at an offset has a subject that these rows test. */
function isAboutRows(subjects: Subjects, rows: CheckedTable["rows"], part: PromptPart, offset: number): boolean {
  const when = part.rules.outline.whens.findLast(({ start }) => start <= offset);
  const subjectsOf = (scope: typeof when): unknown[] =>
    (scope && subjects.conditionOf(scope))?.flat().map((test) => subjects.of(test)?.[0]) ?? [];
  return subjectsOf(when).some((subject) => subject !== undefined && subjectsOf(rows[0]?.when).includes(subject));
}

function bodyOf(project: ProjectView, holder: Resource): Body | undefined {
  return holder.kind === "agent" ? ownBodyOf(project, holder) : "body" in holder ? holder.body : undefined;
}

/** The texts that may give a resource's subjects their types, in the order of the prompt, and the tools of those who get it. */
function surroundingsOf(
  project: ProjectView,
  holder: Resource,
): { readonly parts: readonly PromptPart[]; readonly tools: readonly string[] } {
  const key =
    holder.kind === "skill"
      ? `${holder.crew?.text ?? ""}/${holder.namespace ?? ""}/${holder.format}`
      : `${holder.file.path}:${holder.start}`;
  return project.memo(`type-surroundings:${key}`, () => {
    const agents = agentsGetting(project, holder);
    const parts = new Map(agents.flatMap((agent) => partsOfAgent(project, agent)).map((part) => [part.rules, part]));
    const tools =
      project.environment.catalogue.tools.length > 0
        ? agents.flatMap(({ enabledTools }) => enabledTools.map(({ text }) => text))
        : [];
    return {
      parts: [...parts.values()].filter(({ rules }) => (rules.mayGiveTypes ??= mayGiveTypes(rules))),
      tools: [...new Set(tools)],
    };
  });
}

/** Nothing where the text alone was found sound and nothing around it could change that, unless `isWanted`. */
export function typesOf(project: ProjectView, holder: Resource, isWanted = false): TypeAnalysis | undefined {
  const body = bodyOf(project, holder);
  if (
    !body ||
    !(body.rules instanceof StoredRules) ||
    (!isWanted && !body.rules.hasConditions && body.includes.length === 0)
  )
    return undefined;
  const { catalogue } = project.environment;
  const around = surroundingsOf(project, holder);
  const names = catalogue.tools.length > 0 ? [...around.tools, ...body.toolUses.map(({ name }) => name)] : [];
  const isAlone = around.parts.every(({ owner }) => owner === body) && body.includes.length === 0 && names.length === 0;
  if (isAlone && !body.rules.hasTypeProblems && !isWanted) return undefined;
  return project.memo(`types:${holder.file.path}:${holder.start}`, () => {
    const own = partsOfBody(project, body);
    const at = around.parts.findIndex(({ owner }) => owner === body);
    const others = around.parts.filter(
      ({ owner, rules }) => owner !== body && !own.some((part) => part.rules === rules),
    );
    const all = at < 0 ? [...others, ...own] : others.toSpliced(at, 0, ...own);
    return analyzeTypes(
      own,
      all,
      [...new Set(names)].flatMap((name) => catalogue.named(name)),
    );
  });
}

/** For a text on its own. Its summary notes what came of it, since the findings are made once the project is known. */
export function checkAlone(part: PromptPart): readonly TypeProblem[] {
  const { text, rules } = part;
  const hasConditions = rules.outline.whens.length + rules.outline.constants.length + rules.forms.length > 0;
  const problems = mayHaveTypeProblems(rules) ? analyzeTypes([part]).problems : [];
  if ("rules" in text && text.rules instanceof StoredRules)
    Object.assign(text.rules, { hasConditions, hasTypeProblems: problems.length > 0 });
  return problems;
}

export function reportTypes(ruleId: string, holder: Resource, project: ProjectView, report: ProjectReport): void {
  for (const { part, span, message, help, related, replacement, ruleId: id } of typesOf(project, holder)?.problems ??
    []) {
    if (id !== ruleId) continue;
    const at = locate(part.text, span);
    const isExact = sliceOf(at.file.text, at) === sliceOf(part.text.content.text, span);
    const fix = replacement !== undefined && isExact ? replaceWith(at, replacement, "unsafe") : undefined;
    const others = related.map((other) => ({ ...locate(other.part.text, other.span), message: other.message }));
    report(at, message, { help, fix, related: others.length > 0 ? others : undefined, severity: "warning" });
  }
}

/** The hooks of a rule whose findings come from the types. */
export function typeHooks(ruleId: string): NonNullable<Rule["project"]> {
  const check = (holder: Resource, project: ProjectView, report: ProjectReport): void =>
    reportTypes(ruleId, holder, project, report);
  return { module: check, skill: check, fragment: check, agent: check };
}
