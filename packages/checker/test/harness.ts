import type { Config } from "../src/config/config.ts";
import { sourceOf } from "../src/model/source.ts";
import { Project } from "../src/project/project.ts";
import { isKustomization, Overlays } from "../src/readers/kustomize.ts";
import type { Example } from "../src/rule.ts";
import { DESCRIPTION } from "../src/rules/examples.ts";
import { Catalogue, readToolList } from "../src/tools/catalogue.ts";

export type Files = Record<string, string>;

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
  const project = new Project(
    {
      root: ROOT,
      isMarked: "adl.config.json" in files || "Chart.yaml" in files,
      config,
      configFolder: ROOT,
      catalogue: new Catalogue(tools),
      overlays: new Overlays(paths.filter(isKustomization).map(read), (path) => read(path).text),
      host: { realPath: (path) => (exists(path) ? path : undefined), read },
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
