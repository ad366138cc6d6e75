import { expandBody } from "@adl/compiler";
import {
  CREW_LABEL,
  either,
  flag,
  list,
  namespaceName,
  object,
  text,
  type CrewModel,
  type Emitter,
  type ExactCrew,
  type Module,
  type ProjectView,
  type Skill,
  type Target,
} from "@adl/model";
import { hasHole } from "@adl/parser";
import { escapedJson, toYaml } from "../../shared/emit/yaml.ts";
import { checkedSkillFiles, KINDS, KUBEMOOT_API, requireCrewName } from "./manifests.ts";

/** Helm would run `{{`, and deletes `<no value>` from all that it renders. */
const UNSAFE_IN_TEMPLATE = /\{(?=\{)|<(?=no value>)/g;

export const REBUILD_CHART = "run adl build --target helm -o CHART, and commit what it writes";

export const helmTarget: Target = {
  name: "helm",
  needsCrew: true,
  skipsRendering: true,
  settings: {
    values: either([text(), list(text())], { doc: "Values files for helm template." }),
    namespace: namespaceName("The namespace to render for."),
    release: text({ min: 1, doc: "The release name to render for." }),
    apiVersions: object({}, { others: flag(), doc: "Whether the cluster has each API that the chart asks about." }),
    kubeVersion: text({ min: 1, doc: "The Kubernetes version to render for." }),
  },
  emit: emitCrews,
};

function emitCrews(crews: readonly ExactCrew[], out: Emitter): void {
  const isSource = ({ format }: Skill | Module): boolean => format !== "manifest";
  const byName = new Map<string | undefined, CrewModel>(crews.map((crew) => [crew.name, crew]));
  const emitted = new Set<Module>();
  for (const crew of crews) {
    const skills = crew.skills.filter(isSource);
    if (skills.length > 0 && requireCrewName(crew, skills, out)) {
      checkedSkillFiles({ ...crew, skills }, out);
      for (const skill of skills) emitSource(crew, skill, out);
    }
    for (const module of crew.modules.filter(isSource)) {
      if (!emitted.has(module)) emitSource(byName.get(module.crew?.text) ?? crew, module, out);
      emitted.add(module);
    }
    for (const { name, format } of [...crew.skills, ...crew.modules, ...crew.agents]) {
      if (format === "manifest") out.note("Only .adl and SKILL.md sources are written, not the manifests of", name);
    }
  }
  if (out.isEmpty || out.options.intoChart) return;
  const name = crews.find((crew) => crew.name !== "" && !hasHole(crew.name))?.name ?? "prompts";
  out.file(crews, "Chart.yaml", toYaml({ apiVersion: "v2", name, version: "0.1.0" }));
  out.note("The output is a chart of its own; pass -o CHART to add the sources to yours");
}

function emitSource(crew: CrewModel, source: Skill | Module, out: Emitter): void {
  const label = source.kind === "skill" ? crew.name : source.crew?.text;
  for (const [path, content] of chartFilesOf(crew.view, source, label)) out.file(crew, path, content);
}

export function templatePathOf({ kind, name }: Pick<Skill | Module, "kind" | "name">): string {
  return `templates/adl/${kind}-${name}.yaml`;
}

/** A source's copy in a chart, by path. The body goes in a file of its own, which Helm does not read as a template. */
export function chartFilesOf(
  project: ProjectView,
  source: Skill | Module,
  label: string | undefined,
): Map<string, string> {
  const body = expandBody(project, source.body);
  const bodyPath = `files/adl/${source.kind}s/${source.name}.txt`;
  const quoted = (text: string): string => escapedJson(text, UNSAFE_IN_TEMPLATE);
  const required = `required "${bodyPath} is missing or in .helmignore"`;
  const content = `{{ .Files.Get "${bodyPath}" | ${required} | quote | replace "<no value>" "\\\\x3cno value>" }}`;
  const lines = [
    "# Written by adl build --target helm. Edit the source and build again.",
    `apiVersion: ${KUBEMOOT_API}`,
    `kind: ${KINDS[source.kind]}`,
    "metadata:",
    `  name: ${quoted(source.name)}`,
    ...(label ? ["  labels:", `    ${CREW_LABEL}: ${quoted(label)}`] : []),
    "spec:",
    ...(source.kind === "skill" ? [`  description: ${quoted(source.description.text)}`] : []),
    ...(source.order === undefined ? [] : [`  order: ${source.order}`]),
    `  content: ${body === "" ? '""' : content}`,
  ];
  const files = new Map([[templatePathOf(source), `${lines.join("\n")}\n`]]);
  return body === "" ? files : files.set(bodyPath, body);
}
