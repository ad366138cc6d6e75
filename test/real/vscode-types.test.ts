import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { folderWith, ROOT } from "../support/adl.ts";
import { openVsCode, shows } from "./code-server.ts";

// This takes docs/editor.png.
test("a type error and a hole stand in Problems, and the hover draws the table", async () => {
  const policy = readFileSync(join(ROOT, "examples/refunds/refunds.adl"), "utf8")
    .replace("more than RETURN_WINDOW", "more than AUTO_LIMIT")
    .replace("above $500", "above $800");
  const folder = join(folderWith({ "refunds/refunds.adl": policy }), "refunds");
  const settings = {
    "editor.hover.above": false,
    "editor.minimap.enabled": false,
    "editor.stickyScroll.enabled": false,
    "editor.occurrencesHighlight": "off",
  };
  const vscode = await openVsCode({ folder, file: "refunds.adl", settings });
  const { page } = vscode;
  await page.setViewportSize({ width: 1200, height: 900 });
  await vscode.isChecking();
  await vscode.command("View: Toggle Primary Side Bar Visibility");
  await vscode.command("View: Focus Problems");
  await shows(vscode.problems, "is money");
  await shows(vscode.problems, "no rule covers");
  await page.locator(".view-line", { hasText: /team\slead/ }).hover({ position: { x: 660, y: 8 } });
  await shows(page.locator(".monaco-hover"), "NO RULE");
  await page.waitForTimeout(300);
  await vscode.screenshot("editor");
});

test("a subject has a hover, a table, members on offer and a rename", async () => {
  const policy = readFileSync(join(ROOT, "examples/refunds/refunds.adl"), "utf8");
  const folder = folderWith({ "refunds.adl": policy.replace("above AUTO_LIMIT and", "above $200 and") });
  const vscode = await openVsCode({ folder, file: "refunds.adl" });
  const { page } = vscode;
  await vscode.isChecking();
  async function hoverAt(line, column, text, picture) {
    await vscode.goToLine(line, column);
    await vscode.command("Show or Focus Hover");
    await shows(page.locator(".monaco-hover"), text);
    // The hover fades in.
    await page.waitForTimeout(300);
    await vscode.screenshot(picture);
    await page.keyboard.press("Escape");
  }
  await hoverAt(17, 12, "money in USD", "subject-hover");
  await hoverAt(17, 50, "NO RULE", "table-hover");

  await vscode.goToLine(21);
  await page.keyboard.type("\nWHEN the tier is ");
  await page.keyboard.press("Control+Space");
  await shows(vscode.suggestions, "silver");
  await vscode.screenshot("members");
  await page.keyboard.press("Enter");
  await page.keyboard.type(" THEN say thanks");

  await vscode.goToLine(19, 20);
  await page.keyboard.press("F2");
  await page.locator(".rename-box input").fill("basic");
  await page.keyboard.press("Enter");
  await shows(page.locator(".view-line"), /ONE\sOF\sbasic,/);
  await shows(page.locator(".view-line"), /tier\sis\sbasic\sTHEN\ssay/);
});
