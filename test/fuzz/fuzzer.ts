import { breakdownOf, crewsOf, differencesOf, expandBody, promptOfAgent } from "@adl/compiler";
import { REGISTRY } from "@adl/hosts";
import { allOfKind, parseConfig, readToolList, sourceOf, type Diagnostic } from "@adl/model";
import { parseBuildRecord } from "@adl/workspace";
import { seeded } from "../../bench/random.js";
import { filesOf, projectOf, ROOT, RULES, type Files } from "../../packages/checker/test/harness.ts";

const PIECES = [
  ...`WHEN THEN ALWAYS NEVER ASSERT( DEFINE CONST COMPONENT AS INCLUDE FOREACH END DEFER STEP {{ }} {{- -}} {{end}} {{else}}
      ( ) [ ] { } " ' \` \`\`\` : # - | > &a *a <<: --- ... \\ \${ < , = ? ! %YAML null 0 __proto__ constructor`.split(
    /\s+/,
  ),
  ...[
    "\n",
    "\n  ",
    "\r\n",
    "\r",
    "\t",
    " ",
    ": ",
    "- ",
    "\uFEFF",
    "\u0085",
    "\u2028",
    "\uFDD0",
    "\ud83d",
    "é",
    "漢",
    "\0",
  ],
  ...[
    "{{ if .a }}",
    "{{ range .a }}",
    '{{ include "a" . | nindent 2 }}',
    "{{ `a` }}",
    "# adl-ignore missing-then\n",
    "# adl-ignore-file x\n",
  ],
  ...["\n<!--\n", "\n-->\n", "\n<pre>\n", "</pre>", "\n> ```\n", "\n\n    ", "[a](b.md)"],
];

const QUESTIONS = {
  "a.selection.yaml": "crew: ops\nquestions:\n  - ask: Why?\n    skills: [pods]\n    agents: [lead]\n",
  "pods.adl": "---\ndescription: Find why.\ncrew: ops\n---\nALWAYS look\n",
  "lead.yaml":
    "apiVersion: kubemoot.ai/v1alpha1\nkind: Agent\nmetadata: { name: lead, labels: { kubemoot.ai/crew: ops } }\nspec: { discussRole: coordinator }\n",
  "answer.txt": '```json\n{"selected": ["lead"], "brief": "a \\" }", "skills": ["pods"]}\n```',
};

/** The rules' own examples, each also as a Helm template, and any further projects. */
export function seedsWith(more: Files[]): Files[] {
  const examples = [...RULES.flatMap(({ bad, good }) => [filesOf(bad), filesOf(good)]), QUESTIONS, ...more];
  const asChart = (files: Files) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path.replace(/^(?=[\w-]+\.yaml$)/, "templates/"), text]),
    );
  return [
    ...examples,
    ...examples.filter((files) => Object.keys(files).some((path) => path.endsWith(".yaml"))).map(asChart),
  ];
}

function mutate(text: string, other: string, { below, pick }: ReturnType<typeof seeded>) {
  const at = below(text.length + 1);
  const end = Math.min(text.length, at + below(pick([2, 10, 80])));
  const from = below(other.length);
  const insertion = pick([
    () => "",
    () => pick(PIECES),
    () => pick(PIECES),
    () => pick(PIECES).repeat(below(40)),
    () => text.slice(at, end).repeat(2),
    () => other.slice(from, from + below(120)),
  ])();
  return text.slice(0, at) + insertion + text.slice(pick([at, end]));
}

function assertSound({ file, start, end, message, related = [], fix }: Diagnostic) {
  const places = [{ file, start, end }, ...related, ...(fix?.edits ?? []).map((edit) => ({ file, ...edit }))];
  if (places.some((place) => !(place.start >= 0 && place.start <= place.end && place.end <= place.file.text.length)))
    throw new Error(`a span is outside its file: ${message}`);
  if (/\[object|\bNaN\b/.test(message) && !/\[object|NaN/.test(file.text))
    throw new Error(`a broken message: ${message}`);
}

/** Reads one changed file of a project with every reader that applies, and throws if anything is unsound. */
function exercise(files: Files, name: string, text: string) {
  if (name.endsWith(".json")) {
    parseBuildRecord(text);
    const { problems } = parseConfig(text, REGISTRY);
    if (name === "adl.config.json" && problems.length > 0) return;
  }
  // The workspace refuses a configuration whose tool list it cannot read, so only readable ones reach a project.
  const project = projectOf(name === "tools.json" && isToolList(text) ? { ...files, [name]: text } : files);
  const snapshotOf = (of: typeof project) => ({
    crews: crewsOf({ project: of, paths: [...of.paths()] }),
    asWritten: () => (resource) => ({ resource, project: of.view }),
  });
  if (name !== "adl.config.json") project.setFile(sourceOf(`${ROOT}/${name}`, text));
  for (const path of project.paths()) project.diagnosticsOf(path).forEach(assertSound);
  for (const agent of allOfKind(project.view, "agent")) promptOfAgent(project.view, agent);
  for (const skill of allOfKind(project.view, "skill")) expandBody(project.view, skill.body);
  const changed = snapshotOf(project);
  for (const crew of changed.crews) for (const { selectorOf } of REGISTRY.hosts) selectorOf?.(crew)?.read?.(text);
  // Counting tokens costs more than all the rest.
  if (text.length % 16 > 0) return;
  differencesOf(snapshotOf(projectOf(files)), changed);
  for (const agent of allOfKind(project.view, "agent"))
    breakdownOf(project.view, agent, promptOfAgent(project.view, agent).text ?? "", changed.asWritten());
}

function isToolList(text: string) {
  try {
    return readToolList("cluster", JSON.parse(text)) !== undefined;
  } catch {
    return false;
  }
}

export interface Failure {
  name: string;
  text: string;
  problem: string;
}

/** Tries mutated inputs, and gives the shortest that showed each problem. */
export function fuzz(seeds: Files[], runs: number, seed: number, slowMs = Infinity): Failure[] {
  const random = seeded(seed);
  const failures = new Map<string, Failure>();
  for (let run = 0; run < runs; run++) {
    const files = random.pick(seeds);
    const name = random.pick(Object.keys(files));
    let text = files[name];
    for (let edits = 1 + random.below(6); edits > 0; edits--)
      text = mutate(text, random.pick(Object.values(random.pick(seeds))), random);
    const started = performance.now();
    let problem: string | undefined;
    try {
      exercise(files, name, text);
      if (performance.now() - started > slowMs) problem = `slow: ${name}`;
    } catch (error) {
      problem = (error as Error).stack?.split("\n").slice(0, 3).join("\n");
    }
    const key = problem?.replace(/"[^\n]*"/, "");
    if (problem && key && text.length < (failures.get(key)?.text.length ?? Infinity))
      failures.set(key, { name, text, problem });
  }
  return [...failures.values()];
}
