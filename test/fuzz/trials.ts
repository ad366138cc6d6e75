// What is done with an input, and what must hold of the result. All goes through the public API.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { REGISTRY } from "@adl/hosts";
import type * as Api from "../../packages/api/src/index.ts";
import { commitAll } from "../support/git.ts";
import type { Input } from "./inputs.ts";
import type { startModelServer } from "./model-server.ts";
import { mutate } from "./mutations.ts";
import { filesIn } from "./seeds.ts";
import type { Scratch } from "./scratch.ts";

export interface Bench extends Input {
  readonly api: typeof Api;
  /** Holds the input. */
  readonly cwd: string;
  readonly scratch: Scratch;
  readonly model: Awaited<ReturnType<typeof startModelServer>>;
}

interface Trial {
  /** The trial is for one in this many inputs. The slower it is, the rarer. */
  readonly oneIn: number;
  readonly suits?: (input: Input) => boolean;
  readonly run: (bench: Bench) => void | Promise<void>;
}

const TARGETS = [...REGISTRY.targets.keys()];
const ANSWER = '```json\n{"selected": ["lead"], "brief": "a \\" }", "skills": ["pods"]}\n```';
/** What a value leaves in a text when it is printed by mistake. */
const LEAKED_VALUE = /\[object \w+\]|\[native code\]|\bNaN\b|\bundefined\b/g;

const findingsOf = ({ api, cwd }: Bench) => api.check(["."], { cwd, severity: "info" }).diagnostics;
const linesOf = (text: string) => text.split(/(?<=\n|\r(?!\n))/);
const save = ({ cwd, path }: Bench, text: string) => writeFileSync(join(cwd, path), text);
/** A chart or a kustomization is built from what another program makes of it, which is not under test. */
const needsNoHelm = ({ files }: Input) =>
  !Object.keys(files).some((path) => /(?:Chart|kustomization)\.yaml$/.test(path));
const has = (pattern: RegExp) => (input: Input) =>
  needsNoHelm(input) && Object.entries(input.original).some((file) => pattern.test(file.join("\n")));

function assertNoLeak(output: string, { files }: Input) {
  for (const [leak] of output.matchAll(LEAKED_VALUE))
    assert(Object.values(files).join().includes(leak), `a value is printed as ${leak}\n${output}`);
}

function assertInside(text: string | undefined, range: Omit<Api.LocatedDiagnostic, "rule">, rule: string) {
  const { line, column, endLine, endColumn } = range;
  // A folder that is named as a file has no text, and is reported at its start.
  const lines = linesOf(`${text ?? ""} `);
  const exists = (row: number, at: number) => at >= 1 && at <= lines[row - 1]?.length;
  const isInOrder = line < endLine || (line === endLine && column <= endColumn);
  assert(exists(line, column) && exists(endLine, endColumn) && isInOrder, `a span of ${rule} is outside its file`);
}

function check(bench: Bench) {
  const { files } = bench;
  for (const found of findingsOf(bench)) {
    for (const place of [found, ...(found.related ?? [])]) assertInside(files[place.file], place, found.rule);
    for (const edit of found.fix?.edits ?? []) assertInside(files[found.file], edit, found.rule);
    assertNoLeak(`${found.message} ${found.help ?? ""}`, bench);
  }
}

function parse({ api, text, random }: Bench) {
  api.walk(api.parse(text, random.pick(["prompt", "scenario"])).statements, ({ start, end }, parent) => {
    const isInside = (parent?.start ?? 0) <= start && start <= end && end <= (parent?.end ?? text.length);
    assert(isInside, "a statement is outside its parent");
  });
}

function format(bench: Bench) {
  const { api, cwd, path, text } = bench;
  const formatted = api.format(text, join(cwd, path));
  if (formatted === text) return;
  assert.equal(api.format(formatted, join(cwd, path)), formatted, "formatting twice differs from once");
  assert.equal(formatted.replace(/\s/g, ""), text.replace(/\s/g, ""), "formatting changes more than whitespace");
  const errors = () => findingsOf(bench).flatMap(({ rule, severity }) => (severity === "error" ? rule : []));
  const before = new Set(errors());
  save(bench, formatted);
  for (const rule of errors()) assert(before.has(rule), `formatting brings ${rule}`);
}

function resave(bench: Bench) {
  const placesOf = (all: readonly Api.LocatedDiagnostic[]) =>
    all.map(({ file, line, rule }) => `${file}:${line} ${rule}`);
  const before = placesOf(findingsOf(bench));
  const [how, text] = bench.random.pick([
    ["CRLF", bench.text.replaceAll("\n", "\r\n")],
    ["a byte order mark", `\uFEFF${bench.text}`],
  ]);
  save(bench, text);
  const findings = findingsOf(bench);
  // Some hosts misread a byte order mark, and then so must the checker.
  if (findings.some(({ message }) => message.includes("byte order mark"))) return;
  const after = placesOf(findings);
  const changed = [...before.filter((at) => !after.includes(at)), ...after.filter((at) => !before.includes(at))];
  assert(changed.length === 0, `${how} changes ${changed[0]?.split(" ").at(-1)}\n${changed.join("\n")}`);
}

async function compile(bench: Bench) {
  const { api, cwd, random } = bench;
  const { files, notes } = await api.compile(["."], { cwd, target: random.pick(TARGETS) });
  assert.equal(new Set(files.map(({ path }) => path)).size, files.length, "a build has two files at one path");
  for (const { path, bytes } of files) {
    assert(!/^\/|(?:^|\/)\.\.(?:\/|$)/.test(path), `a built file is outside the output folder\n${path}`);
    if (/\.(?:ya?ml|json|md|xml)$/.test(path)) assertNoLeak(Buffer.from(bytes).toString(), bench);
  }
  assertNoLeak(notes.join("\n"), bench);
}

