import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gzipSync, zipSync } from "fflate";
import { adl, folderWith } from "./support/adl.ts";
import { exampleWith, skillMd, TARGETS } from "./support/builds.ts";
import { agent, promptModule, source, TOKEN } from "./support/samples.ts";

const PASSWORD = ["Xk29fjQ81z", "Lm0pW7aa93Kd"].join("");
const SILENCED = { rules: { "secret-in-prompt": "off" } };

function expectRefusal(cwd: string, args: string[], secret = TOKEN) {
  const { status, stdout, stderr } = adl(cwd, args);
  expect(status).not.toBe(0);
  expect(stdout + stderr).toContain("notSecrets");
  expect(stdout + stderr).not.toContain(secret.slice(6, 18));
  expect(existsSync(join(cwd, "out"))).toBe(false);
  return stdout + stderr;
}

describe("with secret-in-prompt switched off", () => {
  const files = { "skills/login.adl": `---\ndescription: Log in to the registry with ${TOKEN}\n---\nNEVER guess\n` };

  test.each(TARGETS)("%s writes no credential", (target) => {
    expectRefusal(exampleWith(files, SILENCED), ["build", "--target", target, "-o", "out"]);
  });

  test("adl prompt prints none", () => {
    const cwd = folderWith({
      "adl.config.json": JSON.stringify(SILENCED),
      "crew.yaml": `${promptModule("m", `ALWAYS use password: ${PASSWORD}.`)}---\n${agent("a", "m")}`,
    });
    expectRefusal(cwd, ["prompt", "--agent", "a"], PASSWORD);
  });
});

test.each([
  ["runbook.md", Buffer.from(`Log in with ${TOKEN}`)],
  ["kit.zip", zipSync({ "deep/env.gz": gzipSync(Buffer.from(`GH=${TOKEN}\n`)) })],
])("a bundled %s is searched", (name, bytes) => {
  const cwd = folderWith({ "pods/SKILL.md": skillMd("pods"), [`pods/${name}`]: bytes });
  expect(expectRefusal(cwd, ["build", "--target", "agent-skills", "-o", "out"])).toContain(`pods/${name}`);
});

test("a password that a person chose stops a build, though adl check only warns", () => {
  const cwd = folderWith({ "a.adl": source("ALWAYS log in with password: Lighthouse77") });
  expect(adl(cwd, ["check"]).status).toBe(0);
  expectRefusal(cwd, ["build", "--crew", "ops", "-o", "out"], "Lighthouse77");
});

test("notSecrets lets one value through, and no other", () => {
  const config = { "adl.config.json": JSON.stringify({ crew: "ops", notSecrets: [TOKEN] }) };
  const cwd = folderWith({ ...config, "a.adl": source(`ALWAYS show ${TOKEN} as the sample`) });
  expect(adl(cwd, ["build", "-o", "out"]).status).toBe(0);
  expect(adl(cwd, ["prompt", "--skill", "a"]).stdout).toContain(TOKEN);
  const other = source("# adl-ignore secret-in-prompt", `ALWAYS show ${TOKEN} or token=${PASSWORD}`);
  expectRefusal(folderWith({ ...config, "a.adl": other }), ["build", "-o", "out"], PASSWORD);
});

test.each(["pretty", "compact", "json", "sarif", "github", "gitlab"])("no other finding echoes one in %s", (format) => {
  const tools = [{ name: "db_open", inputSchema: { type: "object", properties: { password: { type: "integer" } } } }];
  const cwd = folderWith({
    "adl.config.json": JSON.stringify({ ...SILENCED, tools: { db: "db.json" } }),
    "db.json": JSON.stringify({ tools }),
    "a.adl": source(
      `WHEN asked use PGPASSWORD=${PASSWORD}.`,
      `ALWAYS call db_open(password="${PASSWORD}")`,
      `WHEN refused try ${PASSWORD} again`,
    ),
  });
  const { stdout } = adl(cwd, ["check", "--format", format]);
  expect(stdout).toContain("type-mismatch");
  expect(stdout).not.toContain(PASSWORD.slice(4, 14));
});
