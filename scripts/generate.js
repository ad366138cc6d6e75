// Writes the rule reference and the JSON Schemas.
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { common, root } from "./bundle.js";

// Node 20 cannot import the TypeScript that they are made from.
const outfile = join(root, "build/generated-files.cjs");
await build({ ...common, entryPoints: ["scripts/generated-files.js"], outfile });

for (const [path, text] of Object.entries(createRequire(import.meta.url)(outfile).generatedFiles)) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
  console.log(`Wrote ${path}`);
}
