import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { manifest } from "../../packages/lsp/test/editor-crew.ts";
import { folderWith, ROOT, writeFiles } from "../support/adl.ts";
import { eventually, onCallExample, openVsCode, shows } from "./code-server.ts";

/** Red Hat's language server, in the least extension that can run it. */
async function yamlExtension() {
  const server = join(ROOT, "node_modules/yaml-language-server/out/server/src/server.js");
  const contents = `import { LanguageClient, TransportKind } from "vscode-languageclient/node";
    const run = { module: ${JSON.stringify(server)}, transport: TransportKind.ipc };
    export const activate = () => new LanguageClient("yaml", "YAML", run, { documentSelector: ["yaml"] }).start();`;
  const cwd = folderWith({
    "package.json": JSON.stringify({
      name: "yaml-server",
      publisher: "test",
      version: "1.0.0",
      engines: { vscode: "^1.91.0" },
      main: "main.js",
      files: ["main.js"],
      activationEvents: ["onLanguage:yaml"],
    }),
  });
  const stdin = { contents, resolveDir: ROOT };
  await build({ stdin, bundle: true, platform: "node", external: ["vscode"], outfile: join(cwd, "main.js") });
  const packagePath = join(cwd, "yaml.vsix");
  await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  return packagePath;
}

test("beside Red Hat's YAML server, both report, and typing and completion work as they do alone", async () => {
  const folder = onCallExample();
  const file = "manifests/notes.yaml";
  const start = manifest("Skill", "notes", "  description: Take notes.\n  content: |\n    NEVR guess");
  writeFiles(folder, { [file]: start, "other.yaml": "a: [\n" });
  const settings = { "yaml.schemaStore.enable": false, "yaml.kubernetesCRDStore.enable": false };
  const vscode = await openVsCode({ folder, file: "other.yaml", settings, others: [await yamlExtension()] });
  const { page, problems } = vscode;
  await page.keyboard.press("Control+Shift+M");
  await shows(problems, /Flow sequence/);
  await vscode.openFile("notes.yaml");
  await vscode.isChecking();
  await shows(problems, "misspelled-keyword");

  await vscode.goToLine(10);
  await page.keyboard.type("\nALWAYS give them as a list\nALWAYS try read_l", { delay: 150 });
  await page.keyboard.press("Control+Space");
  await shows(vscode.suggestions, "read_logs");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+S");
  const saved = () => readFileSync(join(folder, file), "utf8");
  await eventually(saved).toBe(`${start}\n    ALWAYS give them as a list\n    ALWAYS try read_logs`);

  // A finding that has no fix is explained first, so Enter does not hide it.
  await vscode.goToLine(6);
  await page.keyboard.press("Control+.");
  await shows(page.locator(".action-widget .monaco-list-row.focused"), "Explain unreachable-skill");
  await page.keyboard.press("Enter");
  await shows(page.locator(".tab"), "unreachable-skill.md");
  expect(saved()).not.toContain("adl-ignore");
  await vscode.screenshot("yaml-server");
});
