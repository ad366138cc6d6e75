import { SCENARIO_CONSTANTS, starterNameProblem } from "@adl/hosts";
import { appendTo, fileNameOf, folderOf, quote, shareNamespace, type Location, type Resource } from "@adl/model";
import { hasHole, lineBreakOf, sliceOf } from "@adl/parser";
import { nodeFileSystem } from "@adl/workspace";
import {
  LSPErrorCodes,
  ResponseError,
  type Range,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import { isScenario, resourcesOf, type Document } from "../document.ts";
import { kindNameOf } from "../markup.ts";
import { blocksSeeing, bodiesIncluding, localsOf, WORD, type Local } from "../names/locals.ts";
import { definitionsOf, isWrittenAt, usesOf } from "../names/occurrences.ts";
import { referenceAt, type Meaning } from "../names/resolve.ts";
import { rangeOf, toTextEdit, uriOf } from "../positions.ts";

const RENAMABLE_KINDS: ReadonlySet<Resource["kind"]> = new Set(["skill", "module", "agent", "crew"]);

function refuse(reason: string): never {
  throw new ResponseError(LSPErrorCodes.RequestFailed, reason);
}

function renamableName(meaning: Meaning): string {
  if (meaning.kind === "tool") refuse("A tool is named by its server.");
  if (meaning.kind === "file") refuse("Rename the file itself, and then this path.");
  if (meaning.kind === "local") {
    const { name, block } = meaning.local;
    if (isScenario(block) && SCENARIO_CONSTANTS.includes(name))
      refuse(`The fitness runner looks for the name ${name}.`);
    return name;
  }
  const [resource] = meaning.resources;
  if (hasHole(resource.name)) refuse("Helm decides this name.");
  if (!RENAMABLE_KINDS.has(resource.kind)) refuse(`The uses of this ${kindNameOf(resource)} cannot all be found.`);
  return resource.name;
}

export function prepareRename(document: Document, offset: number): { range: Range; placeholder: string } | null {
  const reference = referenceAt(document, offset);
  if (!reference) return null;
  return { range: rangeOf(document.file, reference.span), placeholder: renamableName(reference.meaning) };
}

/** With `movesFiles`, the client can rename a file or folder as part of an edit. */
export function rename(document: Document, offset: number, name: string, movesFiles: boolean): WorkspaceEdit | null {
  const meaning = referenceAt(document, offset)?.meaning;
  if (!meaning) return null;
  const old = renamableName(meaning);
  if (name === old) return { changes: {} };
  if (meaning.kind === "local") checkLocalName(document, meaning.local, name);
  if (meaning.kind === "resource") checkResourceName(document, meaning.resources[0], name);

  const changes = new Map<string, TextEdit[]>();
  const change = ({ file, start, end }: Location, text: string): void =>
    appendTo(changes, uriOf(file.path), toTextEdit(file, { start, end, text }));
  const moves: Move[] = [];
  for (const definition of definitionsOf(document, meaning)) {
    const move = movesFiles ? moveFor(document, definition, old, name) : undefined;
    if (move) moves.push(move);
    if (isWrittenAt(definition, old)) change(definition, name);
    else if (!move) change(...nameField(definition, name));
  }
  for (const use of usesOf(document, meaning)) {
    if (!isWrittenAt(use, old)) refuse(`${fileNameOf(use.file.path)} gets this name from elsewhere; change it there.`);
    change(use, name);
  }
  if (moves.length === 0) return { changes: Object.fromEntries(changes) };
  return {
    documentChanges: [
      ...[...changes].map(([uri, edits]) => ({ textDocument: { uri, version: null }, edits })),
      ...moves.map(({ from, to }) => ({ kind: "rename" as const, oldUri: uriOf(from), newUri: uriOf(to) })),
    ],
  };
}

function checkLocalName(document: Document, local: Local, name: string): void {
  if (name.match(WORD)?.[0] !== name) refuse("A name is letters, digits, underscores and single hyphens.");
  const neighbours = blocksSeeing(document, local).flatMap(localsOf);
  if (neighbours.some((other) => other.name === name)) refuse(`${quote(name)} is already defined.`);
}

function checkResourceName({ project }: Document, resource: Resource, name: string): void {
  const problem = starterNameProblem(name);
  if (problem !== undefined) refuse(problem);
  for (const other of resourcesOf(project)) {
    if (other.kind === resource.kind && other.name === name && shareNamespace(other, resource))
      refuse(`The ${kindNameOf(other)} ${quote(name)} already exists, in ${fileNameOf(other.file.path)}.`);
  }
}

interface Move {
  readonly from: string;
  readonly to: string;
}

/** A source is named after its file unless it has a `name`, and a SKILL.md must be named as its folder is. */
function moveFor(document: Document, definition: Location, old: string, name: string): Move | undefined {
  const { path } = definition.file;
  const folder = folderOf(path);
  let move: Move | undefined;
  if ("format" in definition && definition.format === "skill-md" && fileNameOf(folder) === old)
    move = { from: folder, to: `${folderOf(folder)}/${name}` };
  else if (path.endsWith(".adl") && !isWrittenAt(definition, old) && bodiesIncluding(document, path).length === 0)
    move = { from: path, to: `${folder}/${name}.adl` };
  if (move && nodeFileSystem.stat(move.to)) refuse(`${fileNameOf(move.to)} already exists.`);
  return move;
}

function nameField(definition: Location, name: string): [Location, string] {
  const { file } = definition;
  if (sliceOf(file.text, definition) !== "---") refuse("This name is not written out, so it cannot be replaced.");
  const lineEnd = lineBreakOf(file.text);
  return [{ file, start: definition.end, end: definition.end }, `${lineEnd}name: ${name}`];
}
