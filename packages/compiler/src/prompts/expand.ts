import { sourcesByPath, type Body, type Inclusion, type ProjectView } from "@adl/model";
import { LIMITS } from "@adl/parser";

export function includedBody(project: ProjectView, { target }: Inclusion): Body | undefined {
  return target === undefined ? undefined : project.lookup(sourcesByPath, target)[0]?.body;
}

/** The size of a body with its includes expanded, found without expanding them. */
export interface Expansion {
  readonly length: number;
  readonly depth: number;
  /** The first INCLUDE of this body that leads into a cycle, and the file in which the cycle starts. */
  readonly cycle: { readonly through: Inclusion; readonly at: Body } | undefined;
}

export function measureExpansion(project: ProjectView, body: Body): Expansion {
  const measured = new Map<Body, Expansion>();
  const open = new Set<Body>();
  const measure = (current: Body): Expansion => {
    let { length } = current.content.text;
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
        length += expansion.length;
        depth = Math.max(depth, expansion.depth + 1);
        if (expansion.cycle) cycle ??= { through, at: expansion.cycle.at };
      }
    }
    open.delete(current);
    measured.set(current, { length, depth, cycle });
    return { length, depth, cycle };
  };
  return measure(body);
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
 * The text that a model gets. A manifest's is as written. A file's has LF line ends; in a source each INCLUDE is
 * replaced and ignore comments are gone. An INCLUDE that has an error stays as it is.
 */
export function expandBody(project: ProjectView, body: Body): string {
  return expand(canExpand(project, body) ? project : undefined, body, new Map());
}

function expand(project: ProjectView | undefined, body: Body, done: Map<Body, string>): string {
  const { text } = body.content;
  if ("style" in body.content) return text;
  const cuts = [
    ...body.ignoreComments.map((span) => ({ span, inner: undefined })),
    ...body.includes.flatMap((span) => {
      const inner = project && includedBody(project, span);
      return inner ? [{ span, inner }] : [];
    }),
  ].sort((a, b) => a.span.start - b.span.start);
  let expanded = "";
  let copied = 0;
  for (const { span, inner } of cuts) {
    expanded += text.slice(copied, span.start);
    // The INCLUDE line keeps its own line end.
    if (inner) expanded += (done.get(inner) ?? expand(project, inner, done)).replace(/\n$/, "");
    copied = span.end;
  }
  expanded = (expanded + text.slice(copied)).replaceAll("\r\n", "\n");
  if (body.ignoreComments.length > 0) expanded = expanded.replace(/^(?:[ \t]*\n)+/, "");
  done.set(body, expanded);
  return expanded;
}
