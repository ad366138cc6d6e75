import { extensionOf } from "@adl/model";
import { textsOf, toFileSpan, walk, type Inline, type Span, type Statement } from "@adl/parser";
import { SemanticTokensBuilder, type SemanticTokens } from "vscode-languageserver/node";
import { blocksOf, isScenario, type Block, type Document } from "../document.ts";
import { rangeOf } from "../positions.ts";

const TYPES = [
  "keyword",
  "namespace",
  "variable",
  "function",
  "parameter",
  "string",
  "number",
  "comment",
  "type",
] as const;
const DECLARATION = 1;
const READONLY = 2;

export const LEGEND = { tokenTypes: [...TYPES], tokenModifiers: ["declaration", "readonly"] };

type Mark = (span: Span, type: (typeof TYPES)[number], modifiers?: number) => void;

/** Only for `.adl` files: in YAML, tokens from us would displace those of a YAML server. */
export function semanticTokens(document: Document): SemanticTokens | null {
  const { file, syntax } = document;
  if (extensionOf(file.path) !== ".adl") return null;
  const tokens: (Span & { type: number; modifiers: number })[] = [];
  const mark: Mark = ({ start, end }, type, modifiers = 0) => {
    if (end > start) tokens.push({ start, end, type: TYPES.indexOf(type), modifiers });
  };
  for (const block of blocksOf(syntax))
    markBlock(document, block, (span, type, modifiers) => mark(toFileSpan(block.content, span), type, modifiers));
  for (const use of document.symbols.localUsesIn(file.path)) {
    if (use.role !== "reference" || use.symbol.kind !== "local") continue;
    const { value } = use.symbol.locals[0].definition;
    if (value && value.type !== "type") mark(use, "variable", READONLY);
    else mark(use, value ? "type" : "namespace");
  }
  const builder = new SemanticTokensBuilder();
  let covered = 0;
  // Tokens may neither overlap nor span lines. Of two that start together, the one marked first stays.
  for (const token of tokens.sort((a, b) => a.start - b.start)) {
    const { start, end } = rangeOf(file, token);
    if (token.start < covered || start.line !== end.line) continue;
    builder.push(start.line, start.character, end.character - start.character, token.type, token.modifiers);
    covered = token.end;
  }
  return { data: builder.build().data };
}

function markBlock(document: Document, block: Block, mark: Mark): void {
  const { catalogue } = document.project.environment;
  // Only a scenario has comments. In a prompt the model reads every line.
  for (const comment of isScenario(block) ? block.tree.comments : []) mark(comment, "comment");
  walk(block.tree.statements, (node) => {
    markKeywords(block, node, mark);
    for (const inline of textsOf(node).flatMap(({ inlines }) => inlines)) {
      if (inline.kind === "name" && catalogue.has(inline.name)) mark(inline, "function");
      else markInline(inline, mark);
    }
  });
}

function markKeywords({ text }: Block, node: Statement, mark: Mark): void {
  if ("keyword" in node) mark(node.keyword, "keyword");
  if (node.kind === "when" && node.separator?.word === "THEN") mark(node.separator, "keyword");
  if (node.kind === "include") mark(node.path, "string");
  if (node.kind === "foreach") mark(node.variable, "variable", DECLARATION);
  if (node.kind !== "define" && node.kind !== "constant") return;
  const category = /\w+/.exec(text.slice(node.keyword.end, node.name.start));
  const start = node.keyword.end + (category?.index ?? 0);
  mark({ start, end: start + (category?.[0].length ?? 0) }, "keyword");
  if (node.kind === "define") mark(node.name, "namespace", DECLARATION);
  else {
    if (node.type === "type") mark(node.name, "type", DECLARATION);
    else mark(node.name, "variable", DECLARATION | READONLY);
    mark(node.separator, "keyword");
    if (node.type === "integer" || node.type === "duration") mark(node.value, "number");
  }
}

function markInline(inline: Inline, mark: Mark): void {
  const nameOf = ({ start, name }: Span & { name: string }): Span => ({ start, end: start + name.length });
  if (inline.kind === "string") mark(inline, "string");
  else if (inline.kind === "placeholder" || inline.kind === "blank") mark(inline, "variable");
  if (inline.kind !== "call") return;
  mark(nameOf(inline), "function");
  for (const argument of inline.arguments) {
    const { value } = argument;
    mark(nameOf(argument), "parameter");
    if (value.type === "string") mark(value, "string");
    else if (value.type === "hole") mark(value, "variable");
    else if (value.type === "integer" || value.type === "number") mark(value, "number");
  }
}
