// What `adl import` leaves or refuses, so that the same is deployed afterwards.
import { expect, test } from "vitest";
import { folderWith, type Files } from "../../../test/support/adl.ts";
import { manifest, skillMd } from "../../../test/support/builds.ts";
import { importPaths } from "../src/operations/import/import.ts";
import { buildStream } from "../src/operations/stream.ts";
import { Workspace } from "../src/projects/workspace.ts";

const MODULE = { "m.yaml": manifest("PromptModule", "m", { content: "NEVER lie" }) };
const imported = (files: Files, crew?: string) =>
  importPaths(new Workspace({ cwd: folderWith(files) }), [], { crew, dryRun: true });

test("a skill with no crew joins the crew only on request", async () => {
  const files = { ...MODULE, "skills/review/SKILL.md": skillMd("review", "Read.\n") };
  await expect(imported(files)).rejects.toThrow("would be deployed from now on: review");
  expect(await imported(files, "ops")).toMatchObject({ moved: [{ name: "m" }] });
  const config = { "adl.config.json": '{ "kubemoot": { "exclude": ["review"] } }' };
  expect(await imported({ ...files, ...config })).toMatchObject({ moved: [{ name: "m" }] });
});

test("a manifest stays if its source would be ignored", async () => {
  expect(await imported({ ...MODULE, ".gitignore": "modules/\n" })).toMatchObject({
    left: [{ reason: expect.stringContaining("modules/m.adl would be ignored") }],
    files: [],
  });
});

test("a manifest that stays for its finalizers is deployed with them", async () => {
  const files = { "m.yaml": MODULE["m.yaml"].replace('"name":"m"', '"name":"m","finalizers":["a/b"],"uid":"1"') };
  expect(await imported(files)).toMatchObject({ left: [{ reason: "a source has no place for finalizers" }] });
  const { text } = await buildStream(new Workspace({ cwd: folderWith(files) }), [], {});
  expect(text).toContain("finalizers:");
  expect(text).not.toContain("uid");
});

test("an item stays if a later one uses its anchor", async () => {
  const item = (name: string, labels: string) =>
    `- apiVersion: kubemoot.ai/v1alpha1\n  kind: PromptModule\n  metadata: { name: ${name}, labels: ${labels} }\n  spec: { content: NEVER lie }\n`;
  const items = item("a", "&all { kubemoot.ai/crew: ops }") + item("b", "*all");
  const files = { "l.yaml": `apiVersion: v1\nkind: List\nitems:\n${items}` };
  expect(await imported(files)).toMatchObject({ moved: [{ name: "b" }], left: [{ name: "a" }] });
});
