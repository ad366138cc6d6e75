import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LanguageClient } from "../packages/lsp/test/language-client.ts";
import { adl, findings, folderWith } from "./support/adl.ts";
import { built } from "./support/builds.ts";

const CHART = "apiVersion: v2\nname: ops\nversion: 0.1.0\n";
const SOURCES = {
  "tls.adl": "---\ndescription: Rotate expired TLS certificates.\ncrew: ops\n---\nNEVER guess\n",
  "style.adl": "---\nkind: module\ncrew: ops\n---\nALWAYS answer first\n",
};
const STALE = expect.stringMatching(/\.adl-build\.json:\d+ stale-output$/);

test.each([
  ["in the chart", { "Chart.yaml": CHART }, "."],
  ["around the chart", { "adl.config.json": "{}", "chart/Chart.yaml": CHART }, "chart"],
])("the copy of each deleted source %s is stale, until the next build", (_, files, chart) => {
  const cwd = folderWith({ ...files, ...SOURCES });
  const build = () => built(cwd, ["--target", "helm", "-o", chart]);
  build();
  expect(findings(cwd)).toEqual([]);
  rmSync(join(cwd, "tls.adl"));
  expect(findings(cwd)).toEqual([STALE]);
  expect(adl(cwd, ["check"]).stdout).toContain(
    'tls.adl was deleted or moved, but Helm still installs its copy of the skill "tls"',
  );
  expect(adl(cwd, ["fmt", "--check"]).status).toBe(0);
  build();
  expect(findings(cwd)).toEqual([]);
  rmSync(join(cwd, "style.adl"));
  expect(findings(cwd)).toEqual([STALE]);
});

test("a chart that was copied away from its sources is not stale", () => {
  const [cwd, other] = [folderWith(SOURCES), folderWith()];
  built(cwd, ["--target", "helm", "-o", "chart"]);
  cpSync(join(cwd, "chart"), join(other, "chart"), { recursive: true });
  expect(findings(join(other, "chart"))).toEqual([]);
});

test("the editor follows the deletion, and the source's return", async () => {
  const cwd = folderWith({ "Chart.yaml": CHART, ...SOURCES });
  built(cwd, ["--target", "helm", "-o", "."]);
  const client = await LanguageClient.start(cwd);
  const stale = async () => (await client.diagnostics()).filter(({ rule }) => rule === "stale-output");
  expect(await stale()).toEqual([]);
  await client.remove("tls.adl");
  expect(await stale()).toHaveLength(1);
  await client.write({ "tls.adl": SOURCES["tls.adl"] });
  expect(await stale()).toEqual([]);
});
