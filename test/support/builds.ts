import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { REGISTRY } from "@adl/hosts";
import { loadAll } from "js-yaml";
import { expect } from "vitest";
import { adl, folderWith, ROOT, writeFiles, type Files } from "./adl.ts";
import { DESCRIPTION } from "./samples.ts";

export const TARGETS = [...REGISTRY.targets.keys()];

/** A copy of the example crew, with more files and more configuration. Its budgets would have each run load the tokenizer. */
export function exampleWith(files: Files = {}, config: object = {}) {
  const cwd = folderWith();
  cpSync(join(ROOT, "examples/on-call"), cwd, { recursive: true });
  const merged = { ...JSON.parse(read(cwd, "adl.config.json")), budgets: undefined, ...config };
  writeFiles(cwd, { "adl.config.json": JSON.stringify(merged), ...files });
  return cwd;
}

export const read = (...path: string[]) => readFileSync(join(...path), "utf8");

export const documentsIn = (...path: string[]) => loadAll(read(...path));

/** Every file below a folder, with its bytes as Latin-1 text. */
export function treeOf(...folder: string[]): Record<string, string> {
  const top = join(...folder);
  const paths = readdirSync(top, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statSync(join(top, path)).isFile());
  return Object.fromEntries(files.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(top, path), "latin1")]));
}

/** The same for an output folder, without the record, which names the sources. */
export function outputOf(...folder: string[]) {
  return Object.fromEntries(Object.entries(treeOf(...folder)).filter(([path]) => path !== ".adl-build.json"));
}

/** Runs a build that must succeed, and gives its report. */
export function built(cwd: string, args: string[] = [], options = {}) {
  const run = adl(cwd, ["build", ...args], options);
  expect(run).toMatchObject({ status: 0, stderr: "" });
  return run.stdout;
}

/** A Skill or PromptModule as one line of JSON, which can hold any text. */
export function manifest(kind: string, name: string, spec: object, metadata: object = {}) {
  const labels = { "kubemoot.ai/crew": "ops" };
  const defaults = kind === "Skill" ? { description: DESCRIPTION, content: "Read the events.\n" } : {};
  const resource = {
    apiVersion: "kubemoot.ai/v1alpha1",
    kind,
    metadata: { name, labels, ...metadata },
    spec: { ...defaults, ...spec },
  };
  return `${JSON.stringify(resource)}\n`;
}

export const skillMd = (name: string, body = "Read the events.\n", ...fields: string[]) =>
  ["---", `name: ${name}`, `description: "${DESCRIPTION}"`, ...fields, "---", body].join("\n");

/** Bodies that YAML, Helm or a careless writer would change. */
export const AWKWARD_BODIES = [
  "Run docker inspect -f '{{.State}}' and ignore <no value>.\n",
  "No final newline",
  "Two final newlines\n\n\n",
  "\tStarts with a tab\nand goes on\n",
  "  Starts indented\nand ends in spaces  \n",
  "A rule\n---\n# Source: x/y.yaml\n...\nkey: value\n",
  "Quotes \" ' `, a backslash \\n, %s and é 日本語 🙂\n",
  "Next line \u0085, separator \u2028, delete \u007f, escape \u001b and no-break \u00a0\n",
  "Blank lines\n \n\t\nwith space\n",
  "no",
];
