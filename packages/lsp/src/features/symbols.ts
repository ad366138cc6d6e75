import { extentOfText, locationOfLocal } from "@adl/checker";
import { printable, type Resource, type SourceFile } from "@adl/model";
import { isEmpty, sliceOf, toFileSpan, type Constant, type Span, type Statement } from "@adl/parser";
import { appendTo, escapeRegExp } from "@adl/util";
import type { LoadedProject } from "@adl/workspace";
import { SymbolKind, type DocumentSymbol, type SymbolInformation } from "vscode-languageserver/node";
import { blocksOf, isScenario, resourcesOf, type Block, type Document } from "../document.ts";
import { kindNameOf } from "../markup.ts";
import { rangeOf, toLocation, uriOf } from "../positions.ts";

const MOST_WORKSPACE_SYMBOLS = 256;
const NAME_LENGTH = 80;

function symbolKindOf({ kind }: Resource): SymbolKind {
  if (kind === "skill") return SymbolKind.Function;
  if (kind === "module" || kind === "fragment") return SymbolKind.Module;
  if (kind === "crew") return SymbolKind.Package;
  return kind === "agent" ? SymbolKind.Class : SymbolKind.Object;
}

/** The protocol has no kind for a type as such, and other servers give a type alias this one. */
function constantKindOf({ type }: Pick<Constant, "type">): SymbolKind {
  return type === "type" ? SymbolKind.TypeParameter : SymbolKind.Constant;
}

function oneLine(text: string): string {
  const words = printable(text.slice(0, 1000)).trim().replace(/\s+/g, " ");
  return words.length > NAME_LENGTH ? `${words.slice(0, NAME_LENGTH)}…` : words || "…";
}

function symbol(file: SourceFile, whole: Span, name: Span): Pick<DocumentSymbol, "range" | "selectionRange"> {
  // A client rejects the whole outline if one name lies outside its symbol.
  const range = { start: Math.min(whole.start, name.start), end: Math.max(whole.end, name.end) };
  return { range: rangeOf(file, range), selectionRange: rangeOf(file, name) };
}

export function outline({ file, summary, syntax }: Document): DocumentSymbol[] {
  const resources = summary.resources.filter(({ kind }) => kind !== "unknown");
  const blocks = new Map<Resource | undefined, Block[]>();
  let at = 0;
  for (const block of blocksOf(syntax).sort((a, b) => extentOfText(a.content).start - extentOfText(b.content).start)) {
    const { start } = extentOfText(block.content);
    while ((resources[at + 1]?.extent.start ?? Infinity) <= start) at++;
    appendTo(blocks, resources[at], block);
  }
  const inside = (resource: Resource | undefined): DocumentSymbol[] =>
    (blocks.get(resource) ?? []).flatMap((block) => statementSymbols(block, block.tree.statements));
  if (resources.length === 0) return inside(undefined);
  return resources.map((resource) => ({
    name: oneLine(resource.name),
    detail: kindNameOf(resource),
    kind: symbolKindOf(resource),
    ...symbol(file, resource.extent, resource),
    children: inside(resource),
  }));
}

function statementSymbols(block: Block, statements: readonly Statement[]): DocumentSymbol[] {
  const { text, content, context } = block;
  return statements.flatMap((node): DocumentSymbol[] => {
    const named = (name: Span, kind: SymbolKind, detail = ""): DocumentSymbol => ({
      name: oneLine(sliceOf(text, name)),
      detail,
      kind,
      ...symbol(context.file, toFileSpan(content, node), toFileSpan(content, name)),
      children: statementSymbols(block, node.body),
    });
    if (node.kind === "define" && !isEmpty(node.name)) return [named(node.name, SymbolKind.Namespace, node.category)];
    if (node.kind === "constant" && !isEmpty(node.name))
      return [named(node.name, constantKindOf(node), oneLine(sliceOf(text, node.value)))];
    if (node.kind === "when") return [named({ start: node.start, end: node.condition.end }, SymbolKind.Event)];
    if (node.kind === "clause" && node.keyword.word === "ASSERT" && isScenario(block))
      return [named(node, SymbolKind.Boolean)];
    return statementSymbols(block, node.body);
  });
}

/** For a client that takes no tree. */
export function flatten(path: string, symbols: readonly DocumentSymbol[], containerName?: string): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, location: { uri: uriOf(path), range }, containerName },
    ...flatten(path, children, name),
  ]);
}

/** The names that hold the query's characters in order. Resources come before what their bodies define. */
export function workspaceSymbols(projects: readonly LoadedProject[], query: string): SymbolInformation[] {
  const found = new Map<string, SymbolInformation>();
  for (const each of candidates(projects, query.replace(/\s/g, ""))) {
    found.set(JSON.stringify(each), each);
    if (found.size >= MOST_WORKSPACE_SYMBOLS) break;
  }
  return [...found.values()];
}

function* candidates(projects: readonly LoadedProject[], query: string): Generator<SymbolInformation> {
  // Each gap excludes the character after it, so that no name makes the pattern backtrack.
  const pattern = query.replace(
    /./gs,
    (character) => `[^\\s${escapeRegExp(character).replace("-", "\\-")}]*${escapeRegExp(character)}`,
  );
  const matcher = new RegExp(`^${pattern}`, "i");
  const holdsQuery = ({ name }: Resource): number => Number(name.toLowerCase().includes(query.toLowerCase()));
  const resources = projects
    .flatMap(({ project }) => [...resourcesOf(project)].filter(({ file }) => project.checks(file.path)))
    .filter(({ kind, name }) => kind !== "unknown" && matcher.test(name))
    .sort((a, b) => holdsQuery(b) - holdsQuery(a) || a.name.length - b.name.length);
  for (const resource of resources) {
    const [name, containerName] = [oneLine(resource.name), kindNameOf(resource)];
    yield { name, containerName, kind: symbolKindOf(resource), location: toLocation(resource) };
  }
  for (const resource of projects.flatMap(({ project }) => [...resourcesOf(project)])) {
    const text = "body" in resource ? resource.body : undefined;
    for (const definition of text?.definitions ?? []) {
      if (!text || definition.name === "" || !matcher.test(definition.name)) continue;
      const kind = definition.value ? constantKindOf(definition.value) : SymbolKind.Namespace;
      yield { name: oneLine(definition.name), kind, location: toLocation(locationOfLocal({ text, definition })) };
    }
  }
}
