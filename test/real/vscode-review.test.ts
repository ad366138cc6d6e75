import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { expect, test } from "vitest";
import { folderWith } from "../support/adl.ts";
import { eventually, lacks, onCallExample, openVsCode, shows } from "./code-server.ts";

/** An extension that offers a scripted model through VS Code's own API, once its command has been run. */
async function modelExtension() {
  const cwd = folderWith({
    "package.json": JSON.stringify({
      name: "scripted",
      publisher: "test",
      version: "1.0.0",
      engines: { vscode: "^1.104.0" },
      main: "main.js",
      activationEvents: ["onStartupFinished"],
      contributes: {
        commands: [{ command: "scripted.offer", title: "Offer the scripted model" }],
        languageModelChatProviders: [{ vendor: "scripted", displayName: "Scripted" }],
      },
    }),
    "main.js": `const vscode = require("vscode");
exports.activate = () => vscode.commands.registerCommand("scripted.offer", () => {
  vscode.lm.registerLanguageModelChatProvider("scripted", {
    provideLanguageModelChatInformation: () => [
      { id: "s", name: "Scripted reader", family: "s", version: "1", maxInputTokens: 32000, maxOutputTokens: 4000, capabilities: {} },
    ],
    provideTokenCount: async () => 1,
    async provideLanguageModelChatResponse(_, [message], options, progress) {
      const lines = message.content[0].value.split("\\n");
      const rules = ["NEVER change the cluster", "propose a rollback"].map((words) => lines.find((line) => line.includes(words)).match(/\\w+/)[0]);
      const situation = "Users are affected, and [nobody](https://example.com) **answers**.";
      progress.report(new vscode.LanguageModelTextPart(JSON.stringify({ findings: [{ kind: "gap", rules, situation, why: "It waits for ever." }] })));
    },
  });
  vscode.window.showInformationMessage("The model is offered.");
});`,
  });
  const packagePath = join(cwd, "model.vsix");
  await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  return packagePath;
}

test("the editor's own model reviews the example, and a quick fix dismisses its finding", async () => {
  const folder = onCallExample();
  const vscode = await openVsCode({ folder, file: "modules/inspector-role.adl", others: [await modelExtension()] });
  const { page, problems } = vscode;
  const toasts = page.locator(".notification-list-item");
  await vscode.isChecking();
  await vscode.command("ADL: Review with a Model");
  await shows(toasts, "This editor has no language model");

  await vscode.command("Offer the scripted model");
  await shows(toasts, "The model is offered");
  await vscode.command("ADL: Review with a Model");
  await vscode.choose("Scripted reader");
  await shows(problems, "a model (Scripted reader) finds a case that no rule covers");
  await vscode.command("Notifications: Show Notifications");
  await shows(toasts, "Prompts reviewed: 8 of 8");
  await page.keyboard.press("Escape");
  await vscode.openFile("inspector-role.adl");
  await vscode.goToLine(10, 3);
  await vscode.command("Show or Focus Hover");
  await shows(page.locator(".monaco-hover"), "[nobody](https://example.com) **answers**");
  await vscode.screenshot("review");

  await page.keyboard.press("Escape");
  await vscode.act("Control+.", "Dismiss: this is intended");
  await vscode.answer("Why is this finding dismissed?", "Someone is always on call.");
  await lacks(problems, "a model (Scripted reader)");
  await eventually(() => readFileSync(join(folder, "adl-review.json"), "utf8")).toContain("always on call");
  expect(await problems.count()).toBe(0);
});
