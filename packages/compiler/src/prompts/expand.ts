import { sourcesByPath, type Body, type Inclusion, type ProjectView } from "@adl/model";
import { LIMITS, lineStartAt, type Span } from "@adl/parser";
import { derivedFrom } from "@adl/util";

export function includedBody(project: ProjectView, { target }: Inclusion): Body | undefined {
  return target === undefined ? undefined : project.lookup(sourcesByPath, target)[0]?.body;
}

/** The size of a body with its includes expanded, found without expanding them. */
export interface Expansion {
  readonly length: number;
  /** Each is indented where the body is included by an indented line. */
  readonly lines: number;
  readonly depth: number;
  /** The first INCLUDE of this body that leads into a cycle, and the file in which the cycle starts. */
  readonly cycle: { readonly through: Inclusion; readonly at: Body } | undefined;
}

export function measureExpansion(project: ProjectView, body: Body): Expansion {
  const measured = new Map<Body, Expansion>();
  const open = new Set<Body>();
  const measure = (current: Body): Expansion => {
    let { length } = current.content.text;
    let lines = lineCountOf(current);
    let depth = 0;
    let cycle: Expansion["cycle"];
    open.add(current);
    for (const through of current.includes) {
      const inner = includedBody(project, through);
      if (!inner) continue;
      if (open.has(inner)) cycle ??= { through, at: inner };
      else if (open.size > LIMITS.nesting) depth = Infinity;
      else {
        const expansion = measured.get(inner) ?? measure(inner);
        length += expansion.length + expansion.lines * marginOf(current, through).length;
        lines += expansion.lines;
        depth = Math.max(depth, expansion.depth + 1);
        if (expansion.cycle) cycle ??= { through, at: expansion.cycle.at };
      }
    }
    open.delete(current);
    measured.set(current, { length, lines, depth, cycle });
    return { length, lines, depth, cycle };
  };
  return measure(body);
}

const lineCountOf = derivedFrom(({ content }: Body): number => content.text.split("\n").length);

function marginOf({ content: { text } }: Body, { start }: Inclusion): string {
  return text.slice(lineStartAt(text, start), start);
}

export function canExpand(project: ProjectView, body: Body): boolean {
  if (body.includes.length === 0) return true;
  const { length, depth, cycle } = measureExpansion(project, body);
  return !cycle && depth <= LIMITS.nesting && length <= LIMITS.expandedLength;
}

/** The body and every body that it includes, each once. */
export function bodiesOf(project: ProjectView, body: Body): Body[] {
  const bodies = new Set([body]);
  for (const { includes } of bodies) {
    for (const inclusion of includes) bodies.add(includedBody(project, inclusion) ?? body);
  }
  return [...bodies];
}

/**
 * A body with what it includes, for a check or a preview. It is an outline if the body is; see `inexactnessOf`. A
 * manifest's is as written. A file's has LF line ends; in a source each INCLUDE is replaced and ignore comments are
 * gone. An INCLUDE that has an error stays as it is, and so do all if there is no project.
 */
export function expandBody(project: ProjectView | undefined, body: Body): string {
  return expand(project && canExpand(project, body) ? project : undefined, body, new Map());
}

function expand(project: ProjectView | undefined, body: Body, done: Map<Body, string>): string {
  if ("style" in body.content) return body.content.text;
  const { text } = spliceFragments(body, (inclusion) => {
    const inner = project && includedBody(project, inclusion);
    return inner && (done.get(inner) ?? expand(project, inner, done));
  });
  let expanded = text.replaceAll("\r\n", "\n");
  if (body.ignoreComments.length > 0) expanded = expanded.replace(/^(?:[ \t]*\n)+/, "");
  done.set(body, expanded);
  return expanded;
}

export interface SplicedBody {
  readonly text: string;
  /** Where in `text` each fragment stands, in order. */
  readonly fragments: readonly (Span & { readonly inclusion: Inclusion })[];
}

/** Drops the ignore comments, and puts a text in place of each INCLUDE, with all its lines at that line's indent. */
export function spliceFragments(body: Body, textOf: (inclusion: Inclusion) => string | undefined): SplicedBody {
  const written = body.content.text;
  const cuts = [
    ...body.ignoreComments.map((span) => ({ span, inclusion: undefined })),
    ...body.includes.map((span) => ({ span, inclusion: span })),
  ].sort((a, b) => a.span.start - b.span.start);
  const fragments: SplicedBody["fragments"][number][] = [];
  let text = "";
  let copied = 0;
  for (const { span, inclusion } of cuts) {
    const inner = inclusion ? textOf(inclusion) : "";
    if (inner === undefined) continue;
    text += written.slice(copied, span.start);
    copied = span.end;
    if (!inclusion) continue;
    const start = text.length;
    const margin = marginOf(body, inclusion);
    // The INCLUDE line keeps its own line end.
    const lines = inner.replace(/\r?\n$/, "");
    text += margin === "" ? lines : lines.replace(/\n(?=[^\r\n])/g, `\n${margin}`);
    fragments.push({ inclusion, start, end: text.length });
  }
  return { text: text + written.slice(copied), fragments };
}
