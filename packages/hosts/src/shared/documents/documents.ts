import {
  findIgnoreComments,
  ignoreOf,
  isInScalar,
  lineFrom,
  locationOf,
  nodeFrom,
  quote,
  relatedTo,
  validate,
  type Details,
  type Located,
  type ReadContext,
  type Schema,
  type SourceFile,
} from "@adl/model";
import {
  HOLE,
  lineEndAt,
  lineStartAt,
  scalarAt,
  type Span,
  type YamlDocument,
  type YamlNode,
  type YamlProblem,
  type YamlScalar,
} from "@adl/parser";
import { checkTruncation } from "./truncation.ts";
import { isSlip } from "./yaml-slips.ts";

/** A scalar without its hold on the parser's data. Where Helm decides it in a way that leaves no hole, it is all hole. */
export function located({ text, start, end, templated }: YamlScalar): Located {
  return { text: templated && !text.includes(HOLE) ? HOLE : text, start, end };
}

export function readDescription(context: ReadContext, parent: YamlNode | undefined): Located | undefined {
  const description = scalarAt(parent, "description");
  if (description) checkTruncation(context, description);
  return description && located(description);
}

/** A missing one is empty, and stands at `fallback`. */
export function readSkillDescription(
  context: ReadContext,
  parent: YamlNode | undefined,
  { start, end }: Span,
): Located {
  return readDescription(context, parent) ?? { text: "", start, end };
}

export function integerOf(node: YamlScalar | undefined): number | undefined {
  return node?.type === "integer" ? Number(node.value) : undefined;
}

/** Reports what is wrong with a document as YAML and against its schema. */
export function checkDocument(context: ReadContext, document: YamlDocument, schema: Schema | undefined): void {
  context.syntax?.documents.push({ ...document, schema });
  for (const problem of document.problems) reportYamlProblem(context, problem);
  if (!document.root || !schema) return;
  for (const problem of validate(document.root, schema)) {
    const help = noBreakSpaceHelp(context.file, problem) ?? problem.help;
    if (problem.kind === "invalid") context.report("invalid-field", problem, problem.message, { ...problem, help });
    else context.report("unknown-field", problem, `${problem.message}, so it is dropped or refused`, problem);
  }
}

const NO_BREAK_SPACE = /^[ \t]*(?:[\w./-]+:|-)?\u00a0/m;
const NEARBY = 200;

/** Text pasted from a web page may have one where YAML needs a space, on the line of the problem or just above. */
function noBreakSpaceHelp({ text }: SourceFile, { start }: Span): string | undefined {
  const near = text.slice(Math.max(0, start - NEARBY), start + NEARBY);
  const at = Math.min(start, NEARBY);
  const lines = near.slice(lineStartAt(near, lineStartAt(near, at) - 1), lineEndAt(near, at));
  return NO_BREAK_SPACE.test(lines) ? "a no-break space (U+00A0) stands where YAML needs a space" : undefined;
}

function reportYamlProblem(context: ReadContext, problem: YamlProblem): void {
  const { kind, message } = problem;
  if (kind === "limit") context.report("unreadable-file", problem, message);
  else if (kind === "unread") {
    context.report("unread-text", problem, `${message}, so it is not checked`, {
      help: "check the rendered chart: adl check -f values.yaml",
    });
  } else {
    const { fact, ...details } = explainYamlProblem(context.file, problem);
    const consequence = problem.first ? ", so one value is lost or the document is refused" : "";
    context.report("invalid-yaml", problem, fact + consequence, details);
  }
}

/** What is wrong, in the author's terms where they are known. */
export function explainYamlProblem(file: SourceFile, problem: YamlProblem): Details & { readonly fact: string } {
  const { message, first } = problem;
  if (isSlip(problem))
    return { fact: message, help: noBreakSpaceHelp(file, problem) ?? problem.help, fix: problem.fix };
  if (first) {
    const related = relatedTo(locationOf(file, first), "first here");
    return { fact: `the key ${quote(message)} stands twice`, help: "remove or merge one of them", related };
  }
  if (!message.startsWith("bad indentation"))
    return { fact: `this is not valid YAML: ${message}`, help: noBreakSpaceHelp(file, problem) };
  return file.text[problem.start] === ":"
    ? {
        fact: "this is not valid YAML: a second colon starts a key here",
        help: 'a value that holds ": " must be in quotes',
      }
    : {
        fact: "this is not valid YAML: it belongs to no key above it",
        help: noBreakSpaceHelp(file, problem) ?? "line it up with its neighbours, or put the whole value in quotes",
      };
}

/** An ignore comment covers the key below it, or the document if it stands above the first key. */
export function honourYamlIgnores(
  context: ReadContext,
  region: Span,
  documents: readonly YamlDocument[],
  coversDocument: boolean,
): void {
  const { text } = context.file;
  let index = 0;
  for (const comment of findIgnoreComments(text, region)) {
    while ((documents[index]?.end ?? Infinity) <= comment.start) index++;
    if (isInScalar(documents[index]?.root, comment.start)) continue;
    const ignore = ignoreOf(comment, text, (first) => {
      const document = documents.slice(index, index + 2).find(({ end }) => end > first);
      const line = lineFrom(text, first);
      if (coversDocument && document && first <= (document.root?.start ?? document.end)) return document;
      return nodeFrom(document?.root, line) ?? line;
    });
    context.ignores.push(ignore);
  }
}

export function checkZeroOrder(context: ReadContext, fields: YamlNode | undefined): void {
  const order = scalarAt(fields, "order");
  if (order?.value !== 0) return;
  context.report("ignored-field", order, "the operator may drop an order of 0, which then becomes 100", {
    help: "use 1 or -1",
  });
}
