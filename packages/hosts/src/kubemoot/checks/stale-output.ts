import { lines, moduleManifest, withFrontMatter } from "@adl/checker";
import {
  CREW_LABEL,
  defineRule,
  settingsOf,
  type Index,
  type Module,
  type ProjectReport,
  type ProjectView,
  type Resource,
  type Skill,
} from "@adl/model";
import { parseYamlDocument, scalarAt } from "@adl/parser";
import { isHelmIgnored } from "../../shared/helm/helmignore.ts";
import { chartFilesOf, REBUILD_CHART, templatePathOf } from "../target/helm.ts";

/** Under `"deployed"`: what shows that a chart deploys a crew. Under its path: each generated copy. */
const inTemplates: Index<Resource> = {
  keys: ({ kind, file }) => {
    if (file.origin === "generated") return ["generated", file.path];
    return kind !== "unknown" &&
      kind !== "config-map" &&
      file.path.includes("/templates/") &&
      file.text.includes("kubemoot.ai/")
      ? ["deployed"]
      : [];
  },
};

/** A build reads the source and not its copy, and is what mends this. */
const REBUILD = { help: REBUILD_CHART, stopsBuild: false };

const chart = {
  "Chart.yaml": lines("apiVersion: v2", "name: ops", "version: 0.1.0"),
  "templates/agent.yaml": lines(
    "apiVersion: kubemoot.ai/v1alpha1",
    "kind: Agent",
    "metadata: { name: nodes, labels: { kubemoot.ai/crew: ops } }",
    "spec: { promptRefs: [style] }",
  ),
};

export const staleOutput = defineRule({
  id: "stale-output",
  severity: "error",
  finds: "A chart that lacks the generated copy of a source, or whose copy differs from it or has outlived it",
  why: "Helm installs only templates. A source reaches the cluster through the copy that adl build --target helm writes, so without a fresh copy the agents get other text than was checked, or none.",
  bad: { ...chart, "style.adl": withFrontMatter(["kind: module"], "ALWAYS answer first") },
  good: { ...chart, "templates/style.yaml": moduleManifest("style", "ALWAYS answer first") },
  project: { skill: checkCopy, module: checkCopy },
});

function deploysCrew(project: ProjectView): boolean {
  const templates = `${project.environment.root}/templates/`;
  return project.memo("deploys-crew", () =>
    project.lookup(inTemplates, "deployed").some(({ file }) => file.path.startsWith(templates)),
  );
}

function checkCopy(source: Skill | Module, project: ProjectView, report: ProjectReport): void {
  const { environment } = project;
  const { root, files, config, isMarked } = environment;
  if (source.format === "manifest" || !isMarked) return;
  const isChart = project.memo("is-chart", () => files.realPath(`${root}/Chart.yaml`) !== undefined);
  if (!isChart || (source.kind === "skill" && settingsOf(config, "helm").exclude?.includes(source.name))) return;
  const template = `${root}/${templatePathOf(source)}`;
  project.lookup(inTemplates, template);
  const textAt = (path: string): string | undefined =>
    files.realPath(path) === undefined ? undefined : files.read(path).text.replaceAll("\r\n", "\n");
  const written = textAt(template);
  if (written === undefined) {
    // A SKILL.md in a chart's repository is more often for the tools that its authors use.
    const isForTools = /\/\.[^/]+\//.test(source.file.path.slice(root.length));
    const isWanted =
      project.lookup(inTemplates, "generated").length > 0 || (source.format === "source" && deploysCrew(project));
    if (!isForTools && isWanted)
      report(source, `the chart has no copy of this ${source.kind}, so Helm does not install it`, REBUILD);
    return;
  }
  // The crew may have come from --crew.
  const label =
    source.crew?.text ??
    scalarAt(parseYamlDocument(written.replace(/^spec:[^]*/m, "")).root, "metadata", "labels", CREW_LABEL)?.text;
  for (const [path, text] of chartFilesOf(project, source, label)) {
    if (isHelmIgnored(environment, root, `${root}/${path}`))
      report(source, `.helmignore lists ${path}, so Helm does not install this ${source.kind}`, {
        help: "narrow that pattern",
        stopsBuild: false,
      });
    else if (textAt(`${root}/${path}`) !== text)
      report(source, `${path} differs from this ${source.kind}, so Helm installs other text`, REBUILD);
    else continue;
    return;
  }
}
