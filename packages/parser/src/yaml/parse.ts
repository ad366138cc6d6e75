// Parses YAML with js-yaml, as forgivingly as Kubernetes does, and builds nodes with file offsets from its events
// (compose.ts). A Helm template is parsed as its outline, in which each action that prints is a hole.

import { parseEvents, YAMLException, type Event } from "js-yaml";
import { LIMITS } from "../limits.ts";
import type { HelmOutline } from "../template/helm.ts";
import { matchesAt } from "../text/cursor.ts";
import { lineEndAt, lineStartAt } from "../text/lines.ts";
import { DerivedText, FileSlice, toFileSpan, type MappedText } from "../text/mapped.ts";
import { trimSpan, type Span } from "../text/span.ts";
import { Composer, type YamlProblem } from "./compose.ts";
import type { YamlEventCache } from "./event-cache.ts";
import type { YamlNode } from "./nodes.ts";
import { repairOutline, type OutlineRepair } from "./outline-repair.ts";
import { markSplice } from "./splices.ts";

export interface YamlDocument extends Span {
  /** Nothing if the document is empty or broken. */
  readonly root: YamlNode | undefined;
  readonly problems: readonly YamlProblem[];
  /** What was parsed: for a Helm template, its outline. */
  readonly text: string;
}

/** Parses a stretch of a file, such as its front matter, as one document. */
export function parseYamlDocument(file: string, span: Span = { start: 0, end: file.length }): YamlDocument {
  return parseMappedYaml(new FileSlice(file.slice(span.start, span.end), span.start), span);
}

const DOCUMENT_START = /^---(?=\s|$)/my;

function nextDocumentStart(text: string, from: number): number {
  for (let at = text.indexOf("---", from); at >= 0; at = text.indexOf("---", at + 1))
    if (matchesAt(DOCUMENT_START, text, at)) return at;
  return text.length;
}

/** Parses each document that `wanted` accepts on its own, so that a broken one does not hide the next. */
export function* parseYamlStream(
  file: string,
  helm: HelmOutline | undefined,
  wanted: (text: string) => boolean = () => true,
  cache?: YamlEventCache,
): Generator<YamlDocument> {
  const stream = helm?.yaml ?? new FileSlice(file);
  const splices = helm?.splices ?? [];
  let nextSplice = 0;
  for (let start = 0; start < stream.text.length;) {
    const end = nextDocumentStart(stream.text, start + 1);
    const text = stream.text.slice(start, end);
    const firstSplice = nextSplice;
    while ((splices[nextSplice]?.offset ?? Infinity) <= end) nextSplice++;
    if (wanted(text)) {
      const span = toFileSpan(stream, { start, end });
      const document = helm
        ? parseOutline(helm, sliceOfOutline(stream, start, end), span)
        : parseMappedYaml(new FileSlice(text, start), span, cache);
      const { root } = document;
      for (const { offset, indent } of root ? splices.slice(firstSplice, nextSplice) : []) {
        markSplice(file, root as YamlNode, stream.fileEnd(offset), indent);
      }
      yield document;
    }
    start = end;
  }
}

function sliceOfOutline(outline: MappedText, start: number, end: number): MappedText {
  if (start === 0 && end === outline.text.length) return outline;
  const slice = new DerivedText(outline);
  slice.copy(start, end);
  return slice;
}

interface Failure {
  readonly error: YAMLException;
  /** Where the parser stopped once shallow lines were indented. */
  readonly furthest: number;
}

type Parsed = { readonly source: MappedText; readonly events: Event[] } | Failure;

export function parseMappedYaml(written: MappedText, span: Span, cache?: YamlEventCache): YamlDocument {
  return documentOf(written, span, parseAsKubernetesDoes(written, cache), undefined);
}

const UNREAD = "this has no shape as YAML until Helm has rendered it";
const MOST_OUTLINE_REPAIRS = 200;

