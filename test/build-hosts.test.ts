import { chmodSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { describe, expect, test } from "vitest";
import { adl, findings, folderWith } from "./support/adl.ts";
import {
  AWKWARD_BODIES,
  built,
  documentsIn,
  exampleWith,
  manifest,
  read,
  skillMd,
  outputOf,
  treeOf,
} from "./support/builds.ts";
import { commitAll, run } from "./support/git.ts";
import { DESCRIPTION } from "./support/samples.ts";

const into = (target: string, out = "out") => ["--target", target, "-o", out];
const frontMatterOf = (...path: string[]) => load(read(...path).split(/^---$/m)[1]);
const stopped = (cwd: string, args: string[], words: string) =>
  expect(adl(cwd, ["build", ...args])).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });

describe("agent-skills", () => {
  test("Kubemoot to SKILL.md and back gives the same bundle", () => {
    const skills = AWKWARD_BODIES.map((content, at) =>
      manifest("Skill", `${at}`, { content, order: 5 - 2 * at, description: `Say "when": step #${at} \\ now` }),
    );
    const cwd = folderWith({ "skills.yaml": skills.join("---\n") });
    built(cwd, into("agent-skills"));
    built(cwd, ["-o", "direct"]);
    built(cwd, ["out", "-o", "back"]);
    expect(outputOf(cwd, "back")).toEqual(outputOf(cwd, "direct"));
    expect(findings(cwd, "out", "--severity", "info").filter((found) => found.includes("unportable"))).toEqual([]);
  });

  test("tags and examples survive in metadata", () => {
    const examples = ['Why\'s it "slow" --- again?'];
    const cwd = exampleWith({
      "skills/x.adl": `---\ndescription: "Tune it."\nexamples: ${JSON.stringify(examples)}\n---\nText.\n`,
    });
    built(cwd, into("agent-skills"));
    expect(read(cwd, "out/skills/x/SKILL.md").split("---")).toHaveLength(3);
    built(cwd, ["out", ...into("a2a", "card")]);
    expect(JSON.parse(read(cwd, "card/on-call/agent-card.json")).skills.at(-1)).toMatchObject({ id: "x", examples });
  });

  test("the index is that of the reference library, with relative locations", () => {
    const cwd = folderWith({ "a.yaml": manifest("Skill", "a", { description: "Q&A's pods" }) });
    built(cwd, into("agent-skills"));
    const lines =
      "<available_skills>|<skill>|<name>|a|</name>|<description>|Q&amp;A&#x27;s pods|</description>|<location>|skills/a/SKILL.md|</location>|</skill>|</available_skills>";
    expect(read(cwd, "out/available_skills.xml")).toBe(lines.replaceAll("|", "\n"));
  });

  test("what kagent cannot hold is an error that names the character or limit", () => {
    const faults = {
      "a --- b": "has ---",
      "a\nb": "line break",
      'say "it"': "quote character",
      'it\'s "so": now': "needs an escape",
      ["é".repeat(513)]: "1026 bytes",
    };
    const skills = Object.keys(faults).map((description, at) => manifest("Skill", `s${at}`, { description }));
    const cwd = folderWith({ "skills.yaml": [...skills, manifest("Skill", "a.b", {})].join("---\n") });
    const { status, stderr } = adl(cwd, ["build", ...into("kagent")]);
    expect(status).toBe(1);
    for (const words of [...Object.values(faults), "single hyphens"]) expect(stderr).toContain(words);
  });

  const bundled = (body?: string) =>
    folderWith({
      ".gitignore": "*.log\n",
      "a/SKILL.md": skillMd(
        "a",
        body,
        "license: MIT",
        "origin: ours",
        "allowed-tools: [Read, Grep]",
        "metadata:",
        "  version: 1.10",
      ),
      "a/scripts/run.sh": "#!/bin/sh\r\n",
      "a/logo.png": Buffer.from([0x89, 0xff, 0]),
      "a/.env": "KEY=1",
      "a/debug.log": "",
    });

  test("a script has the run bit that git has for it, also where the disk keeps none", () => {
    const cwd = bundled();
    commitAll(cwd);
    run(cwd, "git", ["update-index", "--chmod=+x", "a/scripts/run.sh"]);
    built(cwd, into("agent-skills"));
    expect(statSync(join(cwd, "out/skills/a/scripts/run.sh")).mode & 0o100).toBe(0o100);
  });

  test("bundled files keep their bytes and run bit; dot files and ignored files stay behind", () => {
    const cwd = bundled();
    chmodSync(join(cwd, "a/scripts/run.sh"), 0o755);
    symlinkSync(".env", join(cwd, "a/settings"));
    symlinkSync("..", join(cwd, "a/scripts/up"));
    const report = built(cwd, into("agent-skills"));
    expect(report).toMatch(
      /not packed: a\/.env, a\/debug.log, a\/scripts\/up and a\/settings[^]*No host reads these fields.*: origin/,
    );
    expect(treeOf(cwd, "out/skills/a")).toEqual({
      "SKILL.md": expect.anything(),
      "logo.png": "\x89\xff\0",
      "scripts/run.sh": "#!/bin/sh\r\n",
    });
    expect(statSync(join(cwd, "out/skills/a/scripts/run.sh")).mode & 0o100).toBe(0o100);
    const fields = { license: "MIT", "allowed-tools": "Read Grep", metadata: { version: "1.10" } };
    expect(frontMatterOf(cwd, "out/skills/a/SKILL.md")).toEqual({ name: "a", description: DESCRIPTION, ...fields });
  });

  test("a link that leaves the skill's folder is refused", () => {
    const cwd = bundled();
    symlinkSync("../.gitignore", join(cwd, "a/notes"));
    stopped(cwd, into("agent-skills"), 'the symbolic link "notes"');
  });

  test("for Kubemoot, a bundled file is an error only if the body refers to it", () => {
    expect(built(bundled(), ["--crew", "ops"])).toContain("no bundled files: a/logo.png and a/scripts/run.sh");
    stopped(bundled("Run `./scripts/run.sh`.\n"), ["--crew", "ops"], 'refers to "scripts/run.sh"');
  });

  test("a link to a file that is not packed is reported", () => {
    const report = built(
      bundled("See [the log](debug.log), [the logo](./logo.png) and [more](scripts/).\n"),
      into("agent-skills"),
    );
    expect(report).toContain("no file in the skill's folder: a: debug.log\n");
  });

  test("mirrors are one skill", () => {
    const cwd = folderWith({ ".claude/skills/a/SKILL.md": skillMd("a"), ".kiro/skills/a/SKILL.md": skillMd("a") });
    expect(built(cwd, into("agent-skills"))).toContain("Built 2 files");
  });
});

