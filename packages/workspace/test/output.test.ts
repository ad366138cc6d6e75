import { REGISTRY } from "@adl/hosts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buildProject } from "../src/operations/build.ts";
import { planOutput } from "../src/output/plan.ts";
import { Workspace } from "../src/projects/workspace.ts";
import { fixture, manifest, Memory, skillSource } from "./memory.ts";

const TARGETS = [...REGISTRY.targets.keys()];
const CONFIG = '{ "a2a": { "url": "https://agents.example.com", "version": "1" } }';
const SKILLS = { target: "agent-skills" };

const agentFile = (name: string, rule = `NEVER guess as ${name}`) =>
  manifest("PromptModule", `${name}-rules`, `content: ${rule}`) +
  manifest("Agent", name, `description: Reads ${name}.`, `promptRefs: [${name}-rules]`);
const skillMd = (name: string) => `---\nname: ${name}\ndescription: Diagnose failing ${name}.\n---\nNEVER guess\n`;

const projectAt = (root: string, ...skills: string[]) => ({
  [`${root}/adl.config.json`]: CONFIG,
  ...Object.fromEntries(skills.map((name) => [`${root}/${name}.adl`, skillSource(name)])),
});
const crew = () =>
  new Memory({
    ...projectAt("/project", "pods", "nodes", "disks"),
    ...Object.fromEntries(["ann", "bob", "cy"].map((name) => [`/project/${name}.yaml`, agentFile(name)])),
  });

/** Gives the plan, or throws what stopped the build. */
async function build(fileSystem: Memory, { cwd = "/project", paths = [], ...request } = {}) {
  const workspace = new Workspace({ cwd, fileSystem });
  const outcome = await buildProject(workspace, paths, { target: "kubemoot", out: "/out", ...request });
  if (!("folders" in outcome))
    throw new Error((outcome.errors ?? outcome.problems).map(({ message }) => message).join());
  return outcome.folders[0]?.plan;
}

async function freshOutput(files: Memory, request = {}) {
  await build(files, { ...request, out: "/fresh" });
  const tree = files.tree("/fresh");
  files.remove("/fresh", { recursive: true });
  return tree;
}

async function expectFresh(files: Memory, request = {}) {
  expect(files.tree("/out")).toEqual(await freshOutput(files, request));
}

async function expectRefusal(files: Memory, request: object, words: string) {
  const before = files.tree("/out");
  await expect(build(files, request)).rejects.toThrow(words);
  expect(files.tree("/out")).toEqual(before);
}

const NO_CHANGE = { writes: [], removals: [], conflicts: [] };

