// Makes dist/: the `adl` command, the bundle that it runs, and the libraries that are loaded on demand.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, bundleLazyLibraries, dist, root } from "./bundle.js";
import { noticesFor } from "./notices.js";
import { writeRulePages } from "./rule-pages.js";

rmSync(dist, { recursive: true, force: true });
const results = await Promise.all([
  bundle("packages/cli/src/main.ts", "main.cjs", { minifyWhitespace: true, legalComments: "none", lineLimit: 200 }),
  bundle("packages/cli/src/mcp/list-tools.ts", "mcp.cjs", { minify: true }),
  bundle("packages/api/src/index.ts", "api.cjs", { minifyWhitespace: true, legalComments: "none", lineLimit: 200 }),
  bundleLazyLibraries(),
]);
writeFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), noticesFor(results.flat().map(({ metafile }) => metafile)));

await writeRulePages();

const launcher = join(dist, "adl.cjs");
copyFileSync(join(root, "scripts/launcher.cjs"), launcher);
chmodSync(launcher, 0o755);

// The code cache holds only the functions that have run, so it is saved after a real check.
const warmUp = `const adl = require(process.argv[1]);
  adl.main(["check", "examples", "--severity", "info"]).then(() => { adl.saveCache(); process.exitCode = 0; });`;
execFileSync(process.execPath, ["-e", warmUp, launcher], { cwd: root, stdio: "ignore" });