async function prompt(bench: Bench) {
  const { api, cwd, files, random } = bench;
  const { crews } = await api.stats(["."], { cwd });
  const requests = crews.flatMap(({ agents, skills }) => [
    { catalog: true },
    ...agents.map(({ name }) => ({ agent: name })),
    ...skills.map(({ name }) => ({ skill: [name] })),
  ]);
  const request = random.pick(requests) ?? { catalog: true };
  const { text, sources } = await api.prompt(["."], { cwd, sources: true, ...request });
  assertNoLeak(text, bench);
  for (const source of sources ?? [])
    assert(!source || source.line <= linesOf(files[source.file]).length, "a prompt's line has no source");
  if ("agent" in request) await api.agentStats(request.agent, ["."], { cwd });
}

async function diff(bench: Bench) {
  const { api, original, scratch, text } = bench;
  const cwd = scratch.copyOf(original);
  commitAll(cwd);
  save({ ...bench, cwd }, text);
  await api.diff("HEAD", ["."], { cwd });
  commitAll(cwd);
  assert(!(await api.diff("HEAD", ["."], { cwd })).differs, "a project differs from itself");
}

async function test({ api, cwd, model, random, text }: Bench) {
  model.answer = mutate(ANSWER, text, random);
  const { summary } = await api.test(["."], { cwd, url: model.url, model: "any", retries: 0 });
  assert.equal(summary.passed + summary.failed + summary.errors, summary.questions, "a question has no result");
}

async function review(bench: Bench) {
  const { api, random, text } = bench;
  const cwd = bench.scratch.copyOf(bench.files);
  const answerTo = (request: string) => {
    const ids = request.match(/(?<=^\[)\w+/gm) ?? [];
    const finding = { kind: "gap", rules: [random.pick(ids), random.pick(ids)], situation: text, why: "" };
    const answer = JSON.stringify({ findings: [finding] });
    return random.pick([answer, answer, mutate(answer, text, random)]);
  };
  const ask = ({ user }: { user: string }) => Promise.resolve(answerTo(user));
  const options = { cwd, model: "any", ask, context: random.pick([2000, 32_000]) };
  const { newFindings, findings, answers, unreviewed } = await api.review(["."], options);
  assert("adl-review.json" in bench.files || findings.length === newFindings, "a finding is lost or shown twice");
  assert.deepEqual((await api.review(["."], { cwd, check: true })).unreviewed, unreviewed, "the record differs");
  const record = join(cwd, "adl-review.json");
  if (answers === 0 || !existsSync(record)) return;
  const files = { ...bench.files, "adl-review.json": mutate(readFileSync(record, "utf8"), text, random) };
  writeFileSync(record, files["adl-review.json"]);
  check({ ...bench, cwd, files });
  await api.review(["."], { ...options, all: true });
}

/** The import has a proof of its own. This holds it to the build, and to leaving all as it was when it refuses. */
async function importAll({ api, files, random, scratch }: Bench) {
  const cwd = scratch.copyOf(files);
  const build = () =>
    api.compile(["."], { cwd }).then(
      (built) =>
        built.files.flatMap(({ path, bytes }) =>
          path.endsWith(".txt") ? `${path}\n${Buffer.from(bytes).toString()}` : [],
        ),
      () => undefined,
    );
  const [tree, before] = [filesIn(cwd), await build()];
  const options = { cwd, fragments: random.below(2) === 0, dryRun: random.below(5) === 0 };
  const report = await api.importManifests(["."], options).catch((error: unknown) => {
    assert.deepEqual(filesIn(cwd), tree, "a refused import changes files");
    throw error;
  });
  assertNoLeak(JSON.stringify(report), { files } as Input);
  if (options.dryRun) assert.deepEqual(filesIn(cwd), tree, "a dry run changes files");
  else if (before) assert.deepEqual(await build(), before, "an import changes what is built");
}

function inspect(bench: Bench) {
  const { rules, tables } = bench.api.inspect(["."], { cwd: bench.cwd });
  for (const rule of rules) assertInside(bench.files[rule.file], rule, "a rule");
  assertNoLeak(JSON.stringify([rules.map(({ reading }) => reading), tables]), bench);
}

function init({ api, files, random, scratch, text }: Bench) {
  const name = mutate("ops", text, random);
  api.init({ cwd: scratch.copyOf(files), ...random.pick([{}, { crew: name }, { agentSkill: ".agents/skills" }]) });
}

export const TRIALS: Record<string, Trial> = {
  check: { oneIn: 1, run: check },
  parse: { oneIn: 10, run: parse },
  format: { oneIn: 10, run: format },
  resave: { oneIn: 25, suits: ({ text }) => !/[\r\uFEFF]/.test(text), run: resave },
  compile: { oneIn: 12, suits: needsNoHelm, run: compile },
  prompt: { oneIn: 50, suits: needsNoHelm, run: prompt },
  test: { oneIn: 30, suits: has(/\.selection\.yaml\n/), run: test },
  review: { oneIn: 40, suits: needsNoHelm, run: review },
  inspect: { oneIn: 10, run: inspect },
  import: { oneIn: 40, suits: has(/kind"?: "?(?:Skill|PromptModule)/), run: importAll },
  init: { oneIn: 500, run: init },
  diff: { oneIn: 1000, suits: (input) => needsNoHelm(input) && input.text !== input.original[input.path], run: diff },
};
