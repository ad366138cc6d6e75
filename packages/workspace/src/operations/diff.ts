// `adl diff`: what the working tree changes, since the merge base, in the texts that models get.

import {
  differencesOf,
  pairUp,
  type Differences,
  type RuleChange,
  type Snapshot,
  type WrittenRule,
} from "@adl/compiler";
import { isWithin, redactSecrets, type Diagnostic } from "@adl/model";
import { fingerprintOf } from "../baseline/fingerprints.ts";
import { renderingCopies } from "../files/copies.ts";
import { digestInGit } from "../files/digest.ts";
import { UsageError } from "../files/errors.ts";
import { isFolderAt } from "../files/file-system.ts";
import { changesSince, mergeBaseOf } from "../files/history.ts";
import { ancestorsOf } from "../files/paths.ts";
import { EarlierFileSystem } from "../files/earlier-file-system.ts";
import { SourceMap, type LocatedDiagnostic } from "../files/source-map.ts";
import { atTemplates } from "../projects/rendered.ts";
import { diagnosticsOf } from "../projects/selection.ts";
import { filePathsAmong, type Workspace } from "../projects/workspace.ts";
import { bundleOf } from "./compile.ts";
import { errorsIn, loadAnyCrews, requireCrew, type Blocked, type InputOptions, type Loaded } from "./inputs.ts";
import { asWrittenIn } from "./source-lines.ts";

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
}

/** What `adl diff --format json` prints. No text in it holds a secret. */
export interface PromptDiff extends Omit<Differences, "rules" | "unknown"> {
  /** The merge base. */
  readonly commit: string;
  /** Whether any list below has an entry. */
  readonly differs: boolean;
  readonly rules: readonly LocatedRuleChange[];
  /** The errors and warnings that the merge base does not have. */
  readonly findings: readonly LocatedDiagnostic[];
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
  const first = workspace.resolve(paths[0] ?? ".");
  const revision = mergeBaseOf(
    [...ancestorsOf(first)].find((path) => isFolderAt(workspace.fileSystem, path)) ?? workspace.cwd,
    base,
  );
  const settingsFiles = [
    ...(options.values ?? []).map((path) => workspace.resolve(path)),
    ...(workspace.configPath === undefined ? [] : [workspace.configPath]),
  ];
  const fileSystem = new EarlierFileSystem(
    workspace.fileSystem,
    changesSince(revision, workspace.fileSystem).filter(
      ({ path, before, isOpaque }) => !isOpaque && (before ?? !settingsFiles.includes(path)),
    ),
  );
  const earlier = workspace.with({ fileSystem, ...renderingCopies(fileSystem, workspace) });
  for (const path of paths) {
    if (!isWithin(revision.top, workspace.resolve(path)))
      throw new UsageError(`${path} is in another repository than ${paths[0] ?? ""}`);
    if (!exists(workspace, path) && !exists(earlier, path)) throw new UsageError(`${path}: no such file or folder`);
  }

  const [now, then] = await Promise.all([
    stateOf(workspace, paths, options),
    stateOf(earlier, paths, options).catch((error: unknown) => {
      throw error instanceof UsageError ? new UsageError(`at ${base}: ${error.message}`) : error;
    }),
  ]);
  if (now.isEmpty && then.isEmpty) workspace.refuseFolders(paths);
  if (now.loaded && then.crews.length === 0) requireCrew(now.loaded, options);
  const notes = [...(now.loaded?.notes ?? [])];
  // What a broken document defines would look removed.
  if (now.broken.length > 0) return { errors: now.broken, notes };
  if (then.broken.length > 0)
    notes.push(`${base} has a document that cannot be read, so what it defines is shown as added`);

  const { unknown, rules, ...rest } = differencesOf(then, now);
  notes.push(...unknown.map(({ name, reason }) => `the prompt of ${name} is not compared: ${reason}`));
  const sourceMap = new SourceMap(workspace.cwd);
  const lists = {
    ...withoutSecrets(rest),
    rules: rules.map((change) => locateChange(change, sourceMap)),
    findings: newFindings(then.findings, now.findings, sourceMap).map((found) => sourceMap.locate(found)),
  };
  const differs = Object.values(lists).some(({ length }) => length > 0);
  return { diff: { commit: revision.commit, differs, ...lists }, notes };
}

function exists(workspace: Workspace, path: string): boolean {
  return workspace.fileSystem.stat(workspace.resolve(path)) !== undefined;
}

interface State extends Snapshot {
  readonly loaded: Loaded | undefined;
  readonly isEmpty: boolean;
  readonly broken: readonly Diagnostic[];
  readonly findings: readonly Diagnostic[];
}

async function stateOf(workspace: Workspace, given: readonly string[], options: InputOptions): Promise<State> {
  const paths = given.filter((path) => exists(workspace, path));
  const loaded = paths.length > 0 ? await loadAnyCrews(workspace, paths, options, "comparison") : undefined;
  const findings = loaded?.inputs.flatMap((input) => atTemplates(input, diagnosticsOf([input]))) ?? [];
  return {
    loaded,
    crews: loaded?.crews ?? [],
    asWritten: (project) => asWrittenIn(loaded?.inputs ?? [], project),
    filesOf(skill) {
      const files = loaded && skill.hasFolder ? bundleOf(loaded, skill).files : [];
      return new Map(files.map((file) => [file.path, digestInGit(file.read())]));
    },
    isEmpty: loaded?.inputs.every((input) => input.paths.length === 0) ?? true,
    broken: loaded ? errorsIn(loaded, []) : [],
    findings: findings.filter(({ severity }) => severity !== "info"),
  };
}

/** A finding is the same if it is in the same words, wherever its line or its file has moved. */
function newFindings(before: readonly Diagnostic[], after: readonly Diagnostic[], sourceMap: SourceMap): Diagnostic[] {
  const keyOf = (found: Diagnostic): string => `${fingerprintOf(found, sourceMap)} ${found.message}`;
  const pairs = pairUp(before, after, [(found) => `${found.file.path} ${keyOf(found)}`, keyOf]);
  return pairs.flatMap((pair) => (pair.before ? [] : (pair.after ?? [])));
}

function locateChange({ change, before, after, agents, skills }: RuleChange, sourceMap: SourceMap): LocatedRuleChange {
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
  };
}

function withoutSecrets<Data>(data: Data): Data {
  return JSON.parse(
    JSON.stringify(data, (_, value: unknown) => (typeof value === "string" ? redactSecrets(value) : value)),
  ) as Data;
}
