// Writes sources into a chart, as one template for each crew. See ../../shared/helm/copies.ts for how they are read back.

import { expandBody } from "@adl/compiler";
import {
  agentsLoading,
  allOfKind,
  compareText,
  copies,
  CREW_LABEL,
  either,
  flag,
  isWithin,
  list,
  namespaceName,
  object,
  quote,
  settingsOf,
  text,
  type CrewModel,
  type Emitter,
  type ExactCrew,
  type Module,
  type ProjectView,
  type Resource,
  type Skill,
  type Target,
  type Unknown,
} from "@adl/model";
import { hasHole } from "@adl/parser";
import { appendTo, asRecord } from "@adl/util";
import { escapedJson, toYaml, unlessEmpty } from "../../shared/emit/yaml.ts";
import { METADATA_FILE } from "../../shared/helm/copies.ts";
import { checkedSkillFiles, KINDS, KUBEMOOT_API, requireCrewName } from "./manifests.ts";

type Source = Skill | Module;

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

const HEAD = "{{/* Written by adl build --target helm. Edit the sources and build again. */ -}}\n";

function emitCrews(crews: readonly ExactCrew[], out: Emitter): void {
  const { intoChart: chart, isTaken } = out.options;
  const isSource = ({ format }: Source): boolean => format !== "manifest";
  const byName = new Map<string | undefined, CrewModel>(crews.map((crew) => [crew.name, crew]));
  const files = new Map<string, { readonly crew: CrewModel; readonly key: string; readonly text: string }[]>();
  const emitted = new Map<string, string>();
  const add = (crew: CrewModel, source: Source, file: string): void => {
    const [key, label] = [keyOf(source), source.kind === "skill" ? crew.name : source.crew?.text];
    const copy = copyOf(crew.view, source, label, chart);
    // A subchart must hold what its own stubs include.
    const subchart = /^.*\/(?=templates\/)/.exec(
      stubsOf(crew.view, source, chart)[0]?.file.path.slice(`${chart}/`.length) ?? "",
    );
    if (!emitted.has(key)) appendTo(files, `${subchart?.[0] ?? ""}templates/adl/${file}`, { crew, key, text: copy });
    else if (emitted.get(key) !== copy)
      out.fail(source, `the chart would have two of the ${source.kind} ${quote(source.name)}`, "rename one");
    emitted.set(key, copy);
  };
  for (const crew of crews) {
    const skills = crew.skills.filter(isSource);
    if (skills.length > 0 && requireCrewName(crew, skills, out)) {
      checkedSkillFiles({ ...crew, skills }, out);
      for (const skill of skills) add(crew, skill, crew.name);
    }
    for (const module of crew.modules.filter(isSource))
      add(byName.get(module.crew?.text) ?? crew, module, fileOfModule(crew, module));
  }
  for (const view of new Set(crews.map((crew) => crew.view))) refuseEmptyStubs(view, chart, out);
  for (const [stem, items] of files) {
    let path = `${stem}.yaml`;
    for (let number = 2; isTaken?.(path); number++) path = `${stem}.${number}.yaml`;
    items.sort((a, b) => compareText(a.key, b.key));
    out.file([...new Set(items.map(({ crew }) => crew))], path, HEAD + items.map((item) => item.text).join(""));
  }
  if (out.isEmpty) out.note("Only .adl and SKILL.md sources are written; adl import makes sources of manifests");
  if (out.isEmpty || chart !== undefined) return;
  out.file(
    crews,
    "Chart.yaml",
    toYaml({ apiVersion: "v2", name: crews.map(nameOf).find(Boolean) ?? "prompts", version: "0.1.0" }),
  );
  out.note("The output is a chart of its own; pass -o CHART to add the sources to yours");
}

const keyOf = ({ kind, name }: Pick<Resource, "kind" | "name">): string => `${kind}/${name}`;
const nameOf = ({ name = "" }: { readonly name?: string | undefined }): string => (hasHole(name) ? "" : name);

/** Each crew may be built on its own, so a module that several may bring has a file to itself. */
function fileOfModule(owner: CrewModel, module: Module): string {
  const names = [module, ...agentsLoading(owner.view, module)].map(({ crew }) => nameOf({ name: crew?.text }));
  const [only, other] = new Set(names.filter(Boolean));
  if (only === undefined && nameOf(owner) === "") return "modules";
  return only !== undefined && other === undefined ? only : `module-${module.name}`;
}

