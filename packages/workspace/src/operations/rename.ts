// Plans the renaming of a name, and the edits that keep a project whole when its files are moved. It writes nothing.

import { placeKey, resourcesNamed, resourceSymbol, SymbolTable, type Project } from "@adl/checker";
import { starterNameProblem } from "@adl/hosts";
import {
  copies,
  fileNameOf,
  folderOf,
  isWithin,
  locate,
  packageAround,
  quote,
  type Location,
  type NameSymbol,
  type NameUse,
  type Resource,
} from "@adl/model";
import { hasHole, lineBreakOf, parseYamlDocument, sliceOf, toData, type YamlNode } from "@adl/parser";
import { UsageError } from "../files/errors.ts";
import { relativePath } from "../files/paths.ts";

export interface Replacement extends Location {
  readonly text: string;
}

export interface Move {
  readonly from: string;
  readonly to: string;
}

export interface RenamePlan {
  /** The definitions and every reference. They are made before the moves. */
  readonly edits: readonly Replacement[];
  /** The same letters elsewhere, which only the user can judge. */
  readonly mentions: readonly Replacement[];
  readonly moves: readonly Move[];
}

const RENAMABLE_KINDS: ReadonlySet<Resource["kind"]> = new Set(["skill", "module", "agent", "crew"]);

function refuse(reason: string): never {
  throw new UsageError(reason);
}

/** Throws if a symbol cannot have another name. */
export function requireRenamable(table: SymbolTable, symbol: NameSymbol): void {
  if (symbol.kind === "tool") refuse("A tool is named by its server.");
  if (symbol.kind === "file") refuse("Rename the file itself: each INCLUDE of it then follows.");
  if ("subject" in symbol && symbol.tool !== undefined) refuse(`The schema of ${symbol.tool} gives this name.`);
  if (symbol.kind === "subject" && symbol.origin === "constant")
    refuse("This name must match that of its list. Declare the list with AS ONE OF, and then rename it.");
  const isOfValues =
    symbol.kind === "resource" && symbol.resources.some(({ kind, typeName }) => kind === "module" && !typeName);
  if (hasHole(symbol.name) || isOfValues) refuse("Helm decides this name.");
  if (symbol.kind === "local" && table.hostUseOf(symbol.locals[0]) !== undefined)
    refuse(`The runner looks for the name ${symbol.name}.`);
  if (symbol.kind === "resource" && !RENAMABLE_KINDS.has(symbol.resources[0].kind))
    refuse("Only skills, modules, agents, crews, components and constants can be renamed.");
}

/** `at` is where the user asked, and is renamed even if it is only a mention. */
export function planRename(
  project: Project,
  table: SymbolTable,
  at: NameUse,
  name: string,
  movesFiles: boolean,
): RenamePlan {
  requireRenamable(table, at.symbol);
  if (name === at.symbol.name) return { edits: [], mentions: [], moves: [] };
  const { definitions, uses } = entangled(table, at.symbol);
  const { view, environment } = project;
  const inPackage = [...definitions, ...uses.filter(({ role }) => role === "reference")].find(({ file }) =>
    packageAround(environment.root, file.path),
  );
  if (inPackage)
    refuse(
      `This name is also in ${relativePath(environment.root, inPackage.file.path)}, which is a package's to change.`,
    );
  const key = at.symbol.kind === "resource" ? `${at.symbol.resources[0].kind}/${at.symbol.name}` : undefined;
  const stub = key === undefined ? undefined : view.lookup(copies, key).find(({ copy }) => copy?.form === "stub");
  if (stub)
    refuse(`The manifest in ${fileNameOf(stub.file.path)} deploys this under a name of its own; rename both by hand.`);
  const isMeant = (use: NameUse): boolean =>
    use.role === "mention" ? placeKey(use) === placeKey(at) : use.role !== "paraphrase";
  const references = uses.filter(isMeant);
  const problem =
    at.symbol.kind === "local"
      ? table.localNameProblem(name, [...definitions, ...references])
      : "subject" in at.symbol
        ? table.subjectNameProblem(at.symbol, name)
        : undefined;
  if (problem !== undefined) refuse(problem);
  if (at.symbol.kind === "resource") checkResourceName(project, at.symbol.resources[0], name);

  const edits = references.map((use) => replace(use, name));
  const moves: Move[] = [];
  for (const definition of definitions) {
    const move =
      movesFiles && !("subject" in at.symbol) ? moveFor(project, definition, at.symbol.name, name) : undefined;
    if (move) moves.push(move);
    if (isWrittenAt(definition, at.symbol.name)) edits.push(replace(definition, name));
    else if (!move) edits.push(nameField(definition, name));
  }
  const mentions = uses.filter((use) => !isMeant(use)).map((use) => replace(use, name));
  return { edits: [...edits, ...includeEdits(project, moves)], mentions, moves };
}

