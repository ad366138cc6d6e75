// Projects in a file system. files/ reads and writes, projects/ finds and loads, output/ and baseline/ keep records, and
// operations/ has one function for each thing that a user can do.

export { Baseline } from "./baseline/baseline.ts";
export { uniqueFingerprints } from "./baseline/fingerprints.ts";
export { errorCode, reasonOf, UsageError } from "./files/errors.ts";
export { isFolderAt } from "./files/file-system.ts";
export { HELM_INSTALL_PAGE, HelmError, renderWithHelm, writtenPathOf } from "./files/helm.ts";
export { nodeFileSystem } from "./files/node-file-system.ts";
export { proxiedFetch } from "./model-server/proxy.ts";
export { absolutePath, childOf, relativePath } from "./files/paths.ts";
export { decodeSource, encodeSource, readSourceFile } from "./files/read.ts";
export {
  ReportedFile,
  SourceMap,
  summarize,
  type FileRange,
  type LocatedDiagnostic,
  type Range,
  type Summary,
} from "./files/source-map.ts";
export { statsOfAgent } from "./operations/agent-stats.ts";
export { buildProject, type BuildRequest, type BuiltFolder } from "./operations/build.ts";
export { checkPaths, fixPaths, type CheckOutcome } from "./operations/check.ts";
export { checkRendered } from "./operations/check-rendered.ts";
export { compilePaths } from "./operations/compile.ts";
export { destinationsOf } from "./operations/destinations.ts";
export { diffPaths, type LocatedRule, type LocatedRuleChange, type PromptDiff } from "./operations/diff/diff.ts";
export { formatPaths, formatStream, formatText } from "./operations/format.ts";
export { importPaths, type ImportReport, type ImportRequest } from "./operations/import/import.ts";
export { newAgent } from "./operations/new-agent.ts";
export { initProject, type InitOptions, type InitOutcome } from "./operations/init.ts";
export { countRules, inspectPaths, type Inspection, type InspectRequest } from "./operations/inspect.ts";
export type { Blocked, InputOptions } from "./operations/inputs.ts";
export { pipedFile } from "./operations/piped-file.ts";
export { promptOfPaths, type PromptRequest } from "./operations/prompt.ts";
export {
  planMoves,
  planRename,
  requireRenamable,
  type Move,
  type RenamePlan,
  type Replacement,
} from "./operations/rename.ts";
export {
  dismissFinding,
  Review,
  type Asking,
  type ReviewOptions,
  type ReviewReport,
} from "./operations/review/review.ts";
export type { SourceLine } from "./operations/source-lines.ts";
export { statsOfPaths } from "./operations/stats.ts";
export { buildStream } from "./operations/stream.ts";
export {
  testSelection,
  type QuestionResult,
  type SelectionReport,
  type SelectionRequest,
} from "./operations/test-selection.ts";
export { LiveWorkspace } from "./projects/live-workspace.ts";
export { LoadedProject } from "./projects/loaded-project.ts";
export { renderSelection } from "./projects/rendered.ts";
export { CHART_FILE } from "./projects/scope.ts";
export { parseJson, type Settings } from "./projects/settings.ts";
export { Workspace } from "./projects/workspace.ts";