describe.each(TARGETS)("for %s", (target) => {
  test.each([{ paths: ["pods.adl"] }, { agent: "ann" }, { paths: ["pods.adl", "ann.yaml"] }, { crew: "ops" }])(
    "%j updates its part and leaves the rest whole",
    async (narrower) => {
      const files = crew();
      await build(files, { target });
      expect(await build(files, { target, ...narrower, check: true })).toMatchObject(NO_CHANGE);
      files.edit("/project/pods.adl", "failing", "crashing");
      await build(files, { target, ...narrower });
      await expectFresh(files, { target });
    },
  );

  test("parts that are built one by one add up, and nothing else is published", async () => {
    const files = crew();
    for (const path of ["pods.adl", "nodes.adl"]) await build(files, { target, paths: [path] });
    await expectFresh(files, { target, paths: ["pods.adl", "nodes.adl"] });
  });

  test("a source that was renamed stays, and one that was deleted goes", async () => {
    const files = crew();
    await build(files, { target });
    files.rename("/project/nodes.adl", "/project/machines.adl");
    files.remove("/project/disks.adl");
    await build(files, { target, paths: ["pods.adl"] });
    await expectFresh(files, { target });
  });

  test("a deleted crew goes with a whole build, but not with another crew's", async () => {
    const files = new Memory({
      ...projectAt("/project", "pods"),
      "/project/web.adl": skillSource("web", "NEVER lie", "dev"),
    });
    await build(files, { target });
    const before = files.tree("/out");
    files.remove("/project/web.adl");
    await build(files, { target, crew: "ops" });
    expect(files.tree("/out")).toEqual(before);
    expect((await build(files, { target, check: true })).removals).not.toEqual([]);
    await build(files, { target });
    await expectFresh(files, { target });
  });

  test("the last source takes its output along", async () => {
    const files = new Memory(projectAt("/project", "pods"));
    await build(files, { target });
    files.remove("/project/pods.adl");
    await build(files, { target });
    expect(files.tree("/out")).toEqual({});
    await expect(build(files, { target })).rejects.toThrow("no ");
  });

  test("a checkout that has moved is still the same project", async () => {
    const files = crew();
    await build(files, { target });
    files.rename("/project", "/moved");
    files.remove("/moved/nodes.adl");
    await build(files, { target, cwd: "/moved" });
    await expectFresh(files, { target, cwd: "/moved" });
  });

  test("output with the line ends of a Windows checkout is up to date, and can be replaced or removed", async () => {
    const files = crew();
    await build(files, { target });
    for (const [path, text] of Object.entries(files.tree("/out")))
      if (!text.includes("\0")) files.edit(`/out/${path}`, "\n", "\r\n");
    files.edit("/out/.adl-build.json", "\n", "\r\n");
    expect(await build(files, { target, check: true })).toMatchObject(NO_CHANGE);
    files.edit("/project/pods.adl", "failing", "crashing");
    files.remove("/project/nodes.adl");
    await build(files, { target });
    expect(Object.keys(files.tree("/out"))).toEqual(Object.keys(await freshOutput(files, { target })));
  });

  test("after any edits and partial builds no living skill is lost, and a whole build equals a fresh one", async () => {
    const step = fc.tuple(
      fc.constantFrom("write", "delete", "build", "agent"),
      fc.constantFrom("pods", "nodes", "web"),
    );
    const property = fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
      const files = crew();
      await build(files, { target });
      for (const [index, [action, name]] of steps.entries()) {
        const path = `/project/${name}.adl`;
        const mentioned = () =>
          ["pods", "nodes", "web", "disks"].filter(
            (each) =>
              files.stat(`/project/${each}.adl`) && JSON.stringify(files.tree("/out")).includes(`failing ${each}`),
          );
        const before = mentioned();
        if (action === "write") files.put({ [path]: skillSource(name, `NEVER guess ${index} times`) });
        else if (action === "delete") files.remove(path);
        else if (action === "agent") await build(files, { target, agent: "bob" });
        else if (files.stat(path)) await build(files, { target, paths: [path] });
        if (action !== "delete") expect(mentioned()).toEqual(expect.arrayContaining(before));
      }
      await build(files, { target });
      await expectFresh(files, { target });
    });
    await fc.assert(property, { numRuns: 15, seed: 1 });
  });
});

describe("a narrower build", () => {
  test("leaves the others' files as they were built, where it shares none with them", async () => {
    const files = crew();
    await build(files, SKILLS);
    for (const name of ["pods", "nodes"]) files.edit(`/project/${name}.adl`, "failing", "crashing");
    await build(files, { ...SKILLS, paths: ["pods.adl"] });
    expect(files.read("/out/skills/nodes/SKILL.md")).toContain("failing nodes");
    expect(files.read("/out/available_skills.xml")).toMatch(/failing nodes[^]*crashing pods/);
  });

  test("adds its agent to those that were built, and no other", async () => {
    const files = crew();
    for (const agent of ["ann", "bob"]) await build(files, { target: "kagent", agent });
    await build(files, { target: "kagent", paths: ["pods.adl"] });
    expect(files.read("/out/agents.yaml").match(/guess as \w+/g)).toEqual(["guess as ann", "guess as bob"]);
  });

  test("is stopped by a broken source of the rest", async () => {
    const files = crew();
    await build(files);
    files.put({ "/project/nodes.adl": "---\ndescription: a: b: c\n---\nNEVER lie\n" });
    await expectRefusal(files, { paths: ["pods.adl"] }, "must be in quotes");
  });

  test("removes a skill that has left its path", async () => {
    const files = new Memory({
      ...projectAt("/project"),
      ...Object.fromEntries(["pods", "nodes"].map((name) => [`/project/public/${name}.adl`, skillSource(name)])),
    });
    await build(files, { paths: ["public"] });
    files.rename("/project/public/nodes.adl", "/project/nodes.adl");
    await build(files, { paths: ["public"] });
    await expectFresh(files, { paths: ["public"] });
  });
});

