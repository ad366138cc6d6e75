import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { folderWith, ROOT, writeFiles } from "../support/adl.ts";
import { AGENT, CREW, SKILL } from "../../packages/lsp/test/editor-crew.ts";
import { openVsCode } from "./code-server.ts";
import { helmBin, withPath } from "./programs.ts";

let vsix;
beforeAll(() => {
  execFileSync(process.execPath, ["scripts/package-vscode.js"], { cwd: ROOT });
  vsix = join(
    ROOT,
    "dist",
    readdirSync(join(ROOT, "dist")).find((name) => name.endsWith(".vsix")),
  );
});

/** Scripted keys can outrun a window that is still settling. Each try starts a fresh VS Code. */
const DRIVES_A_BROWSER = { retry: 2 };

const shows = (locator, text) => locator.filter({ hasText: text }).first().waitFor();

function crewFolder(files = {}) {
  const folder = join(folderWith(), "ops-crew");
  const config = CREW["adl.config.json"].replace("{", '{ "rules": { "missing-description": "off" },');
  writeFiles(folder, { ...CREW, "adl.config.json": config, ...files });
  return folder;
}

test("writing a skill in a Helm template", DRIVES_A_BROWSER, async () => {
  const folder = crewFolder();
  const vscode = await openVsCode({ vsix, folder, file: SKILL, env: withPath(helmBin()) });
  const { page, preview, screenshot } = vscode;
  const { keyboard } = page;
  const lines = page.locator(".editor-instance .view-line");
  const problems = page.locator(".markers-panel .monaco-list-row");
  const suggestions = page.locator(".suggest-widget .monaco-list-row");
  await shows(page.locator(".codelens-decoration"), /tokens\swhen\sselected/);
  await shows(page.locator(".statusbar-item"), "ADL");
  // The body is coloured as ADL, so a keyword is a token of its own.
  await shows(lines.locator("span span"), /^\s*WHEN$/);

  // A mistake shows in Problems, and its quick fix repairs it.
  await vscode.openLineBelow(15);
  await keyboard.type("ALWAYZ quote the last error");
  await keyboard.press("Control+Shift+M");
  await shows(problems, "misspelled-keyword");
  await vscode.goToLine(16, 7);
  await keyboard.press("Control+.");
  await shows(page.locator(".action-widget .monaco-list-row"), "ALWAYS");
  await screenshot("quick-fix");
  await keyboard.press("Enter");
  await shows(lines, /ALWAYS\squote/);
  await problems.filter({ hasText: "misspelled-keyword" }).waitFor({ state: "detached" });

  // The preview follows the typing, and a tool's argument is completed.
  await keyboard.press("Control+B");
  await keyboard.press("Control+Home");
  await page.locator(".codelens-decoration a").first().click();
  await shows(preview, "unrendered text of a Helm template");
  await shows(preview, "{{ .Values.cluster }}");
  await vscode.goToLine(16);
  await page.locator(".markers-panel").click();
  await keyboard.press("Control+1");
  await keyboard.type("\nALWAYS call pods_log()");
  await keyboard.press("ArrowLeft");
  await keyboard.type('nme="<pod>", ');
  await shows(problems, "nme");
  await shows(page.locator(".parameter-hints-widget"), "The pod's name.");
  await keyboard.press("Escape");
  await keyboard.press("Control+Space");
  await shows(suggestions, "previous");
  await shows(preview, "nme=");
  await screenshot("editor");
  await keyboard.type("pre");
  await suggestions.filter({ hasText: "tail" }).waitFor({ state: "detached" });
  await keyboard.press("Tab");
  await shows(suggestions, "true");
  await keyboard.press("Tab");
  await shows(preview, 'pods_log(nme="<pod>", previous=true)');
  await vscode.goToLine(17, 27);
  await keyboard.type("a");
  await shows(preview, 'pods_log(name="<pod>", previous=true)');

  // Formatting needs no choice of formatter.
  await vscode.goToLine(15, 10);
  await keyboard.type("   ");
  await shows(preview, /NEVER {4}delete/);
  await vscode.command("Format Document");
  await shows(preview, /NEVER delete/);
  await keyboard.press("Control+S");
  await expect.poll(() => readFileSync(join(folder, SKILL), "utf8"), { timeout: 20_000 }).toContain("previous=true");
  await preview.getByText("Render with Helm").click();
  await shows(preview, "WHEN a pod in staging restarts");
  await screenshot("rendered");
  await page.locator(".tab", { hasText: "crash-loop.yaml" }).click();

  // An agent's prompt names its modules, and a reference leads to one.
  await vscode.openFile("agent.yaml");
  await shows(preview, "module house-style");
  await vscode.goToLine(11, 9);
  await keyboard.press("F12");
  await shows(page.locator(".tab.active"), "modules.yaml");
  await shows(preview, "Part of the system prompt of pod-doctor");
  await vscode.openFile("agent.yaml");
  await vscode.openLineBelow(12);
  await keyboard.type("- reed-only");
  await keyboard.press("Escape");
  await shows(problems, "unknown-reference");
  await shows(preview, "The module reed-only is not in this project");
  await shows(page.locator(".codelens-decoration"), /in\sthe\ssystem\sprompt/);
  await screenshot("agent");
  await preview.getByText("module read-only").click();
  await shows(page.locator(".tab.active"), "modules.yaml");

  // A rule's link opens its page.
  await problems.getByText("unknown-reference").click();
  await shows(page.locator(".tab.active"), "unknown-reference.md");
});

