import { entryOf, nodeAt, scalarAt, type YamlNode } from "@adl/parser";
import { readBody } from "../body/parsed-body.ts";
import type { FileContext } from "../file/context.ts";
import { fileNameOf, folderOf } from "../model/paths.ts";
import { invalidField } from "../rules/invalid-field.ts";
import { checkSkillName } from "../rules/name-mismatch.ts";
import { checkPortability } from "../rules/unportable-frontmatter.ts";
import { checkDocument, fileResource, located, readSkillDescription, splitFrontMatter } from "./documents.ts";
import { claudeCodeSchema, isClaudeCodeSkill, portableSchema } from "./skill-md-schema.ts";

/** Keys of `metadata` that carry what Kubemoot and A2A have and Agent Skills lacks. Lists are JSON. */
export const SKILL_METADATA = {
  crew: "adl-crew",
  order: "adl-order",
  tags: "adl-tags",
  examples: "adl-examples",
} as const;

export function readSkillMd(context: FileContext): void {
  const { path } = context.file;
  context.ours = "yes";
  const { document, body: content } = splitFrontMatter(context);
  const isClaudeCode = isClaudeCodeSkill(path);
  const root = document?.root?.kind === "map" ? document.root : undefined;
  const marker = { start: 0, end: document ? 3 : 0 };
  if (document)
    checkDocument(
      context,
      root ? document : { ...document, root: undefined },
      isClaudeCode ? claudeCodeSchema : portableSchema,
    );
  if (!root && !isClaudeCode && !document?.problems.length) {
    const help = "start the file with ---, name: and description:, then ---";
    context.report(
      invalidField,
      marker,
      "there is no front matter with a name and a description, so the skill is not loaded",
      { help },
    );
  }
  const folder = fileNameOf(folderOf(path));
  const nameNode = scalarAt(root, "name");
  if (nameNode && !isClaudeCode) checkSkillName(context, nameNode, folder);
  if (!document?.problems.length) checkPortability(context, root, folder);

  const metadata = nodeAt(root, "metadata");
  const crew = scalarAt(metadata, SKILL_METADATA.crew);
  const order = Number(scalarAt(metadata, SKILL_METADATA.order)?.text);
  const name =
    nameNode && (!isClaudeCode || nameNode.text === folder) ? located(nameNode) : { ...marker, text: folder };
  context.add("skill", fileResource(context, "skill-md", name, root, crew && located(crew)), {
    description: readSkillDescription(context, root, marker),
    order: Number.isInteger(order) ? order : undefined,
    body: readBody(context, content, { role: "skill", host: "agent-skills" }),
    tags: listIn(metadata, SKILL_METADATA.tags),
    examples: listIn(metadata, SKILL_METADATA.examples),
  });
}

const NONE: readonly string[] = [];

function listIn(metadata: YamlNode | undefined, key: string): readonly string[] {
  const value = entryOf(metadata, key)?.value;
  if (value?.kind !== "scalar") return NONE;
  try {
    const items: unknown = JSON.parse(value.text);
    return Array.isArray(items) ? items.map(String) : [value.text];
  } catch {
    return [value.text];
  }
}
