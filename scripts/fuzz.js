// npm run fuzz [-- RUNS [SEED]]: bundles the fuzzer, which is TypeScript, and runs it.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { build } from "esbuild";
import { common, root } from "./bundle.js";

const outfile = join(root, "build/fuzz.cjs");
await build({ ...common, entryPoints: ["test/fuzz/main.ts"], outfile });
process.exitCode =
  spawnSync(process.execPath, [outfile, ...process.argv.slice(2)], { cwd: root, stdio: "inherit" }).status ?? 1;
