// npm run fuzz [-- RUNS [SEED]]
import { importTypeScript } from "./bundle.js";

await importTypeScript("fuzz", { entryPoints: ["test/fuzz/main.ts"] });
