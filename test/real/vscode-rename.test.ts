import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, onCallExample, openVsCode, shows } from "./code-server.ts";

const MODULE = "modules/ground-rules.adl";
const AGENTS = "manifests/agents.yaml";

async function renameTo(page, name) {
  const input = page.locator(".rename-box input");
  await input.waitFor();
  await input.fill(name);
  await input.press("Enter");
}

test("Undo takes back all of a rename, in files that were never open too", async () => {
  const folder = onCallExample();
  const read = (path) => readFileSync(join(folder, path), "utf8");
  const before = read(AGENTS);
  const vscode = await openVsCode({ folder, file: MODULE });
  const { page, activeTab } = vscode;
  await vscode.isChecking();
  await page.locator(".codelens-decoration a", { hasText: "Rename" }).click();
  await renameTo(page, "house-rules");
  // The DEFINE of the same name is a mention, which is offered unticked.
  await shows(page.locator(".bulk-edit-panel .monaco-list-row"), "DEFINE DOMAIN");
  await vscode.screenshot("rename");
  await page.getByRole("button", { name: "Apply", exact: true }).click();
  await shows(activeTab, "house-rules.adl");
  await eventually(() => read(AGENTS)).toBe(before.replaceAll("ground-rules", "house-rules"));
  expect(read("modules/house-rules.adl")).toContain("DEFINE DOMAIN ground-rules");

  await vscode.goToLine(1);
  await page.keyboard.press("Control+Z");
  await shows(activeTab, "ground-rules.adl");
  await shows(page.locator(".tab.dirty"), "agents.yaml");
  await vscode.command("File: Save All Files");
  await eventually(() => read(AGENTS)).toBe(before);
  expect(existsSync(join(folder, MODULE))).toBe(true);
  await page.keyboard.press("Control+Shift+M");
  await shows(page.locator(".markers-panel"), "No problems");
});

test("references follow a file that is renamed in the Explorer, and break when an open one is deleted", async () => {
  const folder = onCallExample();
  const vscode = await openVsCode({ folder, file: "modules/lead-role.adl" });
  const { page } = vscode;
  await vscode.isChecking();
  // The same rename, discarded, must not pass for this one.
  await page.locator(".codelens-decoration a", { hasText: "Rename" }).click();
  await renameTo(page, "chair");
  await page.getByRole("button", { name: "Discard", exact: true }).click();
  await page.locator(".explorer-item", { hasText: "lead-role.adl" }).click();
  await page.keyboard.press("F2");
  await page.locator(".explorer-item input").fill("chair.adl");
  await page.keyboard.press("Enter");
  await page.locator(".monaco-dialog-box").getByRole("button", { name: "OK" }).click();
  await shows(vscode.activeTab, "chair.adl");
  await shows(page.locator(".tab"), "agents.yaml");
  await vscode.command("File: Save All Files");
  await eventually(() => readFileSync(join(folder, AGENTS), "utf8")).toContain("[ground-rules, chair]");

  rmSync(join(folder, "modules/chair.adl"));
  await page.keyboard.press("Control+Shift+M");
  await shows(vscode.problems, "unknown-reference");
});