test("creating a skill, building, and restarting the server", DRIVES_A_BROWSER, async () => {
  const folder = crewFolder();
  const vscode = await openVsCode({ vsix, folder, file: AGENT, env: withPath(helmBin()) });
  const { page } = vscode;
  await shows(page.locator(".statusbar-item"), "ADL");
  await vscode.command("ADL: New Skill");
  await shows(page.locator(".quick-input-title"), "New skill in ops-crew");
  await page.keyboard.type("slow-dns\n");
  await shows(page.locator(".tab.active"), "slow-dns.adl");
  await shows(page.locator(".codelens-decoration"), /tokens\swhen\sselected/);
  expect(readFileSync(join(folder, "skills/slow-dns.adl"), "utf8")).toContain("DEFINE COMPONENT slow-dns");
  await vscode.screenshot("source");

  await vscode.command("ADL: Build Project");
  const built = join(folder, "build/adl/kubemoot/ops/skills/slow-dns.txt");
  await expect.poll(() => existsSync(built), { timeout: 45_000 }).toBe(true);
  await shows(page.locator(".xterm-rows"), "Terminal will be reused");

  // Only the rendered text has this mistake, so it can reach Problems only through the task's matcher.
  writeFiles(folder, { "values.yaml": 'cluster: "staging\\n    NEVR"\n' });
  await vscode.command("ADL: Build Project");
  await shows(page.locator(".xterm-rows"), "misspelled-keyword");
  await vscode.screenshot("build");
  await page.keyboard.press("Control+Shift+M");
  await shows(page.locator(".markers-panel .monaco-list-row"), "misspelled-keyword");
  await shows(page.locator(".markers-panel .monaco-list-row"), /crash-loop\.yaml\s*templates/);

  await vscode.command("ADL: Restart Language Server");
  writeFiles(folder, { "skills/late.adl": "WHEN it is late say so\n", "adl.config.json": '{ "crew": 3 }' });
  await shows(page.locator(".markers-panel .monaco-list-row"), "late.adl");
  await vscode.openFile("adl.config.json");
  await shows(page.locator(".markers-panel .monaco-list-row"), 'Expected "string"');
});

test("an untrusted workspace is checked, and nothing in it is run", DRIVES_A_BROWSER, async () => {
  const folder = crewFolder({ [SKILL]: CREW[SKILL].replace("NEVER", "NEVR") });
  const vscode = await openVsCode({ vsix, folder, file: SKILL, isTrusted: false });
  const { page, preview } = vscode;
  await shows(page.locator(".statusbar-item"), "Restricted Mode");
  await page.locator(".squiggly-error").first().waitFor();
  await vscode.command("ADL: Show Prompt Preview");
  await shows(preview, "Trust the workspace to render it");
  await page.keyboard.press("F1");
  await page.keyboard.type("ADL: ");
  const commands = page.locator(".quick-input-list .monaco-list-row");
  await shows(commands, "ADL: New Skill");
  expect((await commands.allInnerTexts()).join()).not.toMatch(/Build Project|Render with Helm/);
  await vscode.screenshot("untrusted");
});
