// Writes the page that each diagnostic links to in an editor.
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { common, dist, root } from "./bundle.js";

export async function writeRulePages() {
  const outfile = join(root, "build/rule-pages.cjs");
  const contents = 'export { RULES, rulePage } from "@adl/checker";';
  await build({ ...common, stdin: { contents, resolveDir: root }, external: ["gpt-tokenizer"], outfile });
  const { RULES, rulePage } = createRequire(import.meta.url)(outfile);
  mkdirSync(join(dist, "rules"), { recursive: true });
  for (const rule of RULES) writeFileSync(join(dist, "rules", `${rule.id}.md`), rulePage(rule));
}
