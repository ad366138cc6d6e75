// Writes the rule reference and the JSON Schemas.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { importTypeScript, root } from "./bundle.js";

const { generatedFiles } = await importTypeScript("generated-files", { entryPoints: ["scripts/generated-files.js"] });

for (const [path, text] of Object.entries(generatedFiles)) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
  console.log(`Wrote ${path}`);
}
