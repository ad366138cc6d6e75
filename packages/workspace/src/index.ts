export { BUILD_RECORD, BUILD_RECORD_VERSION, BUILD_STAGE, parseBuildRecord } from "./build-record.ts";
export { bundleBeside } from "./bundled-files.ts";
export { errorCode, nothingFoundIn, reasonOf, UsageError } from "./errors.ts";
export { DEFAULT_NAMESPACE, writtenPathOf } from "./helm.ts";
export { LiveWorkspace } from "./live-workspace.ts";
export { environmentOf, LoadedProject } from "./loaded-project.ts";
export {
  Locator,
  ShownFile,
  summarize,
  type LocatedDiagnostic,
  type Place,
  type Range,
  type Summary,
} from "./locator.ts";
export { absolutePath, childOf, relativePath, statOf } from "./paths.ts";
export { decodeSource, encodeSource, readSource } from "./read.ts";
export { atTemplates, renderSelection, type RenderedSelection } from "./rendered.ts";
export { CHART_FILE, isChart, projectRootOf } from "./scope.ts";
export { NO_SETTINGS, parseJson, type Settings } from "./settings.ts";
export { diagnosticsOf, selectedPaths, Workspace, type Selection, type WorkspaceOptions } from "./workspace.ts";
export { makeFolder, rewriteSource, writeAtomically } from "./write.ts";
