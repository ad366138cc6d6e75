// The checks of meaning. Rules are read into forms (reading/, with the words of lexicon/), compared (compare/, with the
// arithmetic of logic/) and judged by where they stand in each prompt (prompts/). This file joins that to the engine.

import {
  listOf,
  locate,
  quote,
  relatedTo,
  type Details,
  type ParsedBody,
  type ProjectReport,
  type ProjectView,
  type Resource,
  type Rule,
} from "@adl/model";
import { lineEndAt, type Span } from "@adl/parser";
import type { RelationKind } from "./compare/relation.ts";
import { RuleSet } from "./compare/rule-set.ts";
import { findUnreachableRules, type UnreachableRule } from "./compare/unreachable.ts";
import { clashesAmong, inSourceOrder, type Clash, type PlacedRule } from "./prompts/clashes.ts";
import { compositionOf } from "./prompts/composition.ts";
import { partOf, type PromptPart } from "./prompts/parts.ts";
import { StoredRules } from "./prompts/stored-rules.ts";
import { mayContradictItself } from "./reading/prose-rules.ts";
import { DirectiveOutline } from "./reading/directives.ts";

/** All that is wrong within one text. */
export interface BodyAnalysis {
  readonly clashes: readonly Clash[];
  readonly unreachable: readonly UnreachableRule[];
  readonly part: PromptPart | undefined;
}

const NOTHING_WRONG: BodyAnalysis = { clashes: [], unreachable: [], part: undefined };

export function analysisOf(body: ParsedBody): BodyAnalysis {
  return body.shared(analyzeIfNeeded);
}

/** A word such as THEN or STEP may stand in prose that has no rule. */
const hasKeywordRules = (body: ParsedBody): boolean => body.isAdl || (body.mayHaveRules && body.symbols.hasRules);

function analyzeIfNeeded(body: ParsedBody): BodyAnalysis {
  return hasKeywordRules(body) || mayContradictItself(body.text, body.skim.prose) ? analyzeRules(body) : NOTHING_WRONG;
}

function analyzeRules(body: ParsedBody): BodyAnalysis {
  const { content, summary, spansBranches, use } = body;
  const branches = spansBranches ? body.context.helm?.branches : undefined;
  const branch = body.branchAt(0);
  const rules = new RuleSet(
    new DirectiveOutline(body.tree, branches ? (offset) => branches.at(content.fileStart(offset)) : () => branch),
  );
  if (summary.rules instanceof StoredRules)
    summary.rules.store(
      rules,
      hasKeywordRules(body),
      use.role !== "skill" || spansBranches || summary.includes.length > 0,
    );
  const part = partOf(body.summary, rules);
  // A manual may well say a thing twice.
  const clashes = clashesAmong(rules.ownRelations(), [part], inSourceOrder).filter(
    ({ relation }) => hasKeywordRules(body) || relation.kind !== "duplicate",
  );
  const repeated = new Set(clashes.map(({ rule }) => rule.start));
  const unreachable = findUnreachableRules(rules.reader).filter(({ when }) => !repeated.has(when.start));
  return { clashes, unreachable, part };
}

export function firstLineOf(text: string, { start, end }: Span): Span {
  return { start, end: start + lineEndAt(text.slice(start, end), 0) };
}

export function quoteSpan(text: string, { start, end }: Span): string {
  return quote(text.slice(start, Math.min(end, start + 2000)));
}

export function quoteRule(rule: PlacedRule): string {
  const { text } = rule.part.text.content;
  const { kind, text: words } = rule.form.directive;
  const keyword = kind.toUpperCase();
  // An item under `NEVER:` would seem to order what it forbids.
  const isItem =
    (kind === "never" || kind === "always") && /^(?:[-*+•]|\d+[.)])\s/.test(text.slice(rule.start, words.start));
  return isItem && !text.slice(rule.start, words.start).includes(keyword)
    ? quote(`${keyword} ${text.slice(words.start, Math.min(rule.end, words.start + 2000))}`)
    : quoteSpan(text, rule);
}

export interface ClashWording extends Details {
  readonly message: string;
  /** Describes the other of the two places. */
  readonly other: string;
}

/** The message goes on to say why the two meet, and who gets both. */
function completed(
  { relation, other, agents }: Clash,
  { message, other: label, ...details }: ClashWording,
): [string, Details] {
  const reasons = [...new Set(relation.reasons)].slice(0, 3).join("; ");
  const audience = agents.length > 0 ? `; ${listOf(agents, "and", 4)} ${agents.length > 1 ? "get" : "gets"} both` : "";
  const { text } = other.part;
  const related = relatedTo(locate(text, firstLineOf(text.content.text, other)), label);
  return [`${message}${reasons && ` (${reasons})`}${audience}`, { ...details, related }];
}

/** The hooks of a rule about one kind of clash, in a single text and wherever texts are put together. */
export function clashHooks(
  kind: RelationKind,
  describe: (clash: Clash) => ClashWording,
  isExplained?: (body: ParsedBody, clash: Clash) => boolean,
): Pick<Rule, "body" | "project"> {
  const { body, project } = clashReporters(kind, describe, isExplained);
  return { body, project: { module: project, fragment: project, skill: project, agent: project } };
}

export function clashReporters(
  kind: RelationKind,
  describe: (clash: Clash) => ClashWording,
  isExplained?: (body: ParsedBody, clash: Clash) => boolean,
): {
  readonly body: NonNullable<Rule["body"]>;
  readonly project: (resource: Resource, project: ProjectView, report: ProjectReport) => void;
} {
  const composed = (resource: Resource, project: ProjectView, report: ProjectReport): void => {
    for (const clash of compositionOf(project, resource)?.clashes ?? []) {
      if (clash.relation.kind !== kind) continue;
      const { owner, via, text, branches } = clash.rule.part;
      // A fragment may be right on its own, so a clash in it is reported at the INCLUDE of the file that combines them.
      const at = branches ? locate(text, clash.rule) : locate(owner, via[0] ?? clash.rule);
      report(at, ...completed(clash, { ...describe(clash), fix: undefined }));
    }
  };
  return {
    body(body, report) {
      for (const clash of analysisOf(body).clashes)
        if (clash.relation.kind === kind && !isExplained?.(body, clash))
          report(clash.rule, ...completed(clash, describe(clash)));
    },
    project: composed,
  };
}
