// Says how a rule was read and which others it is related to, for a hover in the editor.

import {
  agentsLoading,
  agentsOfCrew,
  isCoordinator,
  locate,
  type Agent,
  type Body,
  type Condition,
  type Location,
  type ProjectView,
  type Resource,
  type RuleAction,
  type RuleForm,
  type Term,
  type Test,
} from "@adl/model";
import { sliceOf, type Span, type When } from "@adl/parser";
import { quoteSpan } from "./analysis.ts";
import { actionCovers } from "./compare/actions.ts";
import { outcomeExclusion, relationsBetween, type RelationKind } from "./compare/relations.ts";
import { isBaseVerb, stateDeniedBy } from "./lexicon/lexicon.ts";
import { isUnconditional } from "./logic/conditions.ts";
import { describeInterval } from "./logic/intervals.ts";
import { isInForce } from "./prompts/clashes.ts";
import { partsOfAgent, partsOfBody, type PromptPart } from "./prompts/parts.ts";
import { defineAround } from "./reading/directives.ts";

export interface RuleExplanation extends Span {
  /** The parts of its form, each with a label. */
  readonly reading: readonly (readonly [label: string, text: string])[];
  readonly related: readonly RelatedRule[];
}

export interface RelatedRule {
  /** `contradicts`, `is forbidden by`. */
  readonly how: string;
  readonly words: string;
  readonly location: Location;
  readonly reasons: readonly string[];
}

const MOST_ACTIONS_SHOWN = 6;
const MOST_RELATED = 8;

function describeTest(source: string, test: Test): string {
  const { subject, predicate, value, isNegated } = test;
  const words = [...subject, ...predicate].map(({ written }) => written);
  if (typeof value !== "string") {
    const quantity = words.filter((word) => !/\d/.test(word)).join(" ");
    return `${quantity} ${isNegated ? "not " : ""}${describeInterval(value, value)}`;
  }
  if (subject.length === 0 || predicate.length === 0) return quoteSpan(source, test);
  const state = words
    .slice(subject.length)
    .map((word, at, all) => (at === all.length - 1 && isNegated ? (stateDeniedBy(word) ?? word) : word));
  return `${words.slice(0, subject.length).join(" ")}: ${isNegated ? "not " : ""}${state.join(" ")}`;
}

function describeCondition(source: string, condition: Condition): string {
  return condition.map((tests) => tests.map((test) => describeTest(source, test)).join(" AND ")).join(", OR ");
}

function describeAction({ verb, object, details, purpose, settings, isFirm }: RuleAction): string {
  const written = (terms: readonly Term[]): string => terms.map((term) => term.written).join(" ");
  const roles = [...new Set(details.map(({ role }) => role))];
  const meaning = isBaseVerb(verb.meaning.replace(/_.*/, "")) ? verb.meaning.replace("_", " ") : verb.written;
  const value = settings[0]?.value;
  const parts = [
    meaning === verb.written ? meaning.toUpperCase() : `${meaning.toUpperCase()} (${verb.written})`,
    object && `object: ${object.written}`,
    ...roles.map((role) => `${role || "which"}: ${written(details.filter((term) => term.role === role))}`),
    purpose.length > 0 && `purpose: ${written(purpose)}`,
    value && "low" in value && `amount: ${describeInterval(value, value)}`,
    !isFirm && "not by itself",
  ];
  return parts.filter(Boolean).join("; ");
}

