import { HOSTS } from "@adl/hosts";
import { expect, test } from "vitest";
import { source } from "../../../test/support/samples.ts";
import { buildProject } from "../src/operations/build.ts";
import { fixPaths } from "../src/operations/check.ts";
import { promptOfPaths } from "../src/operations/prompt.ts";
import { statsOfPaths } from "../src/operations/stats.ts";
import { LiveWorkspace } from "../src/projects/live-workspace.ts";
import { findingsIn, textAt, workspaceWith } from "./in-memory.ts";
import { toy } from "./toy-host/host.ts";

const hosts = [...HOSTS, toy];

const withToy = (files: Record<string, string>) => workspaceWith(files).with({ hosts });
const FAULTY = { "bots/much-too-long.bot": "ALWAYS help\n", "bots/helper.bot": "ALWAYS he\u200Blp\n" };
const SOUND = { "bots/helper.bot": "ALWAYS help\n", "pods.adl": source("NEVER guess") };

test("its files get its own rules and the shared ones", () => {
  expect(findingsIn(withToy(FAULTY))).toEqual([
    "bots/helper.bot hidden-characters",
    "bots/much-too-long.bot long-bot-name",
  ]);
  expect(() => findingsIn(workspaceWith(FAULTY))).toThrow("found no");
});

test("they are fixed", () => {
  const workspace = withToy(FAULTY);
  fixPaths(workspace, [], { safety: "unsafe" });
  expect(textAt(workspace, "bots/helper.bot")).toBe("ALWAYS help\n");
});

test("the editor checks them", () => {
  const live = new LiveWorkspace(withToy(FAULTY).fileSystem, { hosts });
  live.setFolders(["/project"]);
  live.loadNext();
  expect(live.diagnosticsOf("/project/bots/much-too-long.bot")).toMatchObject([{ rule: { id: "long-bot-name" } }]);
});

test("the configuration knows its rule and its target", () => {
  const config = { "adl.config.json": '{ "rules": { "long-bot-name": "off" }, "toy": { "exclude": ["pods"] } }' };
  expect(findingsIn(withToy({ ...FAULTY, ...config }))).toEqual(["bots/helper.bot hidden-characters"]);
  expect(() => findingsIn(workspaceWith({ ...SOUND, ...config }))).toThrow("long-bot-name");
});

test("its agents have a prompt and a size", async () => {
  const prompt = await promptOfPaths(withToy(SOUND), [], { agent: "helper" });
  expect(prompt).toMatchObject({ text: expect.stringMatching(/^You are helper\.\nALWAYS help\n?$/) });
  expect(await statsOfPaths(withToy(SOUND), [], {})).toMatchObject({
    stats: { crews: [{ agents: [{ name: "helper", tokens: expect.any(Number) }] }] },
  });
});

test("its target builds", async () => {
  const workspace = withToy(SOUND);
  await buildProject(workspace, [], { target: "toy" });
  expect(textAt(workspace, "build/adl/toy/pods.trick")).toBe("NEVER guess\n");
});
