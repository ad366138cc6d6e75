import { lines, moduleManifest, withFrontMatter } from "@adl/checker";
import { expandBody } from "@adl/compiler";
import {
  allOfKind,
  copies,
  defineRule,
  settingsOf,
  type Index,
  type Module,
  type ProjectReport,
  type ProjectView,
  type Resource,
  type Skill,
  type Unknown,
} from "@adl/model";
import { sliceOf } from "@adl/parser";
import { isHelmIgnored } from "../../shared/helm/helmignore.ts";
import { copyOf, EMPTY_STUB, fieldsOf, REBUILD_CHART } from "../target/helm.ts";

/** What shows that a chart deploys a crew. */
const inTemplates: Index<Resource> = {
  keys: ({ kind, file }) =>
    kind !== "unknown" &&
    kind !== "config-map" &&
    file.path.includes("/templates/") &&
    file.text.includes("kubemoot.ai/")
      ? [""]
      : [],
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
  project: { skill: checkCopy, module: checkCopy, unknown: checkStub },
});

function deploysCrew(project: ProjectView): boolean {
  const templates = `${project.environment.root}/templates/`;
  return project.memo("deploys-crew", () =>
    project.lookup(inTemplates, "").some(({ file }) => file.path.startsWith(templates)),
  );
}

function checkCopy(source: Skill | Module, project: ProjectView, report: ProjectReport): void {
  const { environment } = project;
  const { root, files, config, isMarked } = environment;
  // A rendered chart has no copies left.
  if (source.format === "manifest" || !isMarked || environment.deployments) return;
  const isChart = project.memo("is-chart", () => files.realPath(`${root}/Chart.yaml`) !== undefined);
  if (!isChart || (source.kind === "skill" && settingsOf(config, "helm").exclude?.includes(source.name))) return;
  const written = project.lookup(copies, `${source.kind}/${source.name}`).filter(isGenerated);
  const [first] = written;
  if (!first) {
    // A SKILL.md in a chart's repository is more often for the tools that its authors use.
    const isForTools = /\/\.[^/]+\//.test(source.file.path.slice(root.length));
    const isWanted = project.lookup(copies, "").length > 0 || (source.format === "source" && deploysCrew(project));
    if (!isForTools && isWanted)
      report(source, `the chart has no copy of this ${source.kind}, so Helm does not install it`, REBUILD);
    return;
  }
  const withLf = (text: string): string => text.replaceAll("\r\n", "\n");
  const text = withLf(written.map(({ file, extent }) => sliceOf(file.text, extent)).join(""));
  // 0.2.0 kept each body in a file of its own.
  const bodyFile = /^ {2}content: \{\{ \.Files\.Get "(.*?)"/m.exec(text)?.[1];
  const path = bodyFile === undefined ? first.file.path : `${root}/${bodyFile}`;
  // The crew may have come from --crew.
  const label =
    source.crew?.text ?? (source.kind === "skill" ? /kubemoot\.ai\/crew":"(.*?)"/.exec(text)?.[1] : undefined);
  const bare = (copy: string): string => copy.replace(/^\n---\napiVersion: .*\n|\n+---\napiVersion: .*\n$|\n+$/g, "");
  const isFresh =
    bodyFile === undefined
      ? bare(text) === bare(copyOf(project, source, label, root))
      : text.includes(["spec:", ...fieldsOf(source), "content:"].join("\n  ")) &&
        withLf(files.read(path).text) === expandBody(project, source.body);
  const shown = path.slice(root.length + 1);
  if (isHelmIgnored(environment, root, path))
    report(source, `.helmignore lists ${shown}, so Helm does not install this ${source.kind}`, {
      help: "narrow that pattern",
      stopsBuild: false,
    });
  else if (!isFresh) report(source, `${shown} differs from this ${source.kind}, so Helm installs other text`, REBUILD);
}

const isGenerated = ({ file }: Resource): boolean => file.origin === "generated";

function checkStub(stub: Unknown, project: ProjectView, report: ProjectReport): void {
  const { copy } = stub;
  if (copy?.form !== "stub" || project.lookup(copies, `${copy.kind}/${copy.name}`).some(isGenerated)) return;
  if (!allOfKind(project, copy.kind).some(({ name }) => name === copy.name))
    report(stub, EMPTY_STUB, { help: "remove it, or name the source that it includes" });
}
