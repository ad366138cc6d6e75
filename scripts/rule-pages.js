// Writes the page that each diagnostic links to in an editor.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dist, importTypeScript, root } from "./bundle.js";

export async function writeRulePages() {
  const contents = 'export { REGISTRY } from "@adl/hosts"; export { rulePage } from "@adl/model";';
  const { REGISTRY, rulePage } = await importTypeScript("rule-pages", { stdin: { contents, resolveDir: root } });
  mkdirSync(join(dist, "rules"), { recursive: true });
  for (const rule of REGISTRY.rules.values()) writeFileSync(join(dist, "rules", `${rule.id}.md`), rulePage(rule));
}
