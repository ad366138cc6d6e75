// The committed files that are made from the rules, the schemas and secretlint. `npm run generate` writes them.
import { REGISTRY, sourceSchema } from "@adl/hosts";
import { configSchema, escapeMarkdown, rulePage, toJsonSchema } from "@adl/model";
import { compilePaths, Workspace } from "@adl/workspace";
import { lexiconJson } from "./lexicon.js";
import { vendorPatternsModule } from "./secret-patterns.js";

const INTRODUCTION = `<!-- Made by \`npm run generate\` from the rules' own files. Edit those, not this page. -->

# Rules

| Level | Means |
| --- | --- |
| error | A host rejects, drops or misreads it, or it cannot mean what it says. \`adl check\` fails. |
| warning | Very likely a mistake. \`adl check\` fails only with \`--max-warnings\`. |
| info | Advice, shown with \`--severity info\` and in the editor. |

\`adl explain RULE\` prints a rule's page. [Configuration](configuration.md) shows how to change a level or silence one
finding. An example with no file name is the body of a skill.
`;

function ruleTable([title, rules]) {
  const rows = rules.map(({ id, severity, finds }) => `| [${id}](#${id}) | ${severity} | ${escapeMarkdown(finds)} |\n`);
  return `**${title}**\n\n| Rule | Level | Finds |\n| --- | --- | --- |\n${rows.join("")}`;
}

function jsonSchema(title, schema) {
  const document = { $schema: "http://json-schema.org/draft-07/schema#", title, ...toJsonSchema(schema) };
  return `${JSON.stringify(document, undefined, 2)}\n`;
}

/** The skill for coding agents, as `adl init` installs it. */
export async function agentSkill() {
  const { files } = await compilePaths(new Workspace({ cwd: process.cwd() }), ["skill"], { target: "agent-skills" });
  if (!files) throw new Error("skill/ does not build; run adl check skill");
  const texts = files
    .filter(({ path }) => path.endsWith("/SKILL.md"))
    .map(({ path, read }) => [path.split("/").slice(-2).join("/"), new TextDecoder().decode(read())]);
  return `${JSON.stringify(Object.fromEntries(texts), undefined, 2)}\n`;
}

/** Texts by path from the root of the repository. */
export const generatedFiles = {
  "docs/rules.md": [
    INTRODUCTION,
    ...Object.entries(REGISTRY.ruleGroups).map(ruleTable),
    ...[...REGISTRY.rules.values()].map(rulePage),
  ].join("\n"),
  "grammar/adl.config.schema.json": jsonSchema("adl.config.json", configSchema(REGISTRY)),
  "grammar/front-matter.schema.json": jsonSchema("Front matter of an ADL source", sourceSchema),
  "packages/parser/src/rule/lexicon.json": lexiconJson(),
  "packages/secrets/src/vendor-patterns.ts": vendorPatternsModule(),
};
