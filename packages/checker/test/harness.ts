import { isKustomization, OverlayOutline, REGISTRY } from "@adl/hosts";
import { Catalogue, readToolList, sourceOf, type Config, type Example } from "@adl/model";
import { Project } from "../src/engine/project.ts";
import { DESCRIPTION } from "../src/rules/examples.ts";

export type Files = Record<string, string>;

export const RULES = [...REGISTRY.rules.values()];

export const ROOT = "/project";

/** A project that lives in memory. Its root is marked if it has a Chart.yaml or an adl.config.json. */
export function projectOf(files: Files, isIncremental = false) {
  const textOf = (path: string) => files[path.slice(ROOT.length + 1)];
  const read = (path: string) => sourceOf(path, textOf(path) ?? "");
  const paths = Object.keys(files).map((path) => `${ROOT}/${path}`);
  const config: Config = JSON.parse(files["adl.config.json"] ?? "{}");
  const tools = Object.entries(config.tools ?? {}).flatMap(
    ([server, list]) => readToolList(server, typeof list === "string" ? JSON.parse(files[list]) : list) ?? [],
  );
  const exists = (path: string) => Object.keys(files).some((name) => `${ROOT}/${name}/`.startsWith(`${path}/`));
  const isExecutable = (path: string) => (textOf(path) === undefined ? undefined : false);
  const project = new Project(
    {
      root: ROOT,
      isMarked: "adl.config.json" in files || "Chart.yaml" in files,
      config,
      configFolder: ROOT,
      catalogue: new Catalogue(tools),
      overlays: new OverlayOutline(paths.filter(isKustomization).map(read), (path) => read(path).text),
      registry: REGISTRY,
      files: { exists, realPath: (path) => (exists(path) ? path : undefined), read, isExecutable },
      keepsDocuments: false,
    },
    isIncremental,
  );
  for (const path of paths) project.setFile(read(path));
  return project;
}

export function diagnosticsIn(project: Project) {
  return [...project.paths()].sort().flatMap((path) => project.diagnosticsOf(path));
}

/** A lone text is the body of a skill source. */
export function filesOf(example: Example): Files {
  return typeof example === "string"
    ? { "skill.adl": `---\ndescription: "${DESCRIPTION}"\n---\n${example}` }
    : { ...example };
}
