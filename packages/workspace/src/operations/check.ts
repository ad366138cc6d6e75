// The operations are what the command, the API and the server call. Each takes a workspace and paths, and gives data:
// none prints. This one finds the mistakes in files, and fixes those that it can.

import { settleFixes, type Project } from "@adl/checker";
import { compareLocations, isAtLeast, isWithin, type Diagnostic, type Severity } from "@adl/model";
import type { CheckedFiles } from "../baseline/baseline.ts";
import { UsageError } from "../files/errors.ts";
import { stagedDeletions } from "../files/history.ts";
import { vendoredTest } from "../projects/packages.ts";
import { diagnosticsOf, otherPathsOf, selectedPaths, type Selection } from "../projects/selection.ts";
import { filePathsAmong, type Workspace } from "../projects/workspace.ts";
import { bundledSecretsIn } from "./bundled-secrets.ts";
import { danglingSkillsIn, withDanglingLinksJoined } from "./dangling-links.ts";

export interface CheckRequest {
  /** The lowest level that is wanted. The default is `warning`. */
  readonly severity?: Severity | undefined;
  /** Report on all of each project that a path is in. */
  readonly wholeProjects?: boolean | undefined;
  /** For a commit hook: the whole projects of the paths, which may be none, and of the files that the commit deletes. */
  readonly staged?: boolean | undefined;
}

/** Warnings are there at any `severity`, since limits and baselines count them. */
export type CheckOutcome = CheckedFiles;

export interface FixOutcome extends CheckOutcome {
  readonly fixes: number;
  readonly fixedFiles: number;
}

export function checkPaths(workspace: Workspace, paths: readonly string[], request: CheckRequest = {}): CheckOutcome {
  const checking = workspace.with({ onlyFindings: true, lowestShown: lowestOf(request) });
  return outcomeOf(
    selectFor(checking, paths, request),
    filePathsAmong(paths).map((path) => workspace.resolve(path)),
    request,
  );
}

function selectFor(
  workspace: Workspace,
  paths: readonly string[],
  { wholeProjects, staged }: CheckRequest,
): Selection[] {
  if (!staged) return selectFiles(workspace, paths, wholeProjects);
  const touched = [...paths, ...stagedDeletions(workspace.cwd)];
  return touched.length > 0 ? workspace.with({ takesMissingPaths: true }).select(touched, true) : [];
}

function lowestOf({ severity }: CheckRequest): Severity {
  return severity === "info" ? "info" : "warning";
}

export function outcomeOf(
  selections: readonly Selection[],
  given: readonly string[],
  request: CheckRequest,
): CheckOutcome {
  const found = diagnosticsOf(selections, lowestOf(request));
  const placeOf = ({ file, start, rule }: Diagnostic): string => `${file.path}:${start} ${rule.id}`;
  const isAsked = (path: string): boolean =>
    request.wholeProjects === true || given.some((each) => isWithin(each, path));
  const bundled = selections
    .flatMap((each) => [...bundledSecretsIn(each, given), ...danglingSkillsIn(each, isAsked)])
    .filter(({ severity }) => isAtLeast(severity, lowestOf(request)));
  // A page of a skill is checked on its own too.
  const merged = (): Diagnostic[] => {
    const known = new Set(found.map(placeOf));
    const more = new Map(bundled.flatMap((each) => (known.has(placeOf(each)) ? [] : [[placeOf(each), each]])));
    return [...found, ...more.values()].sort(compareLocations);
  };
  let projects: ReadonlyMap<string, Project> | undefined;
  return {
    diagnostics: withDanglingLinksJoined(bundled.length > 0 ? merged() : found),
    paths: selectedPaths(selections),
    resourcesIn: (path) => (projects ??= projectsByPath(selections)).get(path)?.summaryOf(path)?.resources ?? [],
  };
}

function projectsByPath(selections: readonly Selection[]): Map<string, Project> {
  return new Map(selections.flatMap(({ project, paths }) => paths.map((path) => [path, project] as const)));
}

/** Writes the fixes of the findings at `severity` and above, and gives the findings that are left. */
export function fixPaths(
  workspace: Workspace,
  paths: readonly string[],
  request: CheckRequest & { readonly safety: "safe" | "unsafe" },
): FixOutcome {
  if (paths.includes("-")) throw new UsageError("--fix changes files, so it cannot take standard input");
  const { severity = "warning", safety } = request;
  let checked = outcomeOf([], [], request);
  const given = filePathsAmong(paths).map((path) => workspace.resolve(path));
  const isVendored = vendoredTest(workspace, paths);
  let otherPaths: ReadonlyMap<string, readonly string[]> = new Map();
  const { files, diagnostics } = settleFixes((replaced) => {
    // A file that links lead to is fixed at one of its paths, and seen fixed at all.
    const copies = replaced.flatMap((file) => otherPaths.get(file.path)?.map((path) => ({ ...file, path })) ?? []);
    const buffers = new Map([...copies, ...replaced].map((file) => [file.path, file]));
    const selections = selectFor(
      workspace.with({ onlyFindings: true, lowestShown: lowestOf(request), buffers }),
      paths,
      request,
    );
    checked = outcomeOf(selections, given, request);
    otherPaths = otherPathsOf(selections);
    const isFixed = (found: Diagnostic): boolean =>
      isAtLeast(found.severity, severity) && checked.paths.has(found.file.path) && !isVendored(found.file.path);
    return checked.diagnostics.map((found) => (isFixed(found) ? found : { ...found, fix: undefined }));
  }, safety);
  workspace.rewrite(files.map(({ before, after }) => ({ file: { ...after, text: before.text }, text: after.text })));
  return {
    ...checked,
    diagnostics,
    fixes: files.reduce((sum, { fixes }) => sum + fixes, 0),
    fixedFiles: files.length,
  };
}

/** What the paths select. A folder with nothing of ours in it is an error, so that a wrong path cannot pass. */
export function selectFiles(workspace: Workspace, given: readonly string[], wholeProjects = false): Selection[] {
  const selections = workspace.select(given, wholeProjects);
  // A chart that holds only what a build wrote into it is ours, with nothing to report.
  const isEmpty = ({ paths, loaded }: Selection): boolean =>
    paths.length === 0 && !loaded?.discovery.generated.size && !loaded?.discovery.danglingSkills.size;
  if (selections.every(isEmpty)) workspace.refuseFolders(given);
  return selections;
}
