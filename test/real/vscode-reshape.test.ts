import { cpSync, existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, folderWith, writeFiles } from "../support/adl.ts";
import { commitAll, run } from "../support/git.ts";
import { eventually, lacks, onCallExample, openVsCode, shows } from "./code-server.ts";
import { CORPUS, helmBin, withPath } from "./programs.ts";

const REFACTOR = "Control+Shift+R";

test("reshaping the example: each refactoring is one edit, and Problems follows", async () => {
  const folder = onCallExample();
  commitAll(folder);
  writeFiles(folder, { "lib/db/a.adl": "NEVR guess\n" });
  const read = (path) => readFileSync(join(folder, path), "utf8");
  const file = "modules/inspector-role.adl";
  const before = read(file);
  const vscode = await openVsCode({ folder, file });
  const { page, problems, dialog } = vscode;
  const { keyboard } = page;
  const lines = page.locator(".editor-instance .view-line");
  const selectLine = async (line) => {
    await vscode.goToLine(line, 1);
    await keyboard.press("Shift+End");
  };
  await vscode.isChecking();
  await keyboard.press("Control+Shift+M");
  await shows(problems, "misspelled-keyword");

  // Problems follows git, and the subfolders of a folder that is moved.
  renameSync(join(folder, "lib"), join(folder, "library"));
  await shows(problems, "library/db");
  writeFiles(folder, { ".git/info/exclude": "library/\n" });
  await lacks(problems, "misspelled-keyword");
  run(folder, "git", ["add", "-f", "library"]);
  await shows(problems, "library/db");
  rmSync(join(folder, "library/db/a.adl"));
  await lacks(problems, "misspelled-keyword");

  await selectLine(9);
  await vscode.act(REFACTOR, "Move to a skill");
  await vscode.answer("The skill's name", "roll-back");
  await vscode.answer("When is it needed?", "Undo a release once the engineer has approved.");
  await shows(dialog, "lack roll_back, which it orders: metrics-reader");
  await vscode.screenshot("move-to-skill");
  await dialog.getByRole("button", { name: "Continue" }).click();
  await eventually(() => read("skills/roll-back.adl")).toContain("call roll_back(");
  await eventually(() => read(file)).not.toContain("roll_back");
  await vscode.openFile("inspector-role.adl");
  await keyboard.press("Control+Z");
  await shows(lines, "roll_back");
  await eventually(() => existsSync(join(folder, "skills/roll-back.adl"))).toBe(false);

  await selectLine(10);
  await vscode.act(REFACTOR, "Extract to a fragment");
  await vscode.answer("The fragment's name", "consent");
  await eventually(() => read(file)).toContain('INCLUDE "../fragments/consent.adl"');
  await vscode.screenshot("fragment");
  await vscode.openFile("inspector-role.adl");
  await vscode.goToLine(10, 3);
  await vscode.act(REFACTOR, "Inline");
  await lacks(lines, "INCLUDE");
  await keyboard.press("Control+S");
  await eventually(() => read(file)).toBe(before);

  // The finding is in the module that is loaded later, and the line being typed is marked too.
  await vscode.openFile("ground-rules.adl");
  await vscode.goToLine(12);
  await keyboard.type("NEVER give the unit and the time window of a number");
  await shows(problems, "metrics-role.adl");
  const marked = lines.locator("span span", { hasText: /time\swindow/ });
  await eventually(() => marked.evaluate((node) => getComputedStyle(node).textDecorationStyle)).toBe("wavy");
  await expect(problems.filter({ hasText: "conflicting-rules" }).count()).resolves.toBe(1);
  await marked.hover();
  await shows(page.locator(".monaco-hover a"), "metrics-role.adl");
  await vscode.screenshot("both-sides");
  await page.locator(".monaco-hover a", { hasText: "metrics-role.adl" }).click();
  await shows(vscode.activeTab, "metrics-role.adl");

  await vscode.openFile("crash-loop.adl");
  await vscode.goToLine(12, 88);
  await vscode.act(REFACTOR, "Extract a constant");
  await vscode.answer("The constant's name", "LOG_LINES");
  await shows(lines, /DEFINE\sCONST\sLOG_LINES\sAS\s100/);
  await vscode.goToLine(7, 20);
  await keyboard.press("F2");
  await page.locator(".rename-box input").fill("restarts");
  await keyboard.press("Enter");
  await shows(dialog, 'Rename the skill "crash-loop" too?');
  await vscode.screenshot("rename-both");
  await dialog.getByRole("button", { name: "Rename Both" }).click();
  await shows(vscode.activeTab, "restarts.adl");
  await shows(lines, /COMPONENT\srestarts/);
});

test.skipIf(!CORPUS)("a real chart: the crew view, the preview and a new skill", async () => {
  const [folder, env] = [folderWith(), withPath(helmBin())];
  const chart = join(folder, "pilot");
  cpSync(join(CORPUS, "homelab-pilot-crew"), chart, { recursive: true });
  cpSync(onCallExample(), join(folder, "on-call"), { recursive: true });
  const vscode = await openVsCode({ folder, env });
  const { page, preview } = vscode;
  const rows = page.locator(".sidebar .monaco-list-row");
  const row = (text) => rows.filter({ hasText: text }).first();
  // A file in the address would keep a reload from restoring the editors.
  await vscode.openFile("crash-loop.adl");
  await vscode.isChecking();
  await vscode.command("ADL: Show Prompt Preview");
  await shows(preview, "skill crash-loop");
  await page.locator('.activitybar .action-label[aria-label="ADL"]').click();
  await row("k8s-helm").locator(".monaco-tl-twistie").click();
  await shows(rows, /helm_uninstall.*depends on a value/);
  await vscode.screenshot("unrendered-crew");

  // The pane leaves the other project for the chart that is rendered.
  await row("homelab-pilot").hover();
  await row("homelab-pilot").getByRole("button", { name: "Render with Helm" }).click();
  await shows(preview, "rendered with Helm");
  await lacks(rows, "helm_uninstall");
  const [{ agents }] = JSON.parse(adl(chart, ["stats", "--format", "json"], { env }).stdout).crews;
  const tokens = agents.find(({ name }) => name === "k8s-helm").tokens.toLocaleString("en-US");
  await shows(rows, `k8s-helm${tokens} tokens`);

  // A row opens beside the pane, even while that has the focus, and its prompt starts at the top.
  await preview.locator("h1").click();
  await preview.evaluate((body) => (body.scrollTop = 600));
  await row("k8s-helm").click();
  await shows(preview, "agent k8s-helm");
  await shows(page.locator(".editor-group-container").first().locator(".tab.active"), "agent-k8s-helm.yaml");
  await shows(page.locator(".codelens-decoration"), tokens);
  expect(await preview.evaluate((body) => body.scrollTop)).toBe(0);
  await vscode.screenshot("rendered-crew");
  await vscode.command("Developer: Reload Window");
  await page.waitForEvent("load");
  await shows(preview, /agent k8s-helm[^]*rendered with Helm/);

  await vscode.isChecking();
  await vscode.command("ADL: New Skill");
  await vscode.answer("New skill in pilot", "slow-dns");
  await shows(vscode.activeTab, "slow-dns.adl");
  await page.locator(".squiggly-error").first().waitFor();
  await vscode.goToLine(1);
  await vscode.act("Control+.", "Build the sources into this chart");
  const copy = () => readFileSync(join(chart, "templates/adl/homelab-pilot.yaml"), "utf8");
  await eventually(copy).toMatch(/kubemoot.ai\/crew":"homelab-pilot"[^]*COMPONENT slow-dns/);
  await vscode.screenshot("new-skill-in-chart");
});
