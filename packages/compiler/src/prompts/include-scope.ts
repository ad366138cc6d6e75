// An INCLUDE is replaced by text, so a fragment could leave the scope of its line, or take in the lines after it. This
// parses the result to see whether it does.

import type { Body, Inclusion, ProjectView } from "@adl/model";
import { countLeading, lineEndAt, lineStartAt, parseAdl, walk, type Span, type Statement } from "@adl/parser";
import { includedBody, spliceFragments, type SplicedBody } from "./expand.ts";

export interface ScopeBreak {
  readonly inclusion: Inclusion;
  readonly message: string;
  readonly help: string;
}

const CAPTURES: Partial<Record<Statement["kind"], Omit<ScopeBreak, "inclusion">>> = {
  define: {
    message: "this fragment ends inside a DEFINE, which would take in the lines after the INCLUDE",
    help: "move those lines above the INCLUDE, or start them with a DEFINE of their own",
  },
  when: {
    message: "this fragment ends in a WHEN, whose condition would cover the line after the INCLUDE",
    help: "finish the WHEN in the fragment, and leave a blank line after the INCLUDE",
  },
  foreach: {
    message: "this fragment ends in a FOREACH, which would take in the line after the INCLUDE",
    help: "close it with END in the fragment",
  },
  fence: {
    message: "this fragment ends inside a block of code, which would take in the lines after the INCLUDE",
    help: "close the block in the fragment",
  },
};

const ESCAPE = {
  message: "this fragment has a DEFINE, which would take its rules out from under the line above the INCLUDE",
  help: "remove the DEFINE from the fragment, or include it at the top level",
};

/** Those of a body's own INCLUDEs that would change what a rule stands under. The body must pass `canExpand`. */
export function scopeBreaksOf(project: ProjectView, body: Body): ScopeBreak[] {
  if (body.includes.length === 0) return [];
  const { text, fragments } = withEndings(project, body);
  const { statements } = parseAdl(text);
  const nested = nestedIncludesOf(body);
  const defines: Statement[] = [];
  walk(statements, (node) => node.kind === "define" && defines.push(node));
  return fragments.flatMap(({ inclusion, start, end }) => {
    const hasDefine = (defines[countLeading(defines, (node) => node.start < start)]?.start ?? end) < end;
    const fault = hasDefine && nested.has(inclusion.start) ? ESCAPE : captureIn(statements, { start, end });
    return fault ? [{ inclusion, ...fault }] : [];
  });
}

/** The offsets of the INCLUDEs that stand under a rule, a list item or a line of prose. */
function nestedIncludesOf({ content }: Body): Set<number> {
  const nested = new Set<number>();
  walk(parseAdl(content.text).statements, (node, parent) => {
    if (node.kind === "include" && parent && parent.kind !== "define") nested.add(node.start);
  });
  return nested;
}

/** Follows the statements that start in a fragment and run on past its end. */
function captureIn(statements: readonly Statement[], fragment: Span): (typeof CAPTURES)["define"] {
  const node = statements[countLeading(statements, ({ start }) => start < fragment.end) - 1];
  if (!node || node.end <= fragment.end) return undefined;
  // A DEFINE may open a scope for the DEFINEs that follow.
  const takesLines =
    node.kind !== "define" || node.body.some(({ kind, end }) => kind !== "define" && end > fragment.end);
  return (
    (node.start >= fragment.start && takesLines ? CAPTURES[node.kind] : undefined) ?? captureIn(node.body, fragment)
  );
}

function withEndings(project: ProjectView, body: Body): SplicedBody {
  return spliceFragments(body, (inclusion) => {
    const inner = includedBody(project, inclusion);
    return inner && project.memo(`ending:${inner.file.path}`, () => endingOf(withEndings(project, inner).text));
  });
}

/** What is still open where a text ends: its last DEFINEs and statement. Parsing only that keeps the work linear. */
function endingOf(text: string): string {
  let ending = "";
  let last = parseAdl(text).statements.at(-1);
  for (; last?.kind === "define" && last.body.length > 0; last = last.body.at(-1))
    ending += `${text.slice(lineStartAt(text, last.start), lineEndAt(text, last.start))}\n`;
  return ending + text.slice(last ? lineStartAt(text, last.start) : 0);
}
