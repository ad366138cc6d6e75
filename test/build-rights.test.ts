// An export never loosens a restriction: it carries each one, or refuses.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { describe, expect, test } from "vitest";
import { adl, findings, folderWith } from "./support/adl.ts";
import { built, documentsIn, manifest, read } from "./support/builds.ts";

const LIST = [
  { name: "reads", annotations: { readOnlyHint: true, destructiveHint: true } },
  { name: "adds", annotations: { destructiveHint: false } },
  { name: "drops", annotations: { destructiveHint: true } },
  { name: "merges", annotations: { readOnlyHint: false } },
  { name: "silent" },
  { name: "odd", annotations: { readOnlyHint: "true" } },
];
const BARE = ["workspace_query", "artifact_head", "bare"];
const ALL = [...LIST.map(({ name }) => name), ...BARE].sort();
const allBut = (...names: string[]) => ALL.filter((name) => !names.includes(name));
const env = (...variables: object[]) => ({ deployment: { env: variables } });

const project = (spec: object, crew: object = {}, config: object = {}) =>
  folderWith({
    "adl.config.json": JSON.stringify({ tools: { db: "db.json", k: BARE }, ...config }),
    "db.json": JSON.stringify({ tools: LIST }),
    "crew.yaml": [
      manifest("Agent", "a", { description: "Reads.", promptRefs: ["m"], enabledTools: ALL, ...spec }),
      manifest("PromptModule", "m", { content: "NEVER guess" }),
      manifest("Crew", "ops", crew),
      manifest("Skill", "s", {}),
    ].join("---\n"),
  });

const RIGHTS = {
  kagent(cwd: string) {
    const servers = (documentsIn(cwd, "out/agents.yaml")[1].spec.declarative.tools ?? []).map((tool) => tool.mcpServer);
    for (const { toolNames } of servers) expect(toolNames).not.toEqual([]);
    const tools = servers.flatMap(({ toolNames }) => toolNames).sort();
    const asked = servers.flatMap(({ requireApproval = [] }) => requireApproval);
    return { tools, free: tools.filter((name) => !asked.includes(name)) };
  },
  kiro(cwd: string) {
    const { tools, permissions } = load(read(cwd, "out/.kiro/agents/a.md").split(/^---$/m)[1]);
    const names = (paths: string[]) => paths.map((path) => path.split("/")[1]).sort();
    const allowed = permissions.rules.filter(({ effect }) => effect === "allow").flatMap(({ match }) => match);
    return { tools: names(tools), free: names(allowed) };
  },
};

