// Says how a rule was read, in its author's words, and which others it clashes with. For `adl inspect` and the hover.

import { locate, type Body, type Location, type ProjectView, type Resource } from "@adl/model";
import { textsOf, type Span, type When } from "@adl/parser";
import { quoteSpan } from "./analysis.ts";
import type { RelationKind } from "./compare/relation.ts";
import { relationsBetween } from "./compare/relations.ts";
import type { Role, RuleForm, RulePart, Understanding } from "./form.ts";
import { audienceOf } from "./prompts/audience.ts";
import { isInForce } from "./prompts/clashes.ts";
import { partsOfBody, type PromptPart } from "./prompts/parts.ts";
import { scopesAround } from "./reading/directives.ts";
import { isOpaque } from "./reading/read-condition.ts";

/** One line of a reading: `forbids: repeat · a credential found in a log`. */
export interface ReadingLine {
  readonly label: string;
  readonly text: string;
  /** Why it may be wrong. */
  readonly doubt?: string;
}

export interface RuleExplanation extends Span {
  readonly understanding: Understanding;
  readonly reading: readonly ReadingLine[];
  readonly related: readonly RelatedRule[];
}

export interface RelatedRule {
  /** `Contradicts`, `Is forbidden by`. */
  readonly how: string;
  readonly words: string;
  readonly location: Location;
  readonly reasons: readonly string[];
}

const MOST_RELATED = 8;
const UNREAD_CONDITION = "its tests were not read, so it meets only a condition in the same words";

const LABELS: Readonly<Record<Role, string>> = {
  order: "orders",
  ban: "forbids",
  leave: "allows",
  fact: "states",
  condition: "when",
  exception: "exception",
  reason: "reason",
  remark: "remark",
  unread: "not read",
};

/** On one line, without emphasis. A span may start or end inside a pair of asterisks. */
export function wordsAt(source: string, start: number, end: number): string {
  const text = source.slice(start, Math.min(end, start + 2000)).replaceAll("\uFDD0", "…");
  return text
    .replace(/(`[^`]*`)|\*\*/g, "$1")
    .replace(/\s+/g, " ")
    .replace(/^[ ,:]+|[ ,]+$/g, "");
}

function lineOf(source: string, { role, start, end, verb, doubt, isChoice }: RulePart): ReadingLine {
  const whole = wordsAt(source, start, end);
  const text = verb
    ? [wordsAt(source, verb.start, verb.end), wordsAt(source, verb.end, end)].filter(Boolean).join(" · ")
    : whole;
  // The words of `do nothing` hold the denial themselves.
  const own = role === "ban" && !verb ? "as a ban" : LABELS[role];
  const label = isChoice ? (role === "ban" ? "together with" : "or else") : own;
  return {
    label,
    text: role === "condition" ? text.replace(/^(?:if|when(?:ever)?) /i, "") : text,
    ...(doubt && { doubt }),
  };
}

export function readingOf(source: string, form: RuleForm): ReadingLine[] {
  const line = (label: string, { start, end }: Span): ReadingLine => ({ label, text: wordsAt(source, start, end) });
  const whenLine = (condition: Span): ReadingLine => {
    const unread = form.condition.flat().find((test) => isOpaque(test) && test.start === condition.start);
    return unread ? { ...line("when", unread), doubt: UNREAD_CONDITION } : line("when", condition);
  };
  const conditions = scopesAround(form.directive.scope).flatMap(({ kind, head }) => {
    if (!head || (kind !== "when" && kind !== "context")) return [];
    return kind === "when"
      ? whenLine((head as When).condition)
      : head.start < form.directive.start
        ? line("under", textsOf(head).at(-1) ?? head)
        : [];
  });
  const isShown = ({ start }: Span): boolean =>
    form.parts.some((part) => part.start <= start && start < part.end && part.role !== "order" && part.role !== "ban");
  return [
    ...conditions.reverse(),
    ...form.parts.map((part) => lineOf(source, part)),
    ...form.exceptions.filter((exception) => !isShown(exception)).map((exception) => line("exception", exception)),
  ];
}

const HOW: Readonly<Record<RelationKind, readonly [asGeneral: string, asSpecific: string]>> = {
  conflict: ["Contradicts", "Contradicts"],
  forbidden: ["Forbids", "Is forbidden by"],
  duplicate: ["Covers", "Is covered by"],
  overlap: ["Overlaps", "Overlaps"],
};

function relatedRules(form: RuleForm, own: PromptPart, part: PromptPart): RelatedRule[] {
  return part.rules.forms.flatMap((other) => {
    const relation =
      other === form ? undefined : relationsBetween(form, other).find((found) => isInForce(found, [own, part]));
    if (!relation) return [];
    const { kind, isMutual, general, reasons } = relation;
    return {
      how: kind === "duplicate" && isMutual ? "Says the same as" : HOW[kind][general === form ? 0 : 1],
      words: quoteSpan(part.text.content.text, other.directive),
      location: locate(part.text, other.directive),
      reasons: [...new Set(reasons)],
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
  const beside = holder ? audienceOf(project, holder).parts : [];
  const others = new Map(beside.filter(({ owner }) => owner !== body).map((part) => [part.rules, part]));
  return {
    start: when?.start ?? directive.start,
    end: directive.text.end,
    understanding: form.understanding,
    reading: readingOf(reader.source, form),
    related: [own, ...fragments, ...others.values()]
      .flatMap((part) => relatedRules(form, own, part))
      .slice(0, MOST_RELATED),
  };
}
