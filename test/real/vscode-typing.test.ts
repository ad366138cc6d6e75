import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { manifest } from "../../packages/lsp/test/editor-crew.ts";
import { eventually, onCallExample, openVsCode, shows } from "./code-server.ts";

/** Each ends in a word that starts a tool, a keyword, a constant or another word of the file, or is one. */
const RULES = [
  "DEFINE CONST LOG_LINES AS 200",
  "ALWAYS give them as a list",
  "ALWAYS list the pods",
  "WHEN a pod restarts THEN",
  "ALWAYS",
  "ALWAYS call list_pods",
  "NEVER call roll",
  "ALWAYS quote the LOG",
  "ALWAYS use query",
  'ALWAYS call read_logs(namespace="web", pod="<pod>")',
  "ALWAYS ask (once) what they read",
  "NEVER guess at a name",
  "a",
  "```",
  "kubectl get",
  "```",
];

/** A user's pause before Enter, in which a list would open. It is a part of the input, and no wait for a result. */
const PAUSE_MS = 700;

test.each([
  ["skills/notes.adl", "---\ndescription: Take notes.\n---\nALWAYS read the listing", ""],
  [
    "manifests/notes.yaml",
    manifest("Skill", "notes", "  description: Take notes.\n  content: |\n    ALWAYS read the listing"),
    "    ",
  ],
])("what is typed in %s stays, and Enter makes a line", async (file, start, indent) => {
  const folder = onCallExample();
  writeFileSync(join(folder, file), start);
  const vscode = await openVsCode({ folder, file });
  const { page, suggestions } = vscode;
  const { keyboard } = page;
  const saved = async () => {
    await keyboard.press("Control+S");
    return readFileSync(join(folder, file), "utf8");
  };
  await vscode.isChecking();
  await vscode.goToLine(start.split("\n").length);
  for (const rule of RULES) {
    await keyboard.type(`\n${rule}`, { delay: 25 });
    await page.waitForTimeout(PAUSE_MS);
  }
  const typed = [start, ...RULES].join(`\n${indent}`);
  await eventually(saved).toBe(typed);

  // Asked for, a name is offered even in the middle of a word.
  await keyboard.type("\nALWAYS try read_l");
  await keyboard.press("Control+Space");
  await shows(suggestions, "read_logs");
  await keyboard.press("Enter");
  await eventually(saved).toBe(`${typed}\n${indent}ALWAYS try read_logs`);
});

test("a rule behind # does not look disabled, and the first fix of a missing THEN adds one", async () => {
  const folder = onCallExample();
  const file = "modules/ground-rules.adl";
  const vscode = await openVsCode({ folder, file });
  const { page, problems } = vscode;
  const { keyboard } = page;
  await vscode.isChecking();
  await keyboard.press("Control+Shift+M");
  await vscode.goToLine(9);
  await keyboard.press("Control+/");
  await shows(problems, "commented-rule");
  await shows(page.locator(".view-line", { hasText: "#" }).locator("span span"), /^ALWAYS$/);

  await vscode.goToLine(12);
  await keyboard.type("WHEN a pod is Pending read its events");
  await shows(problems, "missing-then");
  await vscode.goToLine(12, 3);
  await keyboard.press("Control+.");
  await shows(page.locator(".action-widget .monaco-list-row.focused"), "Put THEN");
  await vscode.screenshot("quick-fix");
  await keyboard.press("Enter");
  await shows(page.locator(".view-line"), /Pending\sTHEN\sread/);
});
