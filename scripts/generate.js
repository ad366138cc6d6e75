// Writes the rule reference and the JSON Schemas.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { importTypeScript, root } from "./bundle.js";

const { generatedFiles, agentSkill } = await importTypeScript("generated-files", {
  entryPoints: ["scripts/generated-files.js"],
});

const files = { ...generatedFiles, "packages/workspace/src/operations/agent-skill.json": await agentSkill() };

for (const [path, text] of Object.entries(files)) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
  console.log(`Wrote ${path}`);
}
