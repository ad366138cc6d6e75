// Takes the patterns of vendors' tokens from secretlint. Its engine is asynchronous and needs Node, so only they are used.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const PRESET = "@secretlint/secretlint-rule-preset-recommend";
const require = createRequire(join(process.cwd(), "package.json"));
const ts = require("typescript");

/** The patterns of these rules match more than the secret, and mean nothing without the code around them. */
const NOT_TOKENS = ["basicauth", "database-connection-string", "filter-comments", "gcp", "privatekey"];

const KINDS = {
  "1password": "a 1Password token",
  anthropic: "an Anthropic key",
  aws: "an AWS access key",
  github: "a GitHub token",
  gitlab: "a GitLab token",
  "hashicorp-vault": "a Vault token",
  huggingface: "a Hugging Face token",
  npm: "an npm token",
  openai: "an OpenAI key",
  sendgrid: "a SendGrid key",
};

function regexLiteralsIn(code) {
  const found = [];
  const visit = (node) => {
    if (ts.isRegularExpressionLiteral(node)) found.push(node.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile("rule.js", code, ts.ScriptTarget.Latest));
  return found;
}

/** A token has a fixed start and a counted length, and no part of it is "any character". */
function isTokenPattern(literal) {
  return /\/g[iu]*$/.test(literal) && /\{\d/.test(literal) && !/(?<!\\)\.[*+{]/.test(literal);
}

/** Groups are dropped, since ours mark the secret. `\p{L}` is slow to compile, and hides a token in Chinese text. */
function simplified(literal) {
  return literal
    .replaceAll("\\p{L}", "[A-Za-z]")
    .replace(/(?<!\\)\((?:\?<\w+>|(?!\?))/g, "(?:")
    .replace(/u(?=[a-z]*$)/, "");
}

/** The plain characters that each alternative of a token's start begins with. */
function keywordsOf(literal) {
  const source = literal.slice(1).replace(/^(?:\\b|\(\?<!\[A-Za-z\]\))/, "");
  const starts = /^\(\?:([^()]+)\)/.exec(source)?.[1].split("|") ?? [source];
  const keywords = starts.map((start) => /^(?:[\w:-]|\\[./])+/.exec(start)?.[0].replaceAll("\\", "") ?? "");
  if (keywords.some(({ length }) => length < 3)) throw new Error(`the pattern ${literal} has no fixed start`);
  return keywords.map((keyword) => keyword.toLowerCase());
}

export function vendorPatternsModule() {
  const folder = join(process.cwd(), "node_modules", PRESET);
  const read = (path) => readFileSync(join(folder, path), "utf8");
  const { sources, sourcesContent } = JSON.parse(read("module/index.js.map"));
  const rows = sources.flatMap((path, at) => {
    const rule = /secretlint-rule-([\w-]+)\/module\/index\.js$/.exec(path)?.[1];
    if (!rule || NOT_TOKENS.includes(rule)) return [];
    const kind = KINDS[rule] ?? `a ${rule[0].toUpperCase()}${rule.slice(1)} token`;
    const literals = regexLiteralsIn(sourcesContent[at]).filter(isTokenPattern);
    if (literals.length === 0) throw new Error(`secretlint's rule ${rule} has no pattern of a token`);
    return literals
      .map(simplified)
      .map((literal) => `  ["${kind}", ${JSON.stringify(keywordsOf(literal))}, ${literal}],\n`);
  });
  const licence = read("LICENSE").trim().replaceAll("\r\n", "\n");
  return `// Made by \`npm run generate\`. To get newer patterns, update the package below and generate again.

/*! The patterns are from ${PRESET} ${JSON.parse(read("package.json")).version}.

${licence}
*/

export const VENDOR_PATTERNS: readonly (readonly [kind: string, keywords: readonly string[], pattern: RegExp])[] = [
${rows.join("")}];
`;
}