describe.each(["kagent", "kiro"])("%s", (target) => {
  const args = ["--target", target, "-o", "out"];
  const rightsIn = (cwd: string) => ({ report: built(cwd, args), ...RIGHTS[target](cwd) });
  const refusal = (cwd: string) => {
    const { status, stderr } = adl(cwd, ["build", ...args]);
    expect([status, existsSync(join(cwd, "out"))]).toEqual([1, false]);
    return stderr;
  };

  test("only a tool that is known to be harmless runs without approval", () => {
    expect(rightsIn(project({}))).toMatchObject({
      tools: ALL,
      free: ["adds", "reads"],
      report: expect.stringMatching(/harmlessTools.*merges/),
    });
  });

  test("harmlessTools speaks only where the server is silent", () => {
    const cwd = project({}, {}, { harmlessTools: ["silent", "db/odd", "k/*", "drops", "other/merges"] });
    expect(rightsIn(cwd).free).toEqual(allBut("drops", "merges"));
  });

  const noWorkspace = allBut("workspace_query", "artifact_head");
  test.each([
    [{ workspace: { access: "write" } }, {}, noWorkspace],
    [{}, { workspace: { defaultAccess: "none" } }, noWorkspace],
    [{ workspace: { access: "read" } }, { workspace: { defaultAccess: "none" } }, ALL],
    [env({ name: "KUBEMOOT_DISABLED_TOOLS", value: "drops, bare" }), {}, allBut("drops", "bare")],
    [{ disabledTools: ["adds"], ...env({ name: "KUBEMOOT_DISABLED_TOOLS", value: "odd" }) }, {}, allBut("odd")],
    [env({ name: "KUBEMOOT_ENABLED_TOOLS", value: "reads,bare" }), {}, ["bare", "reads"]],
    [env({ name: "KUBEMOOT_GATEWAY_ENABLED", value: "False" }), {}, []],
    [{ mcpServers: [{ name: "db", disabledTools: ["drops"] }] }, {}, allBut("drops")],
    [{ mcpServers: [{ name: "db", enabledTools: ["reads"] }] }, {}, [...BARE, "reads"].sort()],
    [{ mcpServers: [{ name: "db-mcp", enabledTools: ["reads"] }] }, {}, [...BARE, "reads"].sort()],
  ])("an agent with %j in a crew with %j keeps its limits", (spec, crew, tools) => {
    expect(rightsIn(project(spec, crew)).tools).toEqual(tools);
  });

  const valueFrom = { configMapKeyRef: { name: "tools", key: "list" } };
  test.each([
    env({ name: "KUBEMOOT_DISABLED_TOOLS", valueFrom }),
    env({ name: "KUBEMOOT_ENABLED_TOOLS", value: "$(TOOLS)" }),
    env({ name: "KUBEMOOT_GATEWAY_ENABLED", valueFrom }),
    env({ name: "KUBEMOOT_GATEWAY_ENABLED", value: "0" }),
    { harness: { env: [{ name: "KUBEMOOT_DISABLED_TOOLS", value: "drops" }] } },
  ])("%j is refused, since the tools are not known", (spec) => {
    expect(refusal(project(spec))).toMatch(/KUBEMOOT_\w+.* decides the tools of "a"/);
  });

  test.each([
    [{ egress: { allow: [] } }, "egress"],
    [{ deployment: { runtimeClassName: "gvisor" } }, "sandbox"],
  ])("%j is refused until it is enforced elsewhere", (spec, kind) => {
    expect(refusal(project(spec))).toContain(`"enforcedElsewhere": ["${kind}"]`);
    expect(rightsIn(project(spec, {}, { [target]: { enforcedElsewhere: [kind] } })).report).toContain(
      "to enforce on: a",
    );
  });
});

test("a Crew's limit on who reaches it matters only on a cluster", () => {
  const cwd = project({}, { network: { allowedIngress: [{ namespace: "chat" }] } });
  expect(adl(cwd, ["build", "--target", "kagent", "-o", "k"]).stderr).toContain("who may reach the agent");
  built(cwd, ["--target", "kiro", "-o", "out"]);
});

test.each([{ harness: { nativeTools: "none" } }, { disabledTools: ["bash"] }])(
  "skills bring no shell to %j",
  (spec) => {
    const cwd = project(spec, {}, { kagent: { registry: "registry.example.com" } });
    expect(built(cwd, ["--target", "kagent", "-o", "out"])).toContain("may not have bash or file tools: a");
    expect(documentsIn(cwd, "out/agents.yaml")[1].spec.skills).toBeUndefined();
  },
);

test("a name does not become a pattern on Kiro", () => {
  const cwd = project({ enabledTools: ["*"] }, {}, { tools: { k: ["*"] } });
  expect(adl(cwd, ["build", "--target", "kiro", "-o", "out"]).stderr).toContain("as a pattern");
});

test("a variable changes what is offered, and not the coordinator's catalog", () => {
  const cwd = project({ enabledTools: ["reads"], ...env({ name: "KUBEMOOT_ENABLED_TOOLS", value: "adds,dorps" }) });
  expect(findings(cwd).join()).toContain("unknown-tool");
  const sound = project({ enabledTools: ["reads"], ...env({ name: "KUBEMOOT_ENABLED_TOOLS", value: "adds" }) });
  expect(adl(sound, ["prompt", "--catalog"]).stdout).toContain("Tools: reads.");
});
