// `adl import`: moves Skills and PromptModules into sources. Each project is planned and proven in memory, and only then
// is anything written.

import { compareLocations, compareText, folderOf, isWithin, printable, quote, type Resource } from "@adl/model";
import { areSameBytes } from "@adl/util";
import { reasonOf, UsageError } from "../../files/errors.ts";
import type { FileSystem } from "../../files/file-system.ts";
import { ancestorsOf, relativePath } from "../../files/paths.ts";
import { decodeSource } from "../../files/read.ts";
import { SourceMap } from "../../files/source-map.ts";
import { vendoredTest } from "../../projects/packages.ts";
import type { Workspace } from "../../projects/workspace.ts";
import { selectFiles } from "../check.ts";
import type { Blocked } from "../inputs.ts";
import { ProjectImport, type ImportOptions } from "./plan.ts";

export interface ImportRequest extends ImportOptions {
  /** Plan and prove, but write nothing. */
  readonly dryRun?: boolean;
}

/** A manifest, where it stood before. All paths in a report start from the working directory. */
interface Imported {
  readonly kind: string;
  readonly name: string;
  readonly file: string;
  readonly line: number;
}

export interface ImportReport {
  /** With `keepsStub`, the manifest stays in the chart for its condition, name or metadata, and includes the text. */
  readonly moved: (Imported & { readonly source: string; readonly keepsStub: boolean })[];
  readonly left: (Imported & { readonly reason: string })[];
  /** The blocks that several texts have word for word, and the fragment that each has become. Only a source can include one. */
  readonly shared: {
    readonly start: string;
    readonly lines: number;
    readonly texts: { readonly name: string; readonly file: string; readonly isSource: boolean }[];
    readonly fragment: string | undefined;
  }[];
  readonly files: { readonly path: string; readonly change: "created" | "changed" | "removed" }[];
  /** What was proven, and what to do next. */
  readonly notes: string[];
}

interface Change {
  readonly path: string;
  readonly before: Uint8Array | undefined;
  readonly after: Uint8Array | undefined;
}

export async function importPaths(
  workspace: Workspace,
  given: readonly string[],
  request: ImportRequest,
): Promise<ImportReport | Blocked> {
  if (given.includes("-"))
    throw new UsageError("import changes files, so it cannot take standard input; save the manifests first");
  const { cwd, fileSystem } = workspace;
  const isVendored = vendoredTest(workspace, given);
  const reading = workspace.with({ keepsDocuments: true, progress: undefined });
  const sourceMap = new SourceMap(cwd);
  const shown = (path: string): string => relativePath(cwd, path);
  const describe = (resource: Resource): Imported => ({
    kind: resource.kind === "unknown" ? (resource.mayBe ?? "") : resource.kind,
    name: printable(resource.name),
    file: shown(resource.file.path),
    line: sourceMap.show(resource.file).rangeOf(resource).line,
  });
  const report: ImportReport = { moved: [], left: [], shared: [], files: [], notes: [] };
  const changes: Change[] = [];
  for (const { loaded, paths } of selectFiles(reading, given)) {
    if (!loaded || paths.length === 0) continue;
    const project = new ProjectImport(reading, loaded, new Set(paths.filter((path) => !isVendored(path))), request);
    const plan = await project.plan();
    if ("errors" in plan) return plan;
    for (const move of plan.moves)
      report.moved.push({ ...describe(move.resource), source: shown(move.path), keepsStub: plan.stubs.has(move) });
    for (const [resource, reason] of [...project.left].sort(([a], [b]) => compareLocations(a, b))) {
      const left = { ...describe(resource), reason: printable(reason) };
      // What is read only in part may be noted twice.
      if (JSON.stringify(left) !== JSON.stringify(report.left.at(-1))) report.left.push(left);
    }
    for (const { text, runs, fragment } of plan.shared) {
      const texts = runs.map(([{ source }]) => ({
        name: printable(source.name),
        file: shown(source.file.path),
        isSource: source.format === "source",
      }));
      report.shared.push({
        start: quote(text.replace(/\n[^]*/, "")),
        lines: text.split("\n").length,
        texts,
        fragment: fragment && shown(fragment),
      });
    }
    report.notes.push(...plan.notes);
    const { folder = loaded.root } = loaded.settings;
    for (const path of plan.staged.changedIn(isWithin(folder, loaded.root) ? folder : loaded.root)) {
      const [before, after] = [fileSystem, plan.staged].map((files) => files.stat(path) && files.readBytes(path));
      if (before && after && areSameBytes(before, after)) continue;
      const read = loaded.project.summaryOf(path)?.file;
      if (read && before && decodeSource(path, before).text !== read.text)
        throw new UsageError(`${shown(path)} has changed since it was read; import again`);
      changes.push({ path, before, after });
    }
  }
  changes.sort((a, b) => compareText(a.path, b.path));
  for (const { path, before, after } of changes)
    report.files.push({ path: shown(path), change: after ? (before ? "changed" : "created") : "removed" });
  if (!request.dryRun) writeAll(fileSystem, changes, shown);
  return report;
}

/** New files come first, so that a killed import leaves a text twice and never loses one. One that fails is undone. */
function writeAll(files: FileSystem, changes: readonly Change[], shown: (path: string) => string): void {
  const put = (path: string, bytes: Uint8Array | undefined): void => {
    if (bytes) {
      files.makeFolder(folderOf(path));
      files.replaceFile(path, bytes);
      return;
    }
    files.remove(path);
    for (const folder of ancestorsOf(folderOf(path)))
      if (files.lstat(folder)?.type === "folder" && files.list(folder).length === 0) files.remove(folder);
  };
  const rankOf = ({ before, after }: Change): number => (before ? (after ? 1 : 2) : 0);
  const ordered = changes.toSorted((a, b) => rankOf(a) - rankOf(b));
  for (const [at, { path, after }] of ordered.entries()) {
    try {
      put(path, after);
    } catch (error) {
      for (const done of ordered.slice(0, at).reverse()) put(done.path, done.before);
      throw new UsageError(`cannot write ${shown(path)}: ${reasonOf(error)}; nothing was changed`);
    }
  }
}
