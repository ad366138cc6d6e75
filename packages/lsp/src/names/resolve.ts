import { defineIndex, resolveName, shareNamespace, type Location, type Resource, type ResourceKind } from "@adl/model";
import { fromFileOffset, lineEndAt, lineStartAt, toFileSpan, type Span } from "@adl/parser";
import { blockAt, fieldNameOf, isScenario, resourceAt, yamlStepsTo, type Block, type Document } from "../document.ts";
import { touches } from "../positions.ts";
import { escapeRegExp, isDistinctive, localsMatching, locationIn, visibleLocals, WORD, type Local } from "./locals.ts";

/** What a name means. Several resources are duplicates, or stand in different branches of a template. */
export type Meaning =
  | { readonly kind: "resource"; readonly resources: readonly [Resource, ...Resource[]] }
  | { readonly kind: "local"; readonly local: Local }
  | { readonly kind: "tool"; readonly name: string }
  | { readonly kind: "file"; readonly path: string };

/** A name in a file, as file offsets. */
export interface Reference {
  readonly span: Span;
  readonly meaning: Meaning;
}

/** The fields whose values name another resource. */
export const REFERENCE_FIELDS: ReadonlyMap<string, ResourceKind> = new Map([
  ["promptRefs", "module"],
  ["crewRef", "crew"],
  ["crew", "crew"],
  ["kubemoot.ai/crew", "crew"],
  ["configMapRef", "config-map"],
]);

export const TOOL_FIELDS: ReadonlySet<string> = new Set([
  "enabledTools",
  "disabledTools",
  "toolNames",
  "requireApproval",
]);

const mentionable = defineIndex(["skill", "agent", "module"], ({ name }) => [name]);

export function referenceAt(document: Document, offset: number): Reference | undefined {
  const block = blockAt(document.syntax, offset);
  return block ? referenceInBlock(document, block, offset) : referenceInYaml(document, offset);
}

function ofResources([first, ...others]: readonly Resource[]): Meaning | undefined {
  return first && { kind: "resource", resources: [first, ...others] };
}

function referenceInYaml({ project, summary, syntax }: Document, offset: number): Reference | undefined {
  const steps = yamlStepsTo(syntax, offset);
  const span = steps.at(-1)?.value;
  const holder = resourceAt(summary, offset);
  // A source that its file names is defined at its opening ---.
  if (holder?.format === "source" && holder.start === 0 && holder.end > 0 && touches(holder, offset))
    return { span: holder, meaning: { kind: "resource", resources: [holder] } };
  if (span?.kind !== "scalar" || !touches(span, offset) || !holder) return undefined;
  const field = fieldNameOf(steps) ?? "";
  const kind = REFERENCE_FIELDS.get(field);
  let meaning: Meaning | undefined;
  if (holder.start === span.start && holder.kind !== "unknown") meaning = ofResources([holder]);
  else if (kind) meaning = ofResources(resolveName(project.view, kind, span.text, holder));
  else if (TOOL_FIELDS.has(field)) meaning = { kind: "tool", name: span.text };
  return meaning && { span, meaning };
}

export function wordAt(text: string, offset: number): (Span & { readonly text: string }) | undefined {
  const from = Math.max(lineStartAt(text, offset), offset - 256);
  for (const { 0: word, index } of text.slice(from, Math.min(lineEndAt(text, offset), offset + 256)).matchAll(WORD)) {
    const span = { start: from + index, end: from + index + word.length, text: word };
    if (touches(span, offset)) return span;
  }
  return undefined;
}

function referenceInBlock(document: Document, block: Block, fileOffset: number): Reference | undefined {
  const offset = fromFileOffset(block.content, fileOffset);
  const inclusion = isScenario(block)
    ? undefined
    : block.summary.includes.find((each) => touches(each.pathSpan, offset));
  if (inclusion?.target !== undefined)
    return { span: toFileSpan(block.content, inclusion.pathSpan), meaning: { kind: "file", path: inclusion.target } };
  const word = wordAt(block.text, offset);
  if (!word) return undefined;
  const span = toFileSpan(block.content, word);
  const locals = visibleLocals(document, block).filter(({ name }) => name === word.text);
  const local =
    locals.find((each) => each.block === block && each.node.name.start === word.start) ??
    (isDistinctive(word.text) ? locals[0] : undefined);
  if (local) return { span, meaning: { kind: "local", local } };
  if (isScenario(block)) return undefined;
  const isCalled = block.symbols.calls.some(({ start }) => start === word.start);
  if (document.project.environment.catalogue.has(word.text) && (isCalled || isDistinctive(word.text)))
    return { span, meaning: { kind: "tool", name: word.text } };
  const holder = resourceAt(document.summary, fileOffset);
  const meaning = holder && word.text.includes("-") ? meaningOfMention(document, word.text, holder) : undefined;
  return meaning && { span, meaning };
}

/**
 * What a hyphenated name means in a prompt that does not define it. A model never sees the name of a module, so a
 * component comes before one; it does see those of skills and agents.
 */
export function meaningOfMention(document: Document, name: string, holder: Resource): Meaning | undefined {
  const named = document.project.view.lookup(mentionable, name).filter((each) => shareNamespace(each, holder));
  const visible = ofResources(named.filter(({ kind }) => kind !== "module"));
  if (visible) return visible;
  for (const local of localsMatching(document.loaded, `${escapeRegExp(name)}(?![\\w-])`)) {
    if (local.name === name && local.node.kind === "define") return { kind: "local", local };
  }
  return ofResources(named);
}

export function definitionOfLocal({ block, node }: Local): Location {
  return locationIn(block, node.name);
}
