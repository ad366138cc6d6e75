// Installs the dependencies unless they are already there and as new as the lockfile.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  // The flags undo what `npm install --global` passes down to the scripts of a git dependency.
  const flags = "--global=false --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error --prefix .";
  execSync(`npm ci ${flags}`, { cwd: root, stdio: ["ignore", 2, 2] });
}
