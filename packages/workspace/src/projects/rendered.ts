import type { Project } from "@adl/checker";
import type { MadeBy } from "@adl/compiler";
import { isWithin, listOf, type Diagnostic, type FileSummary, type SourceFile } from "@adl/model";
import { sliceOf } from "@adl/parser";
import { appendTo } from "@adl/util";
import { writtenPathOf, type HelmOptions } from "../files/helm.ts";
import { absolutePath, relativePath } from "../files/paths.ts";
import { renderForCluster } from "./cluster.ts";
import { DeployedSources } from "./deployed-sources.ts";
import type { LoadedProject } from "./loaded-project.ts";
import { CHART_FILE, isChartFolder } from "./scope.ts";
import type { Selection } from "./selection.ts";
import type { Workspace } from "./workspace.ts";

export interface RenderedSelection extends Selection {
  /** The project as it is written, if this is what Helm or kustomize made of it. */
  readonly unrendered?: Project;
  /** The files that kustomize made it from. */
  readonly kustomized?: ReadonlySet<string>;
  /** The kustomization that made each file. */
  readonly overlays?: ReadonlyMap<SourceFile, MadeBy> | undefined;
  /** What was left out, because it would not be deployed. */
  readonly notes?: readonly string[];
}

/**
 * A chart's templates as Helm renders them, in one project with the sources beside them. `given` adds to the
 * configuration's `helm` section. A selection that has no need of Helm comes back as it is.
 */
export async function renderSelection(
  workspace: Workspace,
  selection: Selection,
  given: HelmOptions = {},
): Promise<RenderedSelection> {
  const { loaded, project } = selection;
  if (!loaded || !isChartFolder(loaded.fileSystem, loaded.root)) return selection;
  const { root } = loaded;
  const summaries = [...project.paths()].flatMap((path) => project.summaryOf(path) ?? []);
  const isHelms = ({ file: { path } }: FileSummary): boolean =>
    path.endsWith(`/${CHART_FILE}`) ||
    (isWithin(root, path) && /^(?:\/charts\/[^/]+)*\/templates\//.test(path.slice(root.length)));
  const deployed = new DeployedSources(project);
  const needsHelm = (summary: FileSummary): boolean =>
    isHelms(summary) &&
    (summary.checked === "yes" ||
      summary.resources.some((each) => each.kind === "unknown" && !deployed.isPlainCopy(each)));
  if (!summaries.some(needsHelm)) return selection;

  const options = helmOptionsOf(loaded, given);
  const asked = new Set(selection.paths);
  // Helm installs no manifest that lies outside the templates, such as an example. A Crew there adds no text, and stays.
  const isStray = (summary: FileSummary): boolean =>
    !isHelms(summary) &&
    isWithin(root, summary.file.path) &&
    holdsDeployedText(summary) &&
    summary.resources.some(({ kind }) => kind !== "crew" && kind !== "other");
  const takesTemplates = summaries.some((summary) => isHelms(summary) && asked.has(summary.file.path));
  const strays = new Set(takesTemplates ? summaries.filter(isStray) : []);
  const files = [
    ...summaries.filter((summary) => !isHelms(summary) && !strays.has(summary)).map(({ file }) => file),
    ...(await renderForCluster(workspace, loaded, options))
      .filter((file) => !loaded.isIgnoredByConfig(writtenPathOf(file)))
      .map((file) => deployed.withoutCopies(file)),
  ];
  const leftOut = [...strays].flatMap(({ file }) =>
    asked.has(file.path) ? relativePath(workspace.cwd, file.path) : [],
  );
  const notes = leftOut.length > 0 ? [`left out, since they are not in templates/: ${listOf(leftOut.sort())}`] : [];
  const rendered = workspace.with({ deployments: deployed.deployments }).selectStream(files, root);
  const takesAll = summaries.every(({ file }) => asked.has(file.path) || !project.checks(file.path));
  const chosen = new Set(files.filter((file) => takesAll || asked.has(writtenPathOf(file))).map(({ path }) => path));
  return { ...rendered, loaded, paths: rendered.paths.filter((path) => chosen.has(path)), unrendered: project, notes };
}

export function helmOptionsOf({ root, settings }: LoadedProject, given: HelmOptions): HelmOptions {
  const configured = settings.config.helm ?? {};
  const values = [configured.values ?? []].flat().map((file) => absolutePath(settings.folder ?? root, file));
  return {
    values: [...values, ...(given.values ?? [])],
    set: given.set,
    namespace: given.namespace ?? configured.namespace,
    release: given.release ?? configured.release,
    kubeVersion: configured.kubeVersion,
  };
}

/** Puts each finding in rendered text at the template's own line, if checking the template finds it too. */
export function atTemplates({ unrendered }: RenderedSelection, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const keyOf = (found: Diagnostic): string =>
    [writtenPathOf(found.file), found.rule.id, sliceOf(found.file.text, found)].join("\0");
  const templates = new Set(diagnostics.map(({ file }) => writtenPathOf(file)));
  const written = new Map<string, Diagnostic[]>();
  for (const found of [...templates].flatMap((path) => unrendered?.diagnosticsOf(path) ?? []).reverse()) {
    appendTo(written, keyOf(found), found);
  }
  return diagnostics.map((found) => (found.file.origin === "rendered" && written.get(keyOf(found))?.pop()) || found);
}

/** Whether a file has manifests of a crew's members or prompts. */
export function holdsDeployedText({ resources }: FileSummary): boolean {
  return resources.some(
    ({ format, kind, typeName }) =>
      format === "manifest" && typeName !== undefined && kind !== "scenario" && kind !== "unknown",
  );
}
