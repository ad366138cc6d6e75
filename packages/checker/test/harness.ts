import { LineIndex } from "@adl/parser";
import { expect } from "vitest";
import {
  Catalogue,
  isKustomization,
  Overlays,
  Project,
  readToolList,
  sourceOf,
  type Config,
  type Example,
} from "../src/index.ts";
import { DESCRIPTION } from "../src/rules/examples.ts";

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

const MARK = / +<<< (.+)$/gm;

/**
 * Checks text in which `<<< rule-id` ends each line where a finding starts. Any other error or warning fails, and so
 * does any other finding of a rule that is marked somewhere.
 */
export function check(example: Example) {
  const marked = filesOf(example);
  const expected = Object.entries(marked).flatMap(([path, text]) =>
    text
      .split("\n")
      .flatMap((line, at) =>
        [...line.matchAll(MARK)].flatMap(([, ids]) => ids.split(" ").map((id) => `${path}:${at + 1} ${id}`)),
      ),
  );
  const files = Object.fromEntries(Object.entries(marked).map(([path, text]) => [path, text.replace(MARK, "")]));
  const diagnostics = diagnosticsIn(projectOf(files));
  const found = diagnostics
    .filter(({ severity, rule }) => severity !== "info" || expected.some((mark) => mark.endsWith(` ${rule.id}`)))
    .map(
      ({ file, start, rule }) =>
        `${file.path.slice(ROOT.length + 1)}:${new LineIndex(file.text).positionAt(start).line} ${rule.id}`,
    );
  expect(found.sort()).toEqual(expected.sort());
  return diagnostics;
}