test("a source that the configuration now ignores is gone, and one that is only passed over is asked about", async () => {
  const files = new Memory({ ...projectAt("/project", "pods", "nodes") });
  await build(files);
  files.put({ "/project/.gitignore": "nodes.adl" });
  await expectRefusal(files, {}, "built from nodes.adl, which this build does not read");
  files.put({ "/project/adl.config.json": '{ "ignore": ["nodes.adl"] }' });
  await build(files);
  await expectFresh(files);
});

describe("in a folder that is shared", () => {
  const two = async (request = SKILLS) => {
    const files = new Memory({ ...projectAt("/project", "pods"), ...projectAt("/other", "nodes") });
    await build(files, { ...request, cwd: "/other" });
    return files;
  };
  const listed = (files: Memory) => files.read("/out/available_skills.xml").match(/(?<=<name>\n)\w+/g);

  test("projects share the index, and each removes only its own", async () => {
    const files = await two();
    await build(files, SKILLS);
    expect(listed(files)).toEqual(["nodes", "pods"]);
    for (const cwd of ["/project", "/other"])
      expect(await build(files, { ...SKILLS, cwd, check: true })).toMatchObject(NO_CHANGE);
    files.remove("/project/pods.adl");
    await build(files, SKILLS);
    await expectFresh(files, { ...SKILLS, cwd: "/other" });
  });

  test("projects that were built together can be built apart", async () => {
    const files = new Memory({ ...projectAt("/all/a", "pods"), ...projectAt("/all/b", "nodes") });
    await build(files, { ...SKILLS, cwd: "/all" });
    files.edit("/all/a/pods.adl", "failing", "crashing");
    await build(files, { ...SKILLS, cwd: "/all/a" });
    await expectFresh(files, { ...SKILLS, cwd: "/all" });
    files.remove("/all/b", { recursive: true });
    await build(files, { ...SKILLS, cwd: "/all" });
    expect(listed(files)).toEqual(["pods"]);
  });

  test("the output of a project that is no longer there stays", async () => {
    const files = await two();
    files.remove("/other", { recursive: true });
    await build(files, SKILLS);
    expect(listed(files)).toEqual(["nodes", "pods"]);
  });

  test("one project never replaces another's file", async () => {
    await expectRefusal(await two({ target: "kubemoot" }), {}, "from the project at ../other");
    const files = await two();
    files.put({ "/project/nodes.adl": skillSource("nodes", "NEVER lie") });
    await expectRefusal(files, SKILLS, "skills/nodes/SKILL.md was built for");
  });

  test("a file that two targets make stays for as long as one does", async () => {
    const files = crew();
    for (const target of ["agent-skills", "kagent"]) await build(files, { target });
    files.edit("/project/pods.adl", "guess", "lie");
    for (const target of ["kagent", "agent-skills"]) await build(files, { target });
    files.put({ "/project/adl.config.json": '{ "agent-skills": { "exclude": ["pods"] } }' });
    await build(files, SKILLS);
    expect(files.read("/out/skills/pods/SKILL.md")).toContain("NEVER lie");
    files.remove("/project/pods.adl");
    await build(files, { target: "kagent" });
    expect(files.stat("/out/skills/pods")).toBeUndefined();
  });
});

test("a project that gains a configuration, or is built from another folder, keeps its output", async () => {
  const files = new Memory(
    Object.fromEntries(["a", "b", "c"].map((name) => [`/project/src/${name}.adl`, skillSource(name)])),
  );
  await build(files, { paths: ["src"] });
  files.remove("/project/src/a.adl");
  await build(files, { cwd: "/project/src" });
  files.put(projectAt("/project"));
  files.remove("/project/src/b.adl");
  await build(files);
  await expectFresh(files);
});

test("a bundled file whose own line ends change is written again", async () => {
  const files = new Memory({ "/project/pods/SKILL.md": skillMd("pods"), "/project/pods/run.sh": "ls\r\n" });
  await build(files, SKILLS);
  files.put({ "/project/pods/run.sh": "ls\n" });
  await build(files, SKILLS);
  expect(files.read("/out/skills/pods/run.sh")).toBe("ls\n");
});

