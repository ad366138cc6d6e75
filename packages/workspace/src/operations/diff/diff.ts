// `adl diff`: what the working tree changes, since the merge base, in the texts that models get.

import { differencesOf, pairUp, type Differences, type RuleChange, type WrittenRule } from "@adl/compiler";
import { folderOf, isWithin, joinPath, listOf, type Diagnostic } from "@adl/model";
import { findSecretsInFile, redactSecrets, secretHider } from "@adl/secrets";
import { fingerprintOf } from "../../baseline/fingerprints.ts";
import { renderingCopies } from "../../files/copies.ts";
import { EarlierFileSystem } from "../../files/earlier-file-system.ts";
import { UsageError } from "../../files/errors.ts";
import { isFolderAt, resolvedPath } from "../../files/file-system.ts";
import { changesSince, mergeBaseOf, type ChangedFile } from "../../files/history.ts";
import { ancestorsOf, childOf } from "../../files/paths.ts";
import { SourceMap, type LocatedDiagnostic } from "../../files/source-map.ts";
import { filePathsAmong, type Workspace } from "../../projects/workspace.ts";
import { requireCrew, type Blocked, type InputOptions } from "../inputs.ts";
import { unreviewedIn } from "../review/review.ts";
import { settingsChanges } from "./settings.ts";
import { Changes, Side } from "./side.ts";
import { fileComparer } from "./skill-files.ts";
import { uncomparedFiles, type UncomparedFile, type Unseen } from "./unexplained.ts";

/** A rule and its source line. That of a removed rule is in the earlier revision. */
export interface LocatedRule {
  readonly text: string;
  /** The first line of the statement that it is nested under. */
  readonly under?: string | undefined;
  readonly file: string;
  readonly line: number;
}

export interface LocatedRuleChange {
  readonly change: "added" | "removed" | "changed" | "moved";
  readonly before?: LocatedRule | undefined;
  readonly after?: LocatedRule | undefined;
  readonly agents: readonly string[];
  /** The skills that hold it, if it reaches the agents only when one of them is selected. */
  readonly skills: readonly string[];
  /** For a rule that went from one text to another: the agents and skills that have it only now, or had it only then. */
  readonly gainedBy?: readonly string[] | undefined;
  readonly lostBy?: readonly string[] | undefined;
}

/** What `adl diff --format json` prints. No text in it holds a secret. */
export interface PromptDiff extends Omit<Differences, "rules"> {
  /** The merge base. */
  readonly commit: string;
  /** Whether any list below but the last has an entry. */
  readonly differs: boolean;
  readonly rules: readonly LocatedRuleChange[];
  /** The errors and warnings that the merge base does not have. */
  readonly findings: readonly LocatedDiagnostic[];
  /** The changed files, or lines of them, that no other list explains. */
  readonly notCompared: readonly UncomparedFile[];
  /** In a project with an adl-review.json: the prompts that have changed since their review. They are no difference. */
  readonly unreviewed: readonly string[];
}

export interface DiffOutcome {
  readonly diff: PromptDiff;
  readonly notes: readonly string[];
}

export async function diffPaths(
  workspace: Workspace,
  base: string,
  given: readonly string[],
  options: InputOptions,
): Promise<DiffOutcome | Blocked> {
  if (given.includes("-")) throw new UsageError("standard input has no earlier revision; give paths");
  const paths = filePathsAmong(given);
  const { fileSystem, cwd } = workspace;
  const reals = paths.map((path) => resolvedPath(fileSystem, workspace.resolve(path)));
  const revision = mergeBaseOf(checkoutOf(workspace, reals[0] ?? cwd), base);
  const outside = paths.find((_, at) => !isWithin(revision.top, reals[at] ?? ""));
  if (outside !== undefined) throw new UsageError(`${outside} is in another repository than ${paths[0] ?? ""}`);
  const isGiven = (path: string): boolean => reals.some((real) => isWithin(real, path));

  const values = (options.values ?? []).map((path) => workspace.resolve(path));
  const all = changesSince(revision, fileSystem);
  // Where dependencies are committed, a new archive takes the place of an old one.
  const committed = new Set(all.flatMap(({ path, before }) => (before && path.endsWith(".tgz") ? folderOf(path) : [])));
  const changed = all.filter((file) => committed.has(folderOf(file.path)) || !isSupplied(workspace, file, values));
  const unseen = unseenAmong(workspace, changed);
  const seen = changed.filter(({ path }) => !unseen.has(path));
  const changes = new Changes(new Set(seen.map(({ path }) => path)), isGiven);
  const earlierFiles = new EarlierFileSystem(fileSystem, seen);
  const earlier = workspace.with({ fileSystem: earlierFiles, ...renderingCopies(earlierFiles, workspace) });
  for (const [at, real] of reals.entries())
    if (!fileSystem.stat(real) && !earlierFiles.stat(real) && ![...unseen.keys()].some((path) => isWithin(real, path)))
      throw new UsageError(`${paths[at] ?? ""}: no such file or folder`);

  const loadEarlier = (): Promise<Side> =>
    Side.load(earlier, paths, options, changes).catch((error: unknown) => {
      throw error instanceof UsageError ? new UsageError(`at ${base}: ${error.message}`) : error;
    });
  const [now, then = now] = await Promise.all([
    Side.load(workspace, paths, options, changes),
    seen.length > 0 ? loadEarlier() : undefined,
  ]);
  const notes = [...now.loaded.notes];
  const { broken } = now;
  if (broken.length > 0) return { errors: broken, notes };
  if (then.crews.length === 0) requireCrew(now.loaded, options);
  if (then.broken.length > 0)
    notes.push(`${base} has a document that cannot be read, so what it defines is shown as added`);

  const reported = new Set<string>();
  const comparison = differencesOf(then, now, fileComparer(then, now, changes, reported));
  const { unknown, compared, rules, fields, ...rest } = comparison;
  notes.push(...new Set(unknown.map(({ agent, reason }) => `the prompt of ${agent.name} is not compared: ${reason}`)));
  const sourceMap = new SourceMap(cwd);
  const findings = then === now ? [] : now.findingsIn(compared.keys());
  const asked: Unseen = new Map(
    [...unseen].filter(([path]) => isGiven(path) || reals.some((real) => isWithin(path, real))),
  );
  const lists = {
    ...rest,
    fields: [...fields, ...settingsChanges(then, now, changes, reported, compared.size > 0)],
    rules: rules.map((change) => locateChange(change, sourceMap)),
    findings: newFindings(findings.length > 0 ? then.findingsIn(compared.keys()) : [], findings, sourceMap).map(
      (found) => sourceMap.locate(found),
    ),
    notCompared: uncomparedFiles([then, now], changes, asked, comparison, reported, values),
  };
  if (earlierFiles.failure) throw earlierFiles.failure;
  const differs = Object.values(lists).some(({ length }) => length > 0);
  if (!differs && [then, now].every((side) => side.isEmpty)) workspace.refuseFolders(paths);
  if (!differs && changes.given.size < changes.all.size)
    notes.push(
      `files have changed outside ${listOf(paths.map((path) => (path === "." ? "this folder" : path)))}; to compare them too, give a wider path`,
    );
  const texts = new Set([...compared].flatMap(([{ file }, isShown]) => (isShown ? file.text : [])));
  const unreviewed = unreviewedIn(workspace, now.loaded, options);
  return { diff: { commit: revision.commit, differs, ...withoutSecrets({ ...lists, unreviewed }, texts) }, notes };
}

