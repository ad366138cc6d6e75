// Makes dist/: the `adl` command, the bundle that it runs, and the libraries that are loaded on demand.
import { chmodSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, bundleLazyLibraries, dist, importTypeScript, root } from "./bundle.js";
import { saveCodeCaches } from "./code-caches.js";
import { noticesFor } from "./notices.js";
import { writeRulePages } from "./rule-pages.js";

rmSync(dist, { recursive: true, force: true });
const results = await Promise.all([
  bundle("packages/cli/src/main.ts", "main.cjs"),
  bundle("packages/lsp/src/index.ts", "lsp.cjs"),
  bundle("packages/cli/src/mcp/list-tools.ts", "mcp.cjs", { minify: true }),
  bundle("packages/cli/src/import/run.ts", "import.cjs"),
  bundle("packages/api/src/index.ts", "api.cjs"),
  bundleLazyLibraries(),
]);
writeFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), noticesFor(results.flat().map(({ metafile }) => metafile)));

const contents = 'export { REGISTRY } from "@adl/hosts"; export { rulePage } from "@adl/model";';
const { REGISTRY, rulePage } = await importTypeScript("registry", { stdin: { contents, resolveDir: root } });
writeRulePages(REGISTRY, rulePage);

const launcher = join(dist, "adl.cjs");
copyFileSync(join(root, "scripts/launcher.cjs"), launcher);
chmodSync(launcher, 0o755);

await saveCodeCaches(REGISTRY);
