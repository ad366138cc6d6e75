import { parseEvents, YAMLException, type Event } from "js-yaml";
import { LIMITS } from "../limits.ts";
import type { HelmOutline } from "../template/helm.ts";
import { matchesAt } from "../text/cursor.ts";
import { lineEndAt, lineStartAt } from "../text/lines.ts";
import { DerivedText, FileSlice, toFileSpan, type MappedText } from "../text/mapped.ts";
import { trimSpan, type Span } from "../text/span.ts";
import { Composer, type YamlProblem } from "./compose.ts";
import type { YamlNode } from "./nodes.ts";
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
  return parseDocument(new FileSlice(file.slice(span.start, span.end), span.start), span, undefined);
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
      const source = helm ? sliceOfOutline(stream, start, end) : new FileSlice(text, start);
      const document = parseDocument(source, toFileSpan(stream, { start, end }), helm);
      const { root } = document;
      for (const { offset, indent } of root ? splices.slice(firstSplice, nextSplice) : []) {
        markSplice(file, root as YamlNode, stream.fileEnd(offset), indent);
      }
      yield helm && !root ? withoutDoubtfulProblems(file, document) : document;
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

/** An error on or just under an action may come from reading the template unrendered, so it is not reported. */
function withoutDoubtfulProblems(file: string, document: YamlDocument): YamlDocument {
  const problems = document.problems.filter(({ kind, start }) => {
    const lineStart = lineStartAt(file, start);
    // `key: Use when: x` is wrong whatever any action prints.
    if (file[start] === ":" && /^[ -]*[\w./-]+: [^{]*$/.test(file.slice(lineStart, start))) return true;
    const above = file.slice(lineStartAt(file, lineStart - 1), lineStart);
    return (
      kind !== "syntax" || !(/^\s*\{\{/.test(above) || file.slice(lineStart, lineEndAt(file, start)).includes("{{"))
    );
  });
  return { ...document, problems };
}

function parseDocument(written: MappedText, { start, end }: Span, helm: HelmOutline | undefined): YamlDocument {
  const { text } = written;
  const parsed = parseAsKubernetesDoes(written);
  if (parsed instanceof YAMLException)
    return { start, end, text, root: undefined, problems: [problemOf(written, parsed)] };
  const composer = new Composer(parsed.source, parsed.events, helm);
  const root = composer.compose();
  return { start, end, text, root, problems: composer.problems };
}

const REPAIR_BUDGET = 20_000_000;

/**
 * Kubernetes accepts a closing bracket, or the rest of a quoted string, at any indent; YAML 1.2 does not. Such lines are
 * indented and parsed again. If that does not help, the first error stands.
 */
function parseAsKubernetesDoes(written: MappedText): { source: MappedText; events: Event[] } | YAMLException {
  let firstError: YAMLException | undefined;
  const shallowLines: number[] = [];
  let source = written;
  for (let work = 0; ; work += source.text.length + 10_000) {
    try {
      return { source, events: parseEvents(source.text, { maxDepth: LIMITS.nesting }) };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      firstError ??= error;
      if (error.reason !== "deficient indentation" || !error.mark || work > REPAIR_BUDGET) return firstError;
      const line = lineStartAt(source.text, error.mark.position) - shallowLines.length * PADDING.length;
      if (line <= (shallowLines.at(-1) ?? 0)) return firstError;
      shallowLines.push(line);
      source = indented(written, shallowLines);
    }
  }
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

function problemOf(source: MappedText, error: YAMLException): YamlProblem {
  const { text } = source;
  let position = Math.min(error.mark?.position ?? 0, text.trimEnd().length - 1);
  let message = error.reason;
  if (message === "deficient indentation") {
    position = text.slice(0, position).trimEnd().length - 1;
    message = "a quote or bracket is not closed";
  }
  position = Math.max(0, position);
  const span = toFileSpan(source, trimSpan(text, position, lineEndAt(text, position)));
  if (!message.includes("maxDepth")) return { ...span, kind: "syntax", message };
  return { ...span, kind: "limit", message: `YAML is nested more than ${LIMITS.nesting} deep` };
}
