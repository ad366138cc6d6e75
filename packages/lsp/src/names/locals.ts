import { bodiesOf } from "@adl/compiler";
import { includers, type Body, type Location } from "@adl/model";
import { isEmpty, lastAtOrBefore, sliceOf, toFileSpan, walk, type Constant, type Define, type Span } from "@adl/parser";
import { blockAt, documentOf, extentOf, isScenario, resourcesOf, type Block, type Document } from "../document.ts";

/** A constant, component or other name that a block defines. */
export interface Local {
  readonly name: string;
  readonly node: Define | Constant;
  readonly block: Block;
}

/** A word, with the hyphens that a name may hold. */
export const WORD = /[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*/gu;

export function locationIn({ context, content }: Block, span: Span): Location {
  return { file: context.file, ...toFileSpan(content, span) };
}

export function localsOf(block: Block): Local[] {
  const locals: Local[] = [];
  walk(block.tree.statements, (node) => {
    if ((node.kind === "define" || node.kind === "constant") && !isEmpty(node.name))
      locals.push({ name: sliceOf(block.text, node.name), node, block });
  });
  return locals;
}

/** A summary's body with its tree. */
export function blockOf(document: Document, body: Body): Block[] {
  const { path } = body.file;
  const holder = path === document.file.path ? document : documentOf(document.loaded, path);
  const block = holder && blockAt(holder.syntax, extentOf(body).start);
  return block ? [block] : [];
}

/** The block's own names, then those of the files that it includes. */
export function visibleLocals(document: Document, block: Block): Local[] {
  const included = isScenario(block) ? [] : bodiesOf(document.project.view, block.summary);
  const others = included.filter(({ file }) => file.path !== document.file.path);
  return [block, ...others.flatMap((body) => blockOf(document, body))].flatMap(localsOf);
}

export function bodiesIncluding({ project }: Document, path: string): Body[] {
  return project.view.lookup(includers, path).map(({ body }) => body);
}

/** The blocks that see a local: its own, and those that include its file and do not define the name themselves. */
export function blocksSeeing(document: Document, { block, name }: Local): Block[] {
  const blocks = new Map([[block.context.file.path, block]]);
  for (const path of blocks.keys()) {
    for (const other of bodiesIncluding(document, path).flatMap((body) => blockOf(document, body))) {
      const otherPath = other.context.file.path;
      if (!blocks.has(otherPath) && !localsOf(other).some((own) => own.name === name)) blocks.set(otherPath, other);
    }
  }
  return [...blocks.values()];
}

/** Prose is legal anywhere, so `triage` in a sentence is only a word. `triage-pods` and `LIMIT` are names. */
export function isDistinctive(name: string): boolean {
  return /[-_\d]|.\p{Lu}/u.test(name);
}

/** The words of a block that stand for one of the names, definitions included. */
export function usesIn(block: Block, names: ReadonlySet<string>): Span[] {
  const definitions = new Set(localsOf(block).map(({ node }) => node.name.start));
  const isOpaque = opaqueTest(block);
  const uses: Span[] = [];
  for (const { 0: word, index } of block.text.matchAll(WORD)) {
    if (names.has(word) && (definitions.has(index) || (isDistinctive(word) && !isOpaque(index))))
      uses.push({ start: index, end: index + word.length });
  }
  return uses;
}

/** Nothing in a code fence is a name, and the runner substitutes nothing in a quoted term. */
function opaqueTest(block: Block): (offset: number) => boolean {
  const spans: Span[] = [];
  if (isScenario(block)) {
    for (const { 0: term, index } of block.text.matchAll(/"[^"\n]*"/g))
      spans.push({ start: index, end: index + term.length });
  } else {
    walk(block.tree.statements, (node) => {
      if (node.kind === "fence") spans.push(node);
    });
  }
  const starts = spans.map(({ start }) => start);
  return (offset) => offset < (spans[lastAtOrBefore(starts, offset)]?.end ?? 0);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** The locals of the project's prompts whose DEFINE lines may match a pattern. Only those files are parsed again. */
export function* localsMatching(loaded: Document["loaded"], pattern: string, flags = ""): Generator<Local> {
  const line = new RegExp(`DEFINE[ \\t]+\\w+[ \\t]+${pattern}`, flags);
  let parsed: string | undefined;
  for (const resource of resourcesOf(loaded.project)) {
    const { path } = resource.file;
    if (path === parsed || !("body" in resource) || !line.test(resource.body?.content.text ?? "")) continue;
    parsed = path;
    for (const body of documentOf(loaded, path)?.syntax.bodies ?? []) yield* localsOf(body);
  }
}