test.each([
  [["aux.md"], "Windows"],
  [["COM1/notes.md"], "Windows"],
  [["what?.md"], "Windows"],
  [["notes."], "Windows"],
  [["Notes.md", "notes.md"], "differ only in case"],
  [["Docs/a.md", "docs/b.md"], "differ only in case"],
])("the bundled files %j are refused", async (paths, words) => {
  const files = new Memory({
    "/project/pods/SKILL.md": skillMd("pods"),
    ...Object.fromEntries(paths.map((path) => [`/project/pods/${path}`, "text"])),
  });
  await expect(build(files, SKILLS)).rejects.toThrow(words);
});

describe.each(["kubemoot", "agent-skills"])("with a record of version 1, for %s", (target) => {
  const legacy = () => fixture("built-by-0.1.0");
  const paths = (files: Memory) => Object.keys(files.tree("/out")).filter((path) => path.includes("nodes"));

  test("the output is up to date", async () => {
    expect(await build(legacy(), { target, check: true })).toMatchObject(NO_CHANGE);
  });

  test("a whole build removes a deleted skill's files, and keeps the other target's for its own build", async () => {
    const files = legacy();
    files.remove("/project/nodes.adl");
    await build(files, { target });
    expect(paths(files)).toHaveLength(1);
    await build(files, { target: target === "kubemoot" ? "agent-skills" : "kubemoot" });
    expect(paths(files)).toEqual([]);
    expect(JSON.parse(files.read("/out/.adl-build.json")).builds).toMatchObject(
      Array(2).fill({ project: "../project" }),
    );
  });

  test("a narrower path is refused until the record lists the sources", async () => {
    const files = legacy();
    await expectRefusal(files, { target, paths: ["pods.adl"] }, "also holds nodes");
    await build(files, { target });
    expect(await build(files, { target, paths: ["pods.adl"] })).toMatchObject(NO_CHANGE);
  });

  test("another project takes nothing away", async () => {
    const files = legacy();
    files.put(projectAt("/other", "disks"));
    await expectRefusal(files, { target, cwd: "/other" }, "was built for the target");
  });
});

test("an exclude that names no skill is mentioned, but not one for a skill outside the paths", async () => {
  const fileSystem = crew();
  fileSystem.put({ "/project/adl.config.json": '{ "kubemoot": { "exclude": ["internal-notes", "nodes"] } }' });
  const workspace = new Workspace({ cwd: "/project", fileSystem });
  const { folders } = await buildProject(workspace, ["pods.adl"], { target: "kubemoot" });
  expect(folders[0].outputNotes).toEqual([
    "kubemoot.exclude lists skills that the project does not have: internal-notes",
  ]);
});

test("standard input replaces only the crews that it holds", async () => {
  const fileSystem = new Memory(projectAt("/project"));
  const piped = (name: string, crewName: string) => {
    const text = manifest("Skill", name, `description: Diagnose failing ${name}.`, "content: NEVER guess");
    const standardInput = () => Buffer.from(text.replace("crew: ops", `crew: ${crewName}`));
    return buildProject(new Workspace({ cwd: "/project", fileSystem, standardInput }), ["-"], {
      ...SKILLS,
      out: "/out",
    });
  };
  await piped("pods", "ops");
  await piped("web", "dev");
  await piped("nodes", "ops");
  expect(fileSystem.list("/out/skills").map(({ name }) => name)).toEqual(["nodes", "web"]);
});

test("in one change, two targets may make the same file, but not two texts for it", () => {
  const planFor = (...texts: string[]) => {
    const builds = texts.map((text, at) => ({
      ...{ project: "..", target: TARGETS[at], crew: "ops", omittedAgents: [] },
      ...{ sources: new Map(), indexes: new Map(), kept: new Map() },
      files: [{ path: "a.txt", read: () => Buffer.from(text), hash: text, executable: false }],
    }));
    return planOutput({ fileSystem: new Memory(), path: "/out", shown: "out" }, [], { replaced: [], builds });
  };
  expect(planFor("one", "one")).toMatchObject({ writes: [{ path: "a.txt" }], conflicts: [], after: { length: 2 } });
  expect(planFor("one", "two").conflicts).toEqual([{ path: "a.txt", reason: expect.stringContaining("would differ") }]);
});