/** A folder of the checkout to compare. Seen from outside a submodule, its history is that of the repository around it. */
function checkoutOf({ fileSystem, repositories, cwd }: Workspace, path: string): string {
  const here = resolvedPath(fileSystem, cwd);
  const folders = [...ancestorsOf(path)].filter((folder) => isFolderAt(fileSystem, folder));
  const isSubmodule = (folder: string): boolean =>
    !isWithin(folder, here) &&
    fileSystem.stat(childOf(folder, ".git")) !== undefined &&
    repositories.trackedFile(folder)?.type === "submodule";
  const submodule = folders.findLast(isSubmodule);
  return submodule === undefined ? (folders[0] ?? cwd) : folderOf(submodule);
}

/** An untracked file that a command is run with, and that no revision would have: it counts on both sides. */
function isSupplied(workspace: Workspace, { path, isUntracked }: ChangedFile, values: readonly string[]): boolean {
  if (!isUntracked || !/\.(?:ya?ml|json|tgz|lock)$/.test(path)) return false;
  const { folder = "", config } = workspace.settingsOf(folderOf(path));
  const configured = [config.helm?.values ?? []].flat().map((file) => joinPath(folder, file));
  const named = [...values, ...configured, workspace.configPath ?? []].flat();
  return (
    /\/(?:charts\/[^/]+\.tgz|Chart\.lock)$/.test(path) ||
    named.some((each) => resolvedPath(workspace.fileSystem, each) === path)
  );
}

function unseenAmong({ fileSystem, repositories }: Workspace, files: readonly ChangedFile[]): Unseen {
  const unseen = new Map<string, "absent" | "submodule">();
  for (const { path, before, isOpaque } of files) {
    // A new submodule that is checked out is a new folder.
    if (isOpaque && (before ?? !fileSystem.stat(childOf(path, ".git")))) unseen.set(path, "submodule");
    else if (repositories.isNotCheckedOut(path)) unseen.set(path, "absent");
  }
  return unseen;
}

/** A finding is the same if it is in the same words, wherever its line or its file has moved. */
function newFindings(before: readonly Diagnostic[], after: readonly Diagnostic[], sourceMap: SourceMap): Diagnostic[] {
  const keyOf = (found: Diagnostic): string => `${fingerprintOf(found, sourceMap)} ${found.message}`;
  const pairs = pairUp(before, after, [(found) => `${found.file.path} ${keyOf(found)}`, keyOf]);
  return pairs.flatMap((pair) => (pair.before ? [] : (pair.after ?? [])));
}

function locateChange(found: RuleChange, sourceMap: SourceMap): LocatedRuleChange {
  const { change, before, after, agents, skills, gainedBy, lostBy } = found;
  const locateRule = ({ text, under, at }: WrittenRule): LocatedRule => {
    const file = sourceMap.show(at.file);
    return { text, under, file: file.name, line: file.rangeOf(at).line };
  };
  return {
    change,
    before: before && locateRule(before),
    after: after && locateRule(after),
    agents: [...agents],
    skills: [...skills],
    gainedBy,
    lostBy,
  };
}

/** A value that its name gives away in one of `texts` is hidden wherever else it stands. */
function withoutSecrets<Data>(data: Data, texts: ReadonlySet<string>): Data {
  const hide = secretHider([...texts].flatMap(findSecretsInFile));
  return JSON.parse(
    JSON.stringify(data, (_, value: unknown) => (typeof value === "string" ? hide(redactSecrets(value)) : value)),
  ) as Data;
}
