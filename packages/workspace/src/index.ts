export { sha256 } from "./digest.ts";
export { makeFolder, readSource, statOf, writeAtomically } from "./files/disk.ts";
export { errorCode, reasonOf, UsageError } from "./files/errors.ts";
export { isFolderAt } from "./files/file-system.ts";
export { HELM_INSTALL_PAGE, HelmError, renderWithHelm, writtenPathOf } from "./files/helm.ts";
export { nodeFileSystem } from "./files/node-file-system.ts";
export { absolutePath, childOf, relativePath } from "./files/paths.ts";
export { decodeSource, encodeSource, readSourceFile } from "./files/read.ts";
export {
  Locator,
  ShownFile,
  summarize,
  type LocatedDiagnostic,
  type Place,
  type Range,
  type Summary,
} from "./files/source-map.ts";
export { checkPaths, fixPaths, type CheckOutcome } from "./operations/check.ts";
export { blockersOf, compileLoaded, rendersCharts, type TargetOptions } from "./operations/compile.ts";
export { formatPaths, formatStream, formatText } from "./operations/format.ts";
export { loadCrews, type InputOptions, type Loaded } from "./operations/inputs.ts";
export { promptOfPaths, type PromptRequest } from "./operations/prompt.ts";
export { statsOfPaths } from "./operations/stats.ts";
export { BUILD_RECORD, BUILD_RECORD_VERSION, BUILD_STAGE, parseBuildRecord } from "./projects/build-record.ts";
export { LiveWorkspace } from "./projects/live-workspace.ts";
export { LoadedProject } from "./projects/loaded-project.ts";
export { renderSelection } from "./projects/rendered.ts";
export { CHART_FILE, isChart } from "./projects/scope.ts";
export { parseJson, type Settings } from "./projects/settings.ts";
export { Workspace } from "./projects/workspace.ts";