function readingOf(source: string, form: RuleForm): RuleExplanation["reading"] {
  const { exceptions, firstMatch, overrides, directive } = form;
  const actions = form.actions.filter(({ isDescriptive }) => !isDescriptive);
  const condition = actions[0]?.condition ?? form.condition;
  const { head } = defineAround(directive.scope);
  const scope = head?.kind === "define" ? `${head.category} ${sliceOf(source, head.name)}` : "the whole text";
  const rows: (readonly [string, string] | false)[] = [
    !isUnconditional(condition) && ["When", describeCondition(source, condition)],
    ...actions
      .slice(0, MOST_ACTIONS_SHOWN)
      .map((action) => [action.force === "must" ? "Must" : "Must not", describeAction(action)] as const),
    actions.length > MOST_ACTIONS_SHOWN && ["And", `${actions.length - MOST_ACTIONS_SHOWN} more`],
    actions.length === 0 && [
      directive.kind === "assert" ? "Holds" : "Not read",
      form.claim ? describeTest(source, form.claim) : "it is matched word for word",
    ],
    ...exceptions.map((span) => ["Exception", quoteSpan(source, span)] as const),
    [
      "Scope",
      `${scope}${firstMatch ? ", where the first match wins" : ""}${overrides ? ", overriding other rules" : ""}`,
    ],
  ];
  return rows.filter((row) => row !== false);
}

/** The parts that may stand in one prompt with a resource's own. */
function partsBeside(project: ProjectView, holder: Resource): PromptPart[] {
  let agents: readonly Agent[] = holder.kind === "agent" ? [holder] : [];
  if (holder.kind === "module") agents = agentsLoading(project, holder);
  if (holder.kind === "skill") agents = agentsOfCrew(project, holder).filter((agent) => !isCoordinator(agent));
  return agents.flatMap((agent) => partsOfAgent(project, agent));
}

const HOW: Readonly<Record<RelationKind, readonly [asGeneral: string, asSpecific: string]>> = {
  conflict: ["Contradicts", "Contradicts"],
  forbidden: ["Forbids", "Is forbidden by"],
  duplicate: ["Covers", "Is covered by"],
  overlap: ["Overlaps", "Overlaps"],
};

function relatedRules(form: RuleForm, own: PromptPart, part: PromptPart): RelatedRule[] {
  const isAboutSame = (a: RuleAction, b: RuleAction): boolean =>
    actionCovers(a, b) || actionCovers(b, a) || outcomeExclusion(a, b) !== undefined;
  return part.rules.near(form, own.rules).flatMap((other) => {
    const [relation] = relationsBetween(form, other).filter((found) => isInForce(found, [own, part]));
    if (!relation && !form.actions.some((action) => other.actions.some((rival) => isAboutSame(action, rival))))
      return [];
    const isRepeat = relation?.kind === "duplicate" && relation.isMutual;
    return {
      how: isRepeat
        ? "Says the same as"
        : relation
          ? HOW[relation.kind][relation.general === form ? 0 : 1]
          : "Can stand beside",
      words: quoteSpan(part.text.content.text, other.directive),
      location: locate(part.text, other.directive),
      reasons: [...new Set(relation?.reasons)],
    };
  });
}

/** For the rule at an offset of a body. `holder` is the resource that the body belongs to. */
export function explainRule(
  project: ProjectView,
  body: Body,
  holder: Resource | undefined,
  offset: number,
): RuleExplanation | undefined {
  const [own, ...fragments] = partsOfBody(project, body) as [PromptPart, ...PromptPart[]];
  const { outline, reader } = own.rules;
  const when = outline.whens.findLast(({ start, head }) => start <= offset && offset <= (head as When).condition.end);
  const directive =
    when?.directives[0] ?? outline.directives.findLast(({ start, text }) => start <= offset && offset <= text.end);
  if (!directive) return undefined;
  const form = reader.formOf(directive);
  const beside = holder ? partsBeside(project, holder).filter(({ owner }) => owner !== body) : [];
  const parts = [own, ...fragments, ...new Map(beside.map((part) => [part.rules, part])).values()];
  const related = parts.flatMap((part) => relatedRules(form, own, part));
  const isHarmless = ({ how }: RelatedRule): number => Number(how === "Can stand beside");
  return {
    start: when?.start ?? directive.start,
    end: directive.text.end,
    reading: readingOf(reader.source, form),
    related: related.sort((a, b) => isHarmless(a) - isHarmless(b)).slice(0, MOST_RELATED),
  };
}
