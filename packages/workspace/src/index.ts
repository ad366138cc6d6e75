export { makeFolder, readSource, statOf, writeAtomically } from "./files/disk.ts";
export { errorCode, nothingFoundIn, reasonOf, UsageError } from "./files/errors.ts";
export { isFolderAt } from "./files/file-system.ts";
export { writtenPathOf } from "./files/helm.ts";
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
export { rewriteSource } from "./files/write.ts";
export { blockersOf, compileLoaded, rendersCharts, type TargetOptions } from "./operations/compile.ts";
export { errorsIn, loadCrews, noSuch, requireCrew, type InputOptions, type Loaded } from "./operations/inputs.ts";
export { BUILD_RECORD, BUILD_RECORD_VERSION, BUILD_STAGE, parseBuildRecord } from "./projects/build-record.ts";
export { LiveWorkspace } from "./projects/live-workspace.ts";
export { environmentOf, LoadedProject } from "./projects/loaded-project.ts";
export { renderSelection } from "./projects/rendered.ts";
export { CHART_FILE, isChart, projectRootOf } from "./projects/scope.ts";
export { NO_SETTINGS, parseJson, type Settings } from "./projects/settings.ts";
export {
  diagnosticsOf,
  selectedPaths,
  Workspace,
  type Selection,
  type WorkspaceOptions,
} from "./projects/workspace.ts";