const extraAgent = (spec: object, content = "Be brief.") => ({
  "extra.yaml": [
    manifest("Agent", "extra", { promptRefs: ["extra"], ...spec }, { labels: { "kubemoot.ai/crew": "on-call" } }),
    manifest("PromptModule", "extra", { content }),
  ].join("---\n"),
});

describe("kagent", () => {
  const specsIn = (cwd: string) =>
    Object.fromEntries(documentsIn(cwd, "out/agents.yaml").map(({ metadata, spec }) => [metadata.name, spec]));

  test("an agent keeps its prompt and its tools, and the coordinator gets the others", () => {
    const cwd = exampleWith();
    expect(built(cwd, into("kagent"))).toContain("not attached");
    const tools = ["get_resource", "list_events", "list_pods", "read_logs", "roll_back"];
    const prompt = (path: string) => adl(cwd, ["prompt", path, "--agent", "cluster-inspector"]).stdout;
    expect(prompt("out")).toBe(prompt(".").replace("${agent.tools}", tools.join(", ")));
    const specs = specsIn(cwd);
    expect(specs["cluster-inspector"].skills).toBeUndefined();
    expect(specs["cluster-inspector"].declarative).toMatchObject({
      runtime: "go",
      tools: [{ mcpServer: { name: "cluster-mcp", toolNames: tools, requireApproval: ["roll_back"] } }],
    });
    expect(specs["incident-lead"].declarative.tools).toEqual(
      ["cluster-inspector", "metrics-reader"].map((name) => ({ type: "Agent", agent: { name } })),
    );
  });

  test.each([[{}], [{ enabledTools: ["roll_back"], disabledTools: ["roll_back"] }]])(
    "an agent with %j gains no tool",
    (spec) => {
      const cwd = exampleWith(extraAgent(spec));
      built(cwd, into("kagent"));
      expect(specsIn(cwd).extra.declarative.tools).toBeUndefined();
    },
  );

  test("a prompt with {name} runs on Python", () => {
    const cwd = exampleWith(extraAgent({}, "Read {pod} with {{.State}}."));
    expect(built(cwd, into("kagent"))).toMatch(/is python.*: extra: \{pod\}/);
    expect(specsIn(cwd).extra.declarative.runtime).toBe("python");
    expect(findings(cwd, "out")).toEqual([]);
  });

  test("a registry attaches the skills to the specialists", () => {
    const cwd = exampleWith({}, { kagent: { registry: "registry.example.com/skills", tag: "1" } });
    expect(built(cwd, into("kagent"))).toContain("bash and file writing to: cluster-inspector and metrics-reader");
    expect(specsIn(cwd)["metrics-reader"].skills.refs).toContain("registry.example.com/skills/crash-loop:1");
  });

  test("its limits are errors", () => {
    const numbers = [...Array(21).keys()];
    const skills = Object.fromEntries(numbers.map((at) => [`skills/s${at}/SKILL.md`, skillMd(`s${at}`)]));
    stopped(
      exampleWith(skills, { kagent: { registry: "registry.example.com" } }),
      into("kagent"),
      "26 skill references",
    );
    const tools = Object.fromEntries(numbers.map((at) => [`server${at}`, [`tool${at}`]]));
    stopped(
      exampleWith(extraAgent({ enabledTools: Object.values(tools).flat() }), { tools }),
      [...into("kagent"), "--agent", "extra"],
      "21 tools",
    );
  });
});

