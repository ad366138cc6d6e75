// Codex, Gemini CLI and OpenCode, asked which skills they load. They call their makers' services by default, so each
// runs with no network, an empty environment and a scratch home.
import { execFileSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PROGRAMS } from "./programs.ts";

const FOLDER = join(PROGRAMS, "skill-loaders");
const MODULES = join(FOLDER, "node_modules");
const PACKAGES = ["@openai/codex@0.177.4", "@google/gemini-cli@0.72.0", "opencode-ai@1.19.5"];

/** By the name that the configuration's `hosts` has for each. */
export const LOADERS = {
  codex: { title: "Codex", command: [join(MODULES, ".bin/codex"), "debug", "prompt-input", "hi"] },
  gemini: {
    title: "Gemini CLI",
    command: ["GEMINI_CLI_TRUST_WORKSPACE=true", join(MODULES, ".bin/gemini"), "skills", "list"],
  },
  opencode: {
    title: "OpenCode",
    command: [
      "OPENCODE_DISABLE_MODELS_FETCH=1",
      "OPENCODE_DISABLE_AUTOUPDATE=1",
      join(MODULES, "opencode-linux-x64/bin/opencode"),
      "debug",
      "skill",
      "--pure",
    ],
  },
};

function install() {
  if (existsSync(join(MODULES, "opencode-linux-x64"))) return;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, "package.json"), '{ "private": true }\n');
  execFileSync("npm", ["install", "--ignore-scripts", ...PACKAGES], { cwd: FOLDER, stdio: "ignore" });
}

/** What a loader prints about the skills of a project. A skill that loads has its path in it. */
export function listingOf(loader: keyof typeof LOADERS, cwd: string, home: string) {
  install();
  execFileSync("git", ["init", "-q"], { cwd });
  const path = join(home, `${loader}.out`);
  // Through a pipe, a long listing is cut short.
  const output = openSync(path, "w");
  const environment = ["env", "-i", `HOME=${home}`, `PATH=${dirname(process.execPath)}:/usr/bin:/bin`];
  try {
    execFileSync("unshare", ["-n", ...environment, ...LOADERS[loader].command], {
      cwd,
      stdio: ["ignore", output, "ignore"],
      timeout: 120_000,
    });
  } finally {
    closeSync(output);
  }
  return readFileSync(path, "utf8");
}
