// Gives the whitespace in ADL one spelling.

import { analyzeFile, formatFile, isMalformed } from "@adl/checker";
import {
  compareText,
  folderOf,
  sourceOf,
  type Diagnostic,
  type FileSummary,
  type Registry,
  type SourceFile,
} from "@adl/model";
import { applyEdits } from "@adl/parser";
import { redactSecrets } from "@adl/secrets";
import { absolutePath } from "../files/paths.ts";
import type { Rewrite } from "../files/write.ts";
import { environmentOf } from "../projects/loaded-project.ts";
import { vendoredTest } from "../projects/packages.ts";
import { projectRootOf } from "../projects/scope.ts";
import { selectedPaths, type Selection } from "../projects/selection.ts";
import { NO_SETTINGS } from "../projects/settings.ts";
import type { Workspace } from "../projects/workspace.ts";
import { selectFiles } from "./check.ts";

export interface FormatOutcome {
  /** The files that were not formatted, with their new texts, in the order of paths. */
  readonly rewrites: readonly Rewrite[];
  /** For each file that is too broken to format, why. */
  readonly problems: readonly Diagnostic[];
  /** How many files were formatted already. */
  readonly unchanged: number;
}

/** Neither is set for a file that is already formatted. */
interface FileOutcome {
  readonly rewrite?: Rewrite;
  readonly problem?: Diagnostic;
}

/** Writes nothing: `Workspace.rewrite` takes the result. */
export function formatPaths(workspace: Workspace, paths: readonly string[]): FormatOutcome {
  const isVendored = vendoredTest(workspace, paths);
  return formatSelected(workspace, (inspecting) =>
    selectFiles(inspecting, paths).map((each) => ({ ...each, paths: each.paths.filter((path) => !isVendored(path)) })),
  );
}

/** The same, for manifests that are no file of a project. */
export function formatStream(workspace: Workspace, file: SourceFile): FormatOutcome {
  return formatSelected(workspace, (inspecting) => [inspecting.selectStream([file])]);
}

/** The text as it would be left in a file at `path`, which need not exist. */
export function formatText({ cwd, options }: Workspace, path: string, text: string): string {
  const file = sourceOf(absolutePath(cwd, path), text);
  const scope = projectRootOf(options.fileSystem, folderOf(file.path) || "/", [cwd]);
  const { rewrite } = outcomeOf(
    analyzeFile(file, environmentOf(scope, NO_SETTINGS, options), { keepSyntax: true }),
    options.registry,
  );
  return rewrite ? (file.bom ? "\uFEFF" : "") + rewrite.text : text;
}

function formatSelected(workspace: Workspace, select: (inspecting: Workspace) => readonly Selection[]): FormatOutcome {
  const outcomes = new Map<string, FileOutcome>();
  const inspect = (summary: FileSummary): void =>
    void outcomes.set(summary.file.path, outcomeOf(summary, workspace.options.registry));
  const selected = [...selectedPaths(select(workspace.with({ inspect })))]
    .sort(compareText)
    .map((path) => outcomes.get(path));
  const rewrites = selected.flatMap((outcome) => outcome?.rewrite ?? []);
  const problems = selected.flatMap((outcome) => outcome?.problem ?? []);
  return { rewrites, problems, unchanged: selected.length - problems.length - rewrites.length };
}

function outcomeOf(summary: FileSummary, { rules }: Registry): FileOutcome {
  const { file, findings } = summary;
  const broken = findings.find(isMalformed);
  const rule = broken && rules.get(broken.ruleId);
  // These findings come before configuration and redaction, and YAML's messages may quote the file.
  if (broken && rule)
    return { problem: { ...broken, rule, severity: "error", message: redactSecrets(broken.message) } };
  const edits = formatFile(summary);
  return edits.length > 0 ? { rewrite: { file, text: applyEdits(file.text, edits) } } : {};
}
