import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, folderWith, writeFiles } from "../support/adl.ts";
import { AGENT, CREW, SKILL } from "../../packages/lsp/test/editor-crew.ts";
import { eventually, lacks, onCallExample, openVsCode, shows } from "./code-server.ts";
import { helmBin, withPath } from "./programs.ts";

function crewFolder(files = {}) {
  const folder = join(folderWith(), "ops-crew");
  const config = CREW["adl.config.json"].replace('"rules": {', '"rules": { "missing-description": "off",');
  writeFiles(folder, { ...CREW, "adl.config.json": config, ...files });
  return folder;
}

test("writing a skill in a Helm template", async () => {
  const folder = crewFolder();
  const vscode = await openVsCode({ folder, file: SKILL, env: withPath(helmBin()) });
  const { page, preview, problems, screenshot, suggestions } = vscode;
  const { keyboard } = page;
  const lines = page.locator(".editor-instance .view-line");
  await shows(page.locator(".codelens-decoration"), /tokens\swhen\sselected/);
  await vscode.isChecking();
  // The body is coloured as ADL, so a keyword is a token of its own.
  await shows(lines.locator("span span"), /^\s*WHEN$/);

  // A mistake shows in Problems, and its quick fix repairs it.
  await vscode.goToLine(15);
  await keyboard.type("\nALWAYZ quote the last error");
  await keyboard.press("Control+Shift+M");
  await shows(problems, "misspelled-keyword");
  await vscode.goToLine(16, 7);
  await keyboard.press("Control+.");
  await shows(page.locator(".action-widget .monaco-list-row"), "ALWAYS");
  await screenshot("quick-fix");
  await keyboard.press("Enter");
  await shows(lines, /ALWAYS\squote/);
  await lacks(problems, "misspelled-keyword");

  // The preview follows the typing, and a tool's argument is completed.
  await keyboard.press("Control+B");
  await keyboard.press("Control+Home");
  await page.locator(".codelens-decoration a").first().click();
  await shows(preview, "unrendered text of a Helm template");
  await shows(preview, "{{ .Values.cluster }}");
  await vscode.goToLine(16);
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
  await lacks(suggestions, "tail");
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
  await eventually(() => readFileSync(join(folder, SKILL), "utf8")).toContain("previous=true");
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
  await vscode.goToLine(12);
  await keyboard.type("\n- reed-only");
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

test("creating a skill, building, and restarting the server", async () => {
  const folder = crewFolder();
  const vscode = await openVsCode({ folder, file: AGENT, env: withPath(helmBin()) });
  const { page } = vscode;
  await vscode.isChecking();
  await vscode.command("ADL: New Skill");
  await shows(page.locator(".quick-input-title"), "New skill in ops-crew");
  await page.keyboard.type("slow-dns\n");
  await shows(page.locator(".tab.active"), "slow-dns.adl");
  await shows(page.locator(".codelens-decoration"), /tokens\swhen\sselected/);
  expect(readFileSync(join(folder, "skills/slow-dns.adl"), "utf8")).toContain("DEFINE COMPONENT slow-dns");
  await vscode.screenshot("source");

  await vscode.command("ADL: Build Project");
  await vscode.choose("kubemoot");
  const built = join(folder, "build/adl/kubemoot/ops/skills/slow-dns.txt");
  await eventually(() => existsSync(built)).toBe(true);
  await shows(page.locator(".xterm-rows"), "Terminal will be reused");

  // Only the rendered text has this mistake, so only a build finds it.
  writeFiles(folder, { "values.yaml": 'cluster: "staging\\n    NEVR"\n' });
  await vscode.command("ADL: Build Project");
  await vscode.choose("kubemoot");
  await shows(page.locator(".xterm-rows"), "misspelled-keyword");
  await vscode.screenshot("build");
  await page.keyboard.press("Control+Shift+M");
  await shows(vscode.problems, "as Helm renders it");
  await shows(vscode.problems, /crash-loop\.yaml\s*templates/);
  writeFiles(folder, { "values.yaml": CREW["values.yaml"] });
  await lacks(vscode.problems, "as Helm renders it");

  await vscode.command("ADL: Restart Language Server");
  writeFiles(folder, { "skills/late.adl": "WHEN it is late say so\n", "adl.config.json": '{ "crew": 3 }' });
  await shows(page.locator(".markers-panel .monaco-list-row"), "late.adl");
  await vscode.openFile("adl.config.json");
  await shows(page.locator(".markers-panel .monaco-list-row"), 'Expected "string"');
});

test("an untrusted workspace is checked, and nothing in it is run", async () => {
  const folder = crewFolder({ [SKILL]: CREW[SKILL].replace("NEVER", "NEVR") });
  const vscode = await openVsCode({ folder, file: SKILL, isTrusted: false });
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

test("in an empty folder a first agent is checked, and a first skill builds without a flag", async () => {
  const folder = join(folderWith({ "night-shift/.keep": "" }), "night-shift");
  const vscode = await openVsCode({ folder });
  const { page } = vscode;
  writeFiles(folder, { ".kiro/agents/a.json": '{ "name": 3 }' });
  await page.keyboard.press("Control+Shift+M");
  await shows(vscode.problems, "invalid-field");
  rmSync(join(folder, ".kiro"), { recursive: true });

  // The walkthrough ticks only what was done.
  const ticked = () => page.locator(".getting-started-step .codicon.complete").count();
  const openWalkthrough = async () => {
    await vscode.command("Welcome: Open Walkthrough");
    await vscode.choose("Write your first ADL skill");
    await shows(page.locator(".getting-started-step"), "Build it for a host");
  };
  for (const command of ["ADL: New Skill", "ADL: Build Project"]) {
    await vscode.command(command);
    await shows(page.locator(".quick-input-title"), "night-shift");
    await page.keyboard.press("Escape");
    await page.locator(".quick-input-widget").waitFor({ state: "hidden" });
  }
  await openWalkthrough();
  expect(await ticked()).toBe(0);
  await page.locator(".getting-started-step").getByText("New Skill").click();
  await vscode.answer("New skill in night-shift", "slow-dns");
  await shows(vscode.activeTab, "slow-dns.adl");
  await vscode.isChecking();
  await vscode.command("ADL: Build Project");
  await vscode.choose("kubemoot");
  await shows(page.locator(".quick-input-title"), "Which crew");
  await page.keyboard.press("Enter");
  await eventually(() => existsSync(join(folder, "build/adl/kubemoot/night-shift/skills/slow-dns.txt"))).toBe(true);
  await shows(page.locator(".xterm-rows"), "Terminal will be reused");
  await openWalkthrough();
  await eventually(ticked).toBe(2);
  await vscode.screenshot("walkthrough");
});

test("a folder of manifests is checked with no file open, and commands work on the project in view", async () => {
  const folder = folderWith();
  const { "Chart.yaml": chart, "values.yaml": values, [SKILL]: skill } = CREW;
  writeFiles(join(folder, "one"), { "Chart.yaml": chart, [SKILL]: skill.replace("NEVER", "NEVR") });
  const twins = ["first", "second"].map((name) =>
    skill.replace("name: crash-loop", `name: {{ .Values.${name} }}`).replace("its state", `the ${name} state`),
  );
  writeFiles(join(folder, "two"), {
    "Chart.yaml": chart,
    "values.yaml": `${values}first: one\nsecond: two\n`,
    [SKILL]: twins.join("---\n"),
  });
  const vscode = await openVsCode({ folder, env: withPath(helmBin()) });
  const { page, preview } = vscode;
  await page.keyboard.press("Control+Shift+M");
  await shows(vscode.problems, "misspelled-keyword");

  await vscode.openFile("values.yaml");
  await vscode.command("ADL: Render with Helm");
  await shows(preview, "--- Skill: one ---");
  await vscode.command("ADL: Build Project");
  await vscode.choose("agent-skills");
  await eventually(() => existsSync(join(folder, "two/build/adl/agent-skills"))).toBe(true);
});

test("Save All formats the files in the background too", async () => {
  const folder = crewFolder();
  const vscode = await openVsCode({ folder, file: SKILL, settings: { "editor.formatOnSave": true } });
  await vscode.isChecking();
  await vscode.goToLine(15, 10);
  await vscode.page.keyboard.type("   s");
  await vscode.openFile("disk-full.adl");
  await vscode.command("File: Save All Files");
  await eventually(() => readFileSync(join(folder, SKILL), "utf8")).toContain("NEVER s delete");
});

test("the crew view leads to each source, and the preview copies what adl prompt prints", async () => {
  const folder = onCallExample();
  const vscode = await openVsCode({ folder, file: "skills/pending-pod.adl" });
  const { page, preview } = vscode;
  await vscode.isChecking();
  await page.locator('.activitybar .action-label[aria-label="ADL"]').click();
  const rows = page.locator(".sidebar .monaco-list-row");
  await rows.filter({ hasText: "cluster-inspector" }).locator(".monaco-tl-twistie").click();
  await shows(rows, "read_logs");
  await rows.filter({ hasText: "tool-discipline" }).click();
  await shows(vscode.activeTab, "tool-discipline.adl");
  await rows.filter({ hasText: "cluster-inspector" }).click();
  await shows(vscode.activeTab, "agents.yaml");
  await vscode.command("ADL: Show Prompt Preview");
  await shows(preview, "agent cluster-inspector");
  await vscode.screenshot("crew");

  const printed = adl(folder, ["prompt", "--agent", "cluster-inspector"]).stdout;
  expect((await preview.locator("pre").allTextContents()).join("")).toBe(printed);
  await preview.getByText("Copy", { exact: true }).click();
  await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toBe(printed);
});

test("a Helm that hangs can be cancelled", async () => {
  const bin = folderWith({ helm: "#!/bin/sh\nexec sleep 200\n" });
  chmodSync(join(bin, "helm"), 0o755);
  const vscode = await openVsCode({ folder: crewFolder(), file: SKILL, env: withPath(bin) });
  const toast = vscode.page.locator(".notification-toast", { hasText: "Rendering with Helm" });
  await vscode.isChecking();
  await vscode.command("ADL: Render with Helm");
  await toast.getByRole("button", { name: "Cancel" }).click();
  await toast.waitFor({ state: "detached" });
  await vscode.command("ADL: Show Prompt Preview");
  await shows(vscode.preview, "unrendered text");
});