/** A text that two prompts share may name two definitions with one word, and then both must change. */
function entangled(table: SymbolTable, first: NameSymbol): { definitions: Location[]; uses: NameUse[] } {
  const definitions = new Map<string, Location>();
  const uses = new Map<string, NameUse>();
  const pending = [first];
  for (const symbol of pending) {
    const fresh = table.definitionsOf(symbol).filter((each) => !definitions.has(placeKey(each)));
    for (const definition of fresh) definitions.set(placeKey(definition), definition);
    for (const use of fresh.length > 0 ? table.usesOf(symbol) : []) {
      if (uses.get(placeKey(use))?.role !== "reference") uses.set(placeKey(use), use);
      if (use.role !== "mention") pending.push(use.symbol);
    }
  }
  return {
    definitions: [...definitions.values()],
    uses: [...uses.values()].filter((use) => !definitions.has(placeKey(use))),
  };
}

function checkResourceName({ view, resources }: Project, resource: Resource, name: string): void {
  const problem = starterNameProblem(name);
  if (problem !== undefined) refuse(problem);
  if (typeof toData(parseYamlDocument(name).root as YamlNode) !== "string")
    refuse(`YAML would not read ${name} as text. Choose another name.`);
  const [other] = resourcesNamed(view, resource.kind, name, resource);
  if (other) refuse(`The ${other.kind} ${quote(name)} already exists, in ${fileNameOf(other.file.path)}.`);
  if (resource.kind !== "crew" || view.environment.config.crew === resource.name) return;
  const member = resources.find(
    ({ crew, file }) => crew?.text === resource.name && !isWrittenAt({ ...crew, file }, crew.text),
  );
  if (member) refuse(`${fileNameOf(member.file.path)} gets this name from elsewhere; change it there.`);
}

function replace({ file, start, end }: Location, text: string): Replacement {
  return { file, start, end, text };
}

/** A name may also come from a file's name, the configuration or a kustomization. */
function isWrittenAt(location: Location, name: string): boolean {
  return sliceOf(location.file.text, location) === name;
}

/** A skill that is a folder must be named as the folder is. Any other source is named after its file, unless it has a `name`. */
function namingPathOf(definition: Location, name: string): string | undefined {
  const { path } = definition.file;
  if (/\/SKILL\.(?:md|adl)$/.test(path)) return fileNameOf(folderOf(path)) === name ? folderOf(path) : undefined;
  return path.endsWith(`/${name}.adl`) && !isWrittenAt(definition, name) ? path : undefined;
}

function moveFor({ environment }: Project, definition: Location, old: string, name: string): Move | undefined {
  const from = namingPathOf(definition, old);
  if (from === undefined) return undefined;
  const to = `${folderOf(from)}/${name}${fileNameOf(from).slice(old.length)}`;
  if (environment.files.realPath(to) !== undefined) refuse(`${fileNameOf(to)} already exists.`);
  return { from, to };
}

function nameField(definition: Location, name: string): Replacement {
  const { file, end } = definition;
  if (!isWrittenAt(definition, "---")) refuse("This name is not written out, so it cannot be replaced.");
  return { file, start: end, end, text: `${lineBreakOf(file.text)}name: ${name}` };
}

function movedPath(moves: readonly Move[], path: string): string {
  const move = moves.find(({ from }) => isWithin(from, path));
  return move ? move.to + path.slice(move.from.length) : path;
}

/** Keeps each INCLUDE right of which one end moves. */
function includeEdits({ resources }: Project, moves: readonly Move[]): Replacement[] {
  return (moves.length > 0 ? resources : []).flatMap((resource) => {
    const body = "body" in resource ? resource.body : undefined;
    const from = resource.file.path;
    return (body?.includes ?? []).flatMap(({ target, pathSpan }) => {
      if (!body || target === undefined) return [];
      const path = relativePath(folderOf(movedPath(moves, from)), movedPath(moves, target));
      return path === relativePath(folderOf(from), target) ? [] : [replace(locate(body, pathSpan), path)];
    });
  });
}

/** What must change before files or folders are moved: each INCLUDE, and the references to what a file's name names. */
export function planMoves(project: Project, moves: readonly Move[]): Omit<RenamePlan, "moves"> {
  const table = new SymbolTable(project);
  const edits = includeEdits(project, moves);
  const mentions: Replacement[] = [];
  for (const resource of project.resources) {
    const from = RENAMABLE_KINDS.has(resource.kind) ? namingPathOf(resource, resource.name) : undefined;
    const symbol = resourceSymbol([resource]);
    if (from === undefined || !symbol) continue;
    const name = fileNameOf(movedPath(moves, from)).replace(/\.adl$/, "");
    if (name === resource.name || starterNameProblem(name) !== undefined) continue;
    if (isWrittenAt(resource, resource.name)) edits.push(replace(resource, name));
    for (const use of table.usesOf(symbol)) (use.role === "mention" ? mentions : edits).push(replace(use, name));
  }
  return { edits, mentions };
}
