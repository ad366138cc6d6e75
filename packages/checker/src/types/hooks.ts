// Joins the types to the engine: which texts a resource is typed with, and how its problems become findings.

import {
  locate,
  ownBodyOf,
  replaceWith,
  type Body,
  type ParsedBody,
  type ProjectReport,
  type ProjectView,
  type Resource,
  type Rule,
} from "@adl/model";
import { sliceOf, type Span } from "@adl/parser";
import { getOrCompute } from "@adl/util";
import { analysisOf } from "../meaning/analysis.ts";
import { audienceOf, type Audience } from "../meaning/prompts/audience.ts";
import type { Clash } from "../meaning/prompts/clashes.ts";
import { partsOfBody, type PromptPart } from "../meaning/prompts/parts.ts";
import { StoredRules } from "../meaning/prompts/stored-rules.ts";
import { analyzeTypes, type TypeAnalysis } from "./analysis.ts";
import type { Place, TypeProblem } from "./problem.ts";
import { mayDeclare, mayGiveTypes, mayHaveTypeProblems } from "./shortcuts.ts";
import { Subjects } from "./subjects.ts";

function bodyOf(project: ProjectView, holder: Resource): Body | undefined {
  return holder.kind === "agent" ? ownBodyOf(project, holder) : "body" in holder ? holder.body : undefined;
}

/** The texts of an audience that may give subjects their types, in the order of the prompt. */
function typingPartsOf({ parts }: Audience): PromptPart[] {
  const distinct = new Map(parts.map((part) => [part.rules, part]));
  return [...distinct.values()].filter(({ rules }) => rules.shared(mayGiveTypes));
}

const subjectsByTools = (): Map<string, Subjects> => new Map();

function toolsOf({ agents }: Audience): string[] {
  return [...new Set(agents.flatMap(({ enabledTools }) => enabledTools.map(({ text }) => text)))];
}

/** Nothing where the text alone was found sound and nothing around it could change that, unless `isWanted`. */
export function typesOf(project: ProjectView, holder: Resource, isWanted = false): TypeAnalysis | undefined {
  const body = bodyOf(project, holder);
  if (!body || !(body.rules instanceof StoredRules)) return undefined;
  if (!isWanted && !body.rules.hasConditions && body.includes.length === 0) return undefined;
  const { catalogue } = project.environment;
  const audience = audienceOf(project, holder);
  const around = audience.shared(typingPartsOf);
  const names =
    catalogue.tools.length > 0 ? [...audience.shared(toolsOf), ...body.toolUses.map(({ name }) => name)] : [];
  const isAlone = around.every(({ owner }) => owner === body) && body.includes.length === 0 && names.length === 0;
  if (isAlone && !body.rules.hasTypeProblems && !isWanted) return undefined;
  return project.memo(`types:${holder.file.path}:${holder.start}:${isWanted}`, () => {
    const own = partsOfBody(project, body);
    const at = around.findIndex(({ owner }) => owner === body);
    const others = around.filter(({ owner, rules }) => owner !== body && !own.some((part) => part.rules === rules));
    const tools = [...new Set(names)].flatMap((name) => catalogue.named(name));
    // The modules of a crew are gone through once, and not for each of its skills.
    if (!isWanted && others.length === around.length && !own.some(({ rules }) => mayDeclare(rules))) {
      const key = tools.map(({ name }) => name).join();
      const earlier = getOrCompute(audience.shared(subjectsByTools), key, () => new Subjects(around, tools));
      return analyzeTypes(own, new Subjects(own, tools, earlier));
    }
    return analyzeTypes(own, new Subjects(others.toSpliced(at < 0 ? others.length : at, 0, ...own), tools));
  });
}

/** For a text on its own. Its summary notes what came of it, since the findings are made once the project is known. */
function checkAlone(body: ParsedBody): readonly TypeProblem[] {
  const { part } = analysisOf(body);
  if (!part) return [];
  const { text, rules } = part;
  const hasConditions = rules.outline.whens.length + rules.outline.constants.length + rules.forms.length > 0;
  const problems = mayHaveTypeProblems(rules) ? analyzeTypes([part]).problems : [];
  if ("rules" in text && text.rules instanceof StoredRules)
    Object.assign(text.rules, { hasConditions, hasTypeProblems: problems.length > 0 });
  return problems;
}

/** Works out the types of a text alone, while its rules are at hand. */
export function typeProblemsOf(body: ParsedBody): readonly TypeProblem[] {
  return analysisOf(body).part ? body.shared(checkAlone) : [];
}

/** Where a table explains why two rules clash, its finding is the better one: it gives a value that shows it. */
export function isExplainedByTable(body: ParsedBody, { rule, other, relation }: Clash): boolean {
  const isIn = ({ start, end }: Span, place: Place | undefined): boolean =>
    place !== undefined && start <= place.span.start && place.span.start < end;
  return typeProblemsOf(body).some((problem) =>
    relation.kind === "overlap"
      ? isIn(rule, problem) || isIn(other, problem)
      : problem.ruleId === "overlapping-conditions" && isIn(rule, problem) && isIn(other, problem.related?.[0]),
  );
}

export function reportTypes(ruleId: string, holder: Resource, project: ProjectView, report: ProjectReport): void {
  for (const problem of typesOf(project, holder)?.problems ?? []) {
    if (problem.ruleId !== ruleId) continue;
    const { part, span, message, help, related = [], replacement } = problem;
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
