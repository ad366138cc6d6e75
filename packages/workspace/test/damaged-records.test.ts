// The records and settings that adl reads, after a bad merge or a failing disk.
import { expect, test } from "vitest";
import { inputsFrom } from "../../../test/fuzz/seeded.ts";
import { runsOf } from "../../../test/support/runs.ts";
import { WHOLE_PROJECTS } from "../../../test/fuzz/whole-projects.ts";
import { Baseline } from "../src/baseline/baseline.ts";
import { UsageError } from "../src/files/errors.ts";
import { buildProject } from "../src/operations/build.ts";
import { checkPaths } from "../src/operations/check.ts";
import { textAt, workspaceWith } from "./in-memory.ts";

const BROKEN = { "a.adl": "WHEN broken\n", "drafts/b.adl": "WHEN also broken\n" };

/** Gives how many damaged copies of a file were taken. The others must be refused with a `UsageError`. */
async function countTaken(text: string, use: (damaged: string) => Promise<void> | void) {
  let taken = 0;
  for (const { text: damaged, label } of inputsFrom([{ "record.json": text }], 300)) {
    try {
      await use(damaged);
      taken++;
    } catch (error) {
      if (!(error instanceof UsageError)) throw new Error(label, { cause: error });
    }
  }
  return taken;
}

test("a damaged baseline is refused, or can be brought up to date", async () => {
  const workspace = workspaceWith(BROKEN);
  const checked = checkPaths(workspace, []);
  new Baseline(workspace, "known.json", true).update(checked);
  const taken = await countTaken(textAt(workspace, "known.json"), (damaged) => {
    const open = () => new Baseline(workspace, "known.json", false);
    workspace.fileSystem.replaceFile("/project/known.json", damaged);
    expect(checked.diagnostics).toEqual(expect.arrayContaining(open().newAmong(checked)));
    open().update(checked);
    expect(open().newAmong(checked)).toEqual([]);
  });
  expect(taken).toBeGreaterThan(runsOf(300) / 15);
});

test.each(["kubemoot", "agent-skills"])("a damaged record of a %s build harms no other file", async (target) => {
  const files = { ...WHOLE_PROJECTS.CREW, "/out/notes.txt": "Mine.\n" };
  const built = async () => {
    const workspace = workspaceWith(files);
    await buildProject(workspace.with({}), [], { target, out: "/out" });
    return workspace;
  };
  const taken = await countTaken(textAt(await built(), "/out/.adl-build.json"), async (damaged) => {
    const workspace = await built();
    workspace.fileSystem.replaceFile("/out/.adl-build.json", damaged);
    workspace.fileSystem.rename("/project/skills/pods.adl", "/project/skills/pods.txt");
    workspace.fileSystem.createFile("/project/skills/nodes.adl", "---\ndescription: Drain a node.\n---\nNEVER rush\n");
    await buildProject(workspace, [], { target, out: "/out" });
    for (const path of ["/out/notes.txt", "crew.yaml"]) expect(textAt(workspace, path)).toBe(files[path]);
  });
  expect(taken).toBeGreaterThan(runsOf(300) / 15);
});

test.each(["1e3", "-1E+999", "9".repeat(400)])(
  "a configuration with an unusual number for a name is refused: %#",
  (crew) => {
    const workspace = workspaceWith({ ...BROKEN, "adl.config.json": `{ "crew": ${crew} }` });
    expect(() => checkPaths(workspace, [])).toThrow("adl.config.json:1:11: this is a number; put it in quotes");
  },
);