function parseOutline(helm: HelmOutline, written: MappedText, span: Span): YamlDocument {
  const file = helm.file.text;
  const repairs: OutlineRepair[] = [];
  let outline = written;
  let parsed = parseAsKubernetesDoes(outline);
  let isSpent = false;
  while ("error" in parsed && !isSpent && !isTooDeep(parsed.error)) {
    // A quote that is never closed takes the parser to the end.
    const isInside = parsed.furthest < outline.text.trimEnd().length;
    const position = isInside ? parsed.furthest : positionOf(outline.text, parsed.error);
    const repair = repairOutline(file, outline, position);
    if (!repair || repair.outline.text === outline.text) break;
    repairs.push(repair);
    isSpent = repairs.length >= MOST_OUTLINE_REPAIRS || repairs.length * outline.text.length > REPAIR_BUDGET;
    outline = repair.outline;
    parsed = parseAsKubernetesDoes(outline);
  }
  const document = { ...documentOf(outline, span, parsed, helm), text: written.text };
  const { root, problems } = document;
  const unread = repairs.find((repair) => repair.unread)?.unread;
  if (root) for (const { at } of repairs) markSplice(file, root, at, undefined);
  // Once text is gone, an error that is left may be the repair's own.
  const isDoubtful = "error" in parsed && (isSpent || unread !== undefined);
  const place = unread ?? (isDoubtful ? problems[0] : undefined);
  if (!place) return document;
  const notice: YamlProblem = { start: place.start, end: place.end, kind: "unread", message: UNREAD };
  return { ...document, problems: isDoubtful ? [notice] : [...problems, notice] };
}

function documentOf(
  written: MappedText,
  { start, end }: Span,
  parsed: Parsed,
  helm: HelmOutline | undefined,
): YamlDocument {
  const { text } = written;
  if ("error" in parsed) return { start, end, text, root: undefined, problems: [problemOf(written, parsed.error)] };
  const composer = new Composer(parsed.source, parsed.events, helm);
  const root = composer.compose();
  return { start, end, text, root, problems: composer.problems };
}

function isTooDeep({ reason }: YAMLException): boolean {
  return reason.includes("maxDepth");
}

const REPAIR_BUDGET = 20_000_000;

/**
 * Kubernetes accepts a closing bracket, or the rest of a quoted string, at any indent; YAML 1.2 does not. Such lines are
 * indented and parsed again. If that does not help, the first error stands.
 */
function parseAsKubernetesDoes(written: MappedText, cache?: YamlEventCache): Parsed {
  let firstError: YAMLException | undefined;
  const shallowLines: number[] = [];
  let source = written;
  for (let work = 0; ; work += source.text.length + 10_000) {
    try {
      return { source, events: cache?.get(source.text, eventsOf) ?? eventsOf(source.text) };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      firstError ??= error;
      const padding = shallowLines.length * PADDING.length;
      const failure = { error: firstError, furthest: (error.mark?.position ?? 0) - padding };
      if (error.reason !== "deficient indentation" || !error.mark || work > REPAIR_BUDGET) return failure;
      const line = lineStartAt(source.text, error.mark.position) - padding;
      if (line <= (shallowLines.at(-1) ?? 0)) return failure;
      shallowLines.push(line);
      source = indented(written, shallowLines);
    }
  }
}

function eventsOf(text: string): Event[] {
  return parseEvents(text, { maxDepth: LIMITS.nesting });
}

const PADDING = " ".repeat(40);

function indented(source: MappedText, lineStarts: readonly number[]): MappedText {
  const derived = new DerivedText(source);
  let copied = 0;
  for (const lineStart of lineStarts) {
    derived.copy(copied, lineStart);
    derived.substitute(PADDING, lineStart, lineStart);
    copied = lineStart;
  }
  derived.copy(copied, source.text.length);
  return derived;
}

function positionOf(text: string, error: YAMLException): number {
  return Math.max(0, Math.min(error.mark?.position ?? 0, text.trimEnd().length - 1));
}

function problemOf(source: MappedText, error: YAMLException): YamlProblem {
  const { text } = source;
  let position = positionOf(text, error);
  let message = error.reason;
  if (message === "deficient indentation") {
    position = text.slice(0, position).trimEnd().length - 1;
    message = "a quote or bracket is not closed";
  }
  position = Math.max(0, position);
  const span = toFileSpan(source, trimSpan(text, position, lineEndAt(text, position)));
  if (!isTooDeep(error)) return { ...span, kind: "syntax", message };
  return { ...span, kind: "limit", message: `YAML is nested more than ${LIMITS.nesting} deep` };
}
