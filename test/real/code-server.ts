import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { folderWith, ROOT } from "../support/adl.ts";
import { fromConda, fromDebian } from "./programs.ts";

/** Nothing here changes how typing works. These keep VS Code off the network and its first-run pages out of the way. */
const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "chat.disableAIFeatures": true,
  // As on the desktop.
  "files.autoSave": "off",
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "security.workspace.trust.startupPrompt": "never",
  "terminal.integrated.gpuAcceleration": "off",
};

const SCREENSHOTS = join(ROOT, "build/screenshots");

let vsix;
function packagedExtension() {
  if (!vsix) execFileSync(process.execPath, ["scripts/package-vscode.js"], { cwd: ROOT });
  return (vsix ??= join(
    ROOT,
    "dist",
    readdirSync(join(ROOT, "dist")).find((name) => name.endsWith(".vsix")),
  ));
}

export function onCallExample() {
  const folder = folderWith();
  cpSync(join(ROOT, "examples/on-call"), folder, { recursive: true });
  return folder;
}

export const shows = (locator, text) => locator.filter({ hasText: text }).first().waitFor();
export const lacks = (locator, text) => locator.filter({ hasText: text }).first().waitFor({ state: "detached" });
export const eventually = (read) => expect.poll(read, { timeout: 45_000 });

/** Opens a folder in real VS Code, served on loopback to Chromium, with the extension installed. */
export async function openVsCode({
  folder,
  file = undefined,
  isTrusted = true,
  env = process.env,
  settings = {},
  others = [],
}) {
  const bin = fromConda("code-server", "code-server", "code-server=4.114.0");
  const home = folderWith({ "data/User/settings.json": JSON.stringify({ ...SETTINGS, ...settings }) });
  // The code-server script would take Node from PATH, and extensions need the one beside it.
  const node = join(bin, "node");
  const entry = join(bin, "../share/code-server/out/node/entry.js");
  const common = [entry, "--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
  // VSCODE_CLI keeps VS Code from taking PATH from a login shell.
  const options = {
    env: { ...env, VSCODE_CLI: "1", EXTENSIONS_GALLERY: "{}", XDG_CONFIG_HOME: home, XDG_DATA_HOME: home },
  };
  const extensions = [packagedExtension(), ...others].flatMap((path) => ["--install-extension", path]);
  execFileSync(node, [...common, ...extensions], options);

  const flags = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy";
  const args = [...common, ...flags.split(" "), ...(isTrusted ? ["--disable-workspace-trust"] : [])];
  const server = spawn(node, args, { ...options, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  onTestFinished(async () => {
    process.kill(-server.pid, "SIGKILL");
    await exited;
  });
  const host = await new Promise((resolve, reject) => {
    let log = "";
    server.stdout.on("data", (chunk) => {
      const found = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec((log += chunk));
      if (found) resolve(found[1]);
    });
    exited.then(() => reject(new Error(`code-server ended:\n${log}`)));
  });

  const browser = await chromium.launch({
    executablePath: fromDebian("chromium", "chromium", "fonts-dejavu-core"),
    // Chromium's sandbox cannot run as root.
    chromiumSandbox: process.getuid() !== 0,
    args: [
      ...["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  const page = await browser.newPage({
    viewport: { width: 1720, height: 940 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  page.setDefaultTimeout(45_000);
  mkdirSync(SCREENSHOTS, { recursive: true });
  const screenshot = (name) => page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") await screenshot(`failure-${task.name.replace(/\W+/g, "-").slice(0, 30)}`);
    await browser.close();
  });
  const payload = JSON.stringify(file ? [["openFile", `vscode-remote://${host}${join(folder, file)}`]] : []);
  await page.goto(`http://${host}/?${new URLSearchParams({ folder, payload })}`);

  await page.locator(".explorer-folders-view, .welcome-view-content").first().waitFor();
  // A command palette that opens before the extension is registered never gets its commands.
  await page.locator('.activitybar .action-label[aria-label="ADL"]').waitFor();

  const rows = page.locator(".quick-input-list .monaco-list-row");
  const status = page.locator(".statusbar-item");
  /** Types into the quick input box, and takes the row that has `row` in it. */
  async function pick(text, row) {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(text);
    await rows.filter({ hasText: row }).first().click();
  }
  /** A key pressed before the editor has the focus back is lost. */
  async function backInEditor() {
    await page.locator(".quick-input-widget").waitFor({ state: "hidden" });
    await page.locator(".editor-instance .monaco-editor.focused").first().waitFor();
  }
  return {
    page,
    screenshot,
    status,
    problems: page.locator(".markers-panel .monaco-list-row"),
    suggestions: page.locator(".suggest-widget.visible .monaco-list-row"),
    activeTab: page.locator(".tab.active"),
    preview: page.frameLocator("iframe.webview").frameLocator("#active-frame").locator("body"),
    command: (title) => pick(`>${title}`, title),
    choose: (label) => rows.filter({ hasText: label }).first().click(),
    /** Answers the question of an input box, which `asked` tells from the one before. */
    async answer(asked, text) {
      await shows(page.locator(".quick-input-widget"), asked);
      await page.locator(".quick-input-box input").fill(text);
      await page.keyboard.press("Enter");
    },
    /** Takes a row of the menu that these keys open at the cursor. */
    async act(keys, title) {
      await page.keyboard.press(keys);
      const row = page.locator(".action-widget .monaco-list-row");
      await shows(row, title);
      while (!(await row.and(page.locator(".focused")).innerText()).includes(title))
        await page.keyboard.press("ArrowDown");
      await page.keyboard.press("Enter");
    },
    dialog: page.locator(".monaco-dialog-box"),
    async goToLine(line, column = 999) {
      await pick(`:${line}:${column}`, `line ${line}`);
      await backInEditor();
      await shows(status, `Ln ${line},`);
    },
    async openFile(name) {
      await pick(name, name);
      await shows(this.activeTab, name);
      await backInEditor();
    },
    /** The extension knows the file in view for one of its own. */
    isChecking: () => page.locator('[id="adl.adl.adl.status"]').waitFor(),
  };
}
