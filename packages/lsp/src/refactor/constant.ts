// Extract a constant: names a number or a quoted text, at the top of the scope that it stands in.

import { isDistinctive, NAME_WORD } from "@adl/checker";
import { locate } from "@adl/model";
import {
  fromFileOffset,
  hasHole,
  lineBreakOf,
  lineEndAt,
  lineStartAt,
  sliceOf,
  statementsAt,
  textsOf,
  touches,
  YamlScalar,
  type Span,
  type Statement,
  type Text,
} from "@adl/parser";
import { marginOf } from "./passage.ts";
import { tryOut, type Ask, type Plan, type Refactoring, type Target } from "./refactoring.ts";

/** With its currency, its percent sign or its unit of time, and not as a part of a name, a version or a date. */
const NUMBER =
  /(?<![\w.,:/$€£-])[$€£]?\d+(?:[.,]\d+)*(?:%|(?:ms|[smhd]|[KMGT]i?B?)\b| (?:(?:milli)?second|min(?:ute)?|hour|day|week|month)s?\b| (?:[KMGT]i?B|kg)\b)?(?![\w/-]|[.:]\d)/g;
const LITERAL_TYPES = new Set(["string", "integer", "number"]);

/** `name` is that of the argument that it is given to. */
function literalAt(source: string, text: Text, offset: number): (Span & { name?: string }) | undefined {
  const inline = text.inlines.find((each) => touches(each, offset));
  if (inline?.kind === "call") {
    const argument = inline.arguments.find(({ value }) => touches(value, offset) && LITERAL_TYPES.has(value.type));
    return argument && { start: argument.value.start, end: argument.value.end, name: argument.name };
  }
  // In code or in a longer quotation, a name is only letters.
  if (inline) return inline.kind === "string" ? inline : undefined;
  return [...sliceOf(source, text).matchAll(NUMBER)]
    .map(({ 0: { length }, index }) => ({ start: text.start + index, end: text.start + index + length }))
    .find((number) => touches(number, offset));
}

function isDeclaration(node: Statement): boolean {
  return (
    node.kind === "constant" || (node.kind === "clause" && ["DESCRIPTION", "REQUIRES"].includes(node.keyword.word))
  );
}

export const extractConstant: Refactoring = {
  title: "Extract a constant",
  kind: "refactor.extract.constant",
  offer(target) {
    const { body, span } = target;
    const offset = fromFileOffset(body.content, span.start);
    const around = statementsAt(body.tree.statements, offset);
    const text = around
      .flatMap((node) => (isDeclaration(node) ? [] : textsOf(node)))
      .findLast((each) => touches(each, offset));
    const literal = text && literalAt(body.text, text, offset);
    const value = literal ? sliceOf(body.text, literal) : "";
    if (!literal || fromFileOffset(body.content, span.end) > literal.end || hasHole(value) || value.includes("\n"))
      return undefined;
    const isBlock = !(body.content instanceof YamlScalar) || body.content.style === "literal";
    const plan = (ask: Ask): Plan => {
      const place = locate(body.summary, literal);
      const words = literal.name?.match(NAME_WORD)?.join("_") ?? (/^["“]/.test(value) ? "text" : "limit");
      const name = ask(
        "The constant's name",
        words.replace(/(?<=[a-z])(?=[A-Z])|-/g, "_").toUpperCase(),
        (answer) =>
          target.document.symbols.localNameProblem(answer, [place]) ??
          (isDistinctive(answer) ? undefined : "The model would read this as an English word. Use capitals."),
      );
      const result = {
        edits: [definition(target, around, `DEFINE CONST ${name} AS ${value}`), { ...place, text: name }],
      };
      tryOut(target, result);
      return result;
    };
    return {
      heading: `Extract ${value} to a constant`,
      obstacle: isBlock ? undefined : "The text must be a block that starts with |.",
      plan,
    };
  },
};

/** After the declarations that open the scope or, if a template may leave that place out, above the rule itself. */
function definition({ body, document }: Target, around: readonly Statement[], line: string): Plan["edits"][number] {
  const { file, summary } = document;
  const depth = around.findLastIndex(({ kind }) => kind === "define");
  const [scope, rule] = [around[depth], around[depth + 1] as Statement];
  const siblings = scope?.body ?? body.tree.statements;
  const first = siblings.findIndex((node) => node === rule || !isDeclaration(node));
  const declared = siblings[first - 1]?.end ?? (scope?.kind === "define" ? scope.headEnd : undefined);
  const lineOf = (offset: number): number => lineStartAt(file.text, body.content.fileStart(offset));
  const top = declared === undefined ? 0 : body.text.indexOf("\n", lineEndAt(body.text, declared)) + 1;
  const isAlwaysThere =
    !summary.helm?.branches.changesWithin(lineOf(top), lineOf(rule.start) + 1) ||
    summary.helm.branches.at(lineOf(top)) === summary.helm.branches.at(lineOf(0));
  const [at, next] = isAlwaysThere ? [top, siblings[first] ?? rule] : [lineStartAt(body.text, rule.start), rule];
  const text = marginOf(file.text.slice(lineOf(next.start))) + line + lineBreakOf(file.text);
  return { file, start: lineOf(at), end: lineOf(at), text };
}
