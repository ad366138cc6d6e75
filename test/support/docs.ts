import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./adl.ts";

/** The first code block of a page under docs/ that holds `words`. */
export function codeBlockWith(page: string, words: string) {
  const blocks = readFileSync(join(ROOT, "docs", page), "utf8").matchAll(/^```\w*\n([^]*?)^```$/gm);
  const block = [...blocks].map(([, code]) => code).find((code) => code.includes(words));
  if (!block) throw new Error(`docs/${page} has no code block with ${words}`);
  return block;
}
