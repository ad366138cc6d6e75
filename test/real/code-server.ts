import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";
import { folderWith, ROOT } from "../support/adl.ts";
import { fromConda, fromDebian } from "./programs.ts";

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  // At a script's speed of typing, whether a pair is closed is a matter of chance.
  "editor.autoClosingBrackets": "never",
  "editor.autoClosingQuotes": "never",
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "security.workspace.trust.startupPrompt": "never",
  "terminal.integrated.gpuAcceleration": "off",
};

export const SCREENSHOTS = join(ROOT, "build/screenshots");

/** Opens a file in real VS Code, served on loopback to Chromium, with one extension installed. */
export async function openVsCode({ vsix, folder, file, isTrusted = true, env = process.env }) {
  const bin = fromConda("code-server", "code-server", "code-server=4.114.0");
  const home = folderWith({ "data/User/settings.json": JSON.stringify(SETTINGS) });
  // The code-server script would take Node from PATH, and extensions need the one beside it.
  const node = join(bin, "node");
  const entry = join(bin, "../share/code-server/out/node/entry.js");
  const common = [entry, "--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
  // VSCODE_CLI keeps VS Code from taking PATH from a login shell.
  const options = {
    env: { ...env, VSCODE_CLI: "1", EXTENSIONS_GALLERY: "{}", XDG_CONFIG_HOME: home, XDG_DATA_HOME: home },
  };
  execFileSync(node, [...common, "--install-extension", vsix], options);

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
  const page = await browser.newPage({ viewport: { width: 1720, height: 940 } });
  page.setDefaultTimeout(45_000);
  mkdirSync(SCREENSHOTS, { recursive: true });
  const screenshot = (name) => page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") await screenshot("failure");
    await browser.close();
  });
  const payload = JSON.stringify([["openFile", `vscode-remote://${host}${join(folder, file)}`]]);
  await page.goto(`http://${host}/?${new URLSearchParams({ folder, payload })}`);

  /** Types into the quick input box, and takes the row that has `row` in it. */
  async function pick(text, row) {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(text);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: row }).first().click();
  }
  return {
    page,
    screenshot,
    command: (title) => pick(`>${title}`, title),
    async goToLine(line, column = 999) {
      await pick(`:${line}:${column}`, `line ${line}`);
      // A key pressed before the editor has the focus back is lost.
      await page.locator(".quick-input-widget").waitFor({ state: "hidden" });
      await page.locator(".editor-instance .monaco-editor.focused").first().waitFor();
    },
    /** An Enter that closely follows the quick input box can be lost, so it is pressed until the cursor moves. */
    async openLineBelow(line) {
      await this.goToLine(line);
      const moved = page.locator(".statusbar-item", { hasText: `Ln ${line + 1},` }).first();
      for (let tries = 3; tries > 0; tries--) {
        await page.keyboard.press("Enter");
        try {
          return await moved.waitFor({ timeout: 3000 });
        } catch (error) {
          if (tries === 1) throw error;
        }
      }
    },
    openFile: (name) => pick(name, name),
    preview: page.frameLocator("iframe.webview").frameLocator("#active-frame").locator("body"),
  };
}