test.each(["kagent", "kiro"])("a tool on no server stops the %s build, with the line that fixes it", (target) => {
  stopped(
    exampleWith(extraAgent({ enabledTools: ["send_page"] })),
    into(target),
    '"tools": { "SERVER": ["send_page"] }',
  );
});

test("a Kiro agent lists its tools, permissions and skills", () => {
  const cwd = exampleWith();
  built(cwd, into("kiro"));
  const inspector = frontMatterOf(cwd, "out/.kiro/agents/cluster-inspector.md");
  expect(inspector.tools).toContain("@cluster/list_pods");
  expect(inspector.mcpServers).toEqual({ cluster: { url: "http://localhost:8081/mcp" } });
  expect(inspector.permissions.rules).toEqual([
    {
      capability: "mcp",
      effect: "allow",
      match: ["get_resource", "list_events", "list_pods", "read_logs"].map((tool) => `cluster/${tool}`),
    },
    { capability: "mcp", effect: "ask", match: ["cluster/roll_back"] },
  ]);
  expect(inspector.resources).toContain("skill://.kiro/skills/crash-loop/SKILL.md");
  expect(frontMatterOf(cwd, "out/.kiro/agents/incident-lead.md")).toMatchObject({
    tools: ["subagent"],
    includeMcpJson: false,
  });
});

test("an A2A card takes its URL and version from the configuration, and has no empty list", () => {
  const files = { "a.yaml": manifest("Skill", "a", {}) };
  expect(adl(folderWith(files), ["build", ...into("a2a")])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"a2a": { "url"'),
  });
  const cwd = folderWith({
    ...files,
    "adl.config.json": '{"a2a":{"url":"https://example.com/${crew}","version":"2.1"}}',
  });
  built(cwd, into("a2a"));
  expect(JSON.parse(read(cwd, "out/ops/agent-card.json"))).toEqual({
    name: "ops",
    description: "The ops crew.",
    version: "2.1",
    supportedInterfaces: [{ url: "https://example.com/ops", protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: {},
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [{ id: "a", name: "a", description: DESCRIPTION, tags: ["ops"] }],
  });
});
