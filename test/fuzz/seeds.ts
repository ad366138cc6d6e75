// The projects that the fuzzer starts from: the rules' examples, the checker's cases, and the example crew.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { casesInFolder, withoutMarks } from "../../packages/checker/test/case-files.ts";
import { filesOf, RULES, type Files } from "../../packages/checker/test/harness.ts";
import { WHOLE_PROJECTS } from "./whole-projects.ts";

/** The whole projects are few, but only they get far into a build. */
const WHOLE_PROJECT_WEIGHT = 12;

export function filesIn(folder: string): Files {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

function asTemplates(files: Files): Files {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path.replace(/^(?=[\w-]+\.yaml$)/, "templates/"), text]),
  );
}

/** `root` is the checkout. */
export function seedsIn(root: string): Files[] {
  const examples = [
    ...RULES.flatMap(({ bad, good }) => [filesOf(bad), filesOf(good)]),
    ...casesInFolder(join(root, "packages/checker/test/cases")).map(({ files }) => withoutMarks(files).files),
  ];
  const manifests = examples.filter(
    (files) => !("Chart.yaml" in files) && Object.keys(files).some((path) => /^[\w-]+\.yaml$/.test(path)),
  );
  return [
    ...examples,
    ...manifests.map(asTemplates),
    filesIn(join(root, "examples/on-call")),
    ...Array.from({ length: WHOLE_PROJECT_WEIGHT }, () => Object.values(WHOLE_PROJECTS)).flat(),
  ];
}
