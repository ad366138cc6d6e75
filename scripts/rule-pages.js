// Writes the page that each diagnostic links to in an editor.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dist } from "./bundle.js";

export function writeRulePages(registry, rulePage) {
  mkdirSync(join(dist, "rules"), { recursive: true });
  for (const rule of registry.rules.values()) writeFileSync(join(dist, "rules", `${rule.id}.md`), rulePage(rule));
}
