// Compares the configurations of both sides, since they decide approvals, servers and what is left out of a build.

import { fieldDifferences, fieldsIn, type FieldChange } from "@adl/compiler";
import { packageAround } from "@adl/model";
import { parseYamlDocument } from "@adl/parser";
import { EarlierFileSystem } from "../../files/earlier-file-system.ts";
import type { PackageChange } from "../../files/package-history.ts";
import { relativePath } from "../../files/paths.ts";
import { readSourceFile } from "../../files/read.ts";
import type { Changes, Side } from "./side.ts";

/** The real path of each file that it reports goes into `reported`. One outside the paths counts if they hold a resource. */
export function settingsChanges(
  then: Side,
  now: Side,
  changes: Changes,
  reported: Set<string>,
  isAnyAsked: boolean,
): FieldChange[] {
  const paths = [then, now].flatMap((side) =>
    side.loaded.roots
      .flatMap((root) => side.workspace.settingsOf(root).path ?? [])
      .map((path) => side.realPathOf(path)),
  );
  const versions = changedPackagesOf(then, now).map(({ name, before, after }) => {
    const [removed, added] = [before, after].map((version) => (version === "none" ? [] : [`version: ${version}`]));
    return { kind: "package", name, crew: "", areRights: false, removed: removed ?? [], added: added ?? [] };
  });
  const settings = [...new Set(paths)].flatMap((path) => {
    if (!(isAnyAsked ? changes.all : changes.given).has(path)) return [];
    const fieldsOf = ({ workspace }: Side): ReadonlyMap<string, string> => {
      const file = readSourceFile(workspace.fileSystem, path);
      return fieldsIn(file, file.text === "" ? undefined : parseYamlDocument(file.text.replaceAll("\t", " ")).root);
    };
    const differences = fieldDifferences(fieldsOf(then), fieldsOf(now));
    if (differences.length > 0) reported.add(path);
    const name = relativePath(now.workspace.cwd, path);
    return differences.map((difference) => ({ kind: "configuration", name, crew: "", ...difference }));
  });
  return [...settings, ...versions];
}

/** Those from which either side takes a source. */
export function changedPackagesOf({ workspace: { fileSystem } }: Side, { loaded }: Side): PackageChange[] {
  const folders = loaded.inputs.flatMap(({ project }) =>
    [...project.paths()].flatMap((path) => packageAround(project.environment.root, path) ?? []),
  );
  return fileSystem instanceof EarlierFileSystem ? fileSystem.changedPackages(folders) : [];
}
