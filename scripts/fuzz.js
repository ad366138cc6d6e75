// npm run fuzz [-- RUNS [SEED [FIRST]] [--only TRIAL]]
import { importTypeScript, root } from "./bundle.js";

// Only the fuzzer is bundled here. What it tests is the build in dist.
const { main } = await importTypeScript("fuzz", { entryPoints: ["test/fuzz/main.ts"] });
process.exitCode = await main(root, process.argv.slice(2));