function stubsOf(project: ProjectView, source: Source | undefined, chart: string | undefined): Unknown[] {
  return project
    .lookup(copies, source ? keyOf(source) : "")
    .filter(({ copy, file }) => copy?.form === "stub" && chart !== undefined && isWithin(chart, file.path));
}

export const EMPTY_STUB = "no source gives this manifest its text, so Helm cannot render the chart";

function refuseEmptyStubs(project: ProjectView, chart: string | undefined, out: Emitter): void {
  const excluded = settingsOf(project.environment.config, helmTarget.name).exclude ?? [];
  const skills = allOfKind(project, "skill").filter(({ name }) => !excluded.includes(name));
  const sources = new Set([...skills, ...allOfKind(project, "module")].map(keyOf));
  for (const stub of stubsOf(project, undefined, chart))
    if (stub.copy && !sources.has(keyOf(stub.copy)))
      out.fail(stub, EMPTY_STUB, "remove it, or name the source that it includes");
}

/** What a source adds to the generated template of a chart. `label` is its crew. */
export function copyOf(
  project: ProjectView,
  source: Source,
  label: string | undefined,
  chart: string | undefined,
): string {
  const spec = [...fieldsOf(source), `content: ${scalarOf(expandBody(project, source.body))}`].join("\n");
  const templates = new Set(stubsOf(project, source, chart).map(({ copy }) => copy?.template));
  if (templates.size > 0)
    return [...templates].map((name = "") => `{{- define "${name}" -}}\n${spec}\n{{- end }}\n`).join("");
  const metadata = [`name: ${quoted(source.name)}`, ...metadataOf(project, source, label, chart)].join("\n");
  return `\n---\napiVersion: ${KUBEMOOT_API}\nkind: ${KINDS[source.kind]}\nmetadata:\n${indented(metadata)}\nspec:\n${indented(spec)}\n`;
}

export function fieldsOf(source: Source): string[] {
  return [
    ...(source.kind === "skill" ? [`description: ${quoted(source.description.text)}`] : []),
    ...(source.order === undefined ? [] : [`order: ${source.order}`]),
  ];
}

const quoted = (value: string): string => escapedJson(value, UNSAFE_IN_TEMPLATE);
const indented = (lines: string): string => lines.replace(/^(?=.)/gm, "  ");

/** Helm trims each document, and a YAML block cannot hold every character. */
const FITS_BLOCK = /^(?!\s|[^]*(?:<no value>|(?![\n\t])[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]))[^]*\S\n?$/u;

/** A block where that keeps the text, since a reviewer can read it. */
function scalarOf(body: string): string {
  if (!FITS_BLOCK.test(body)) return quoted(body);
  return `|${body.endsWith("\n") ? "" : "-"}\n${indented(body.trimEnd()).replace(/\{\{+/g, '{{ "$&" }}')}`;
}

/** The source's front matter goes over the chart's metadata, and that over the crew which a skill has by default. */
function metadataOf(
  project: ProjectView,
  source: Source,
  label: string | undefined,
  chart: string | undefined,
): string[] {
  const { files } = project.environment;
  const path = `${chart}/${METADATA_FILE}`;
  const helpers =
    chart === undefined ? "" : project.memo(`helpers:${path}`, () => (files.exists(path) ? files.read(path).text : ""));
  const template = new RegExp(`\\bdefine ("[^"\\n]*\\badl\\.${source.kind}s")`).exec(helpers)?.[1];
  const crew = label ? { [CREW_LABEL]: label } : {};
  const isOwnCrew = template === undefined || (source.crew?.start ?? 0) > 0;
  const labels = unlessEmpty({ ...asRecord(source.metadata?.labels), ...(isOwnCrew && crew) });
  const own = JSON.stringify({ namespace: source.namespace, ...source.metadata, labels });
  if (template === undefined)
    return Object.entries(JSON.parse(own) as object).map(
      ([key, value]) => `${key}: ${escapedJson(value as string, UNSAFE_IN_TEMPLATE)}`,
    );
  const fallback = source.kind === "skill" && !isOwnCrew ? JSON.stringify({ labels: crew }) : "{}";
  if (own === "{}" && fallback === "{}") return [`{{- include ${template} . | nindent 2 }}`];
  const [first, last] = [own, fallback].map((json) =>
    json === "{}" ? "" : ` (fromJson \`${json.replaceAll("`", "\\u0060")}\`)`,
  );
  return [`{{- merge${first} (include ${template} . | fromYaml)${last} | toYaml | nindent 2 }}`];
}
