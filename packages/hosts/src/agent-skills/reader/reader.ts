import {
  fileNameOf,
  fileResource,
  folderOf,
  quote,
  replaceWith,
  type FileContext,
  type FileKind,
  type ReadContext,
} from "@adl/model";
import { entryOf, nodeAt, scalarAt, type YamlNode, type YamlScalar } from "@adl/parser";
import { checkDocument, located, readSkillDescription } from "../../shared/documents/documents.ts";
import { splitFrontMatter } from "../../shared/documents/front-matter.ts";
import { SKILL_METADATA } from "../../shared/skill-format/fields.ts";
import { checkPortability } from "./portability.ts";
import { claudeCodeSchema, isClaudeCodeSkill, portableSchema } from "./schema.ts";

export const SKILL_FILES: FileKind = { matches: (path) => path.endsWith("/SKILL.md"), read: readSkillMd };

function readSkillMd(context: ReadContext): void {
  const { path } = context.file;
  context.ours = "yes";
  const { document, body: content } = splitFrontMatter(context);
  const isClaudeCode = isClaudeCodeSkill(context.projectPath);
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
      "invalid-field",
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
    body: context.readBody(content, { role: "skill", format: "skill-md" }),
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

function checkSkillName(context: FileContext, name: YamlScalar, folder: string): void {
  if (name.text === folder || name.text.normalize("NFKC") === folder.normalize("NFKC")) return;
  // A name that is not valid has its own finding.
  if (context.findings.some(({ start }) => start === name.start)) return;
  context.report(
    "name-mismatch",
    name,
    `the name ${quote(name.text)} differs from the folder ${quote(folder)}, so hosts cannot load the skill`,
    {
      help: "rename one of them",
      fix: /^[a-z0-9-]+$/.test(folder) ? replaceWith(name, folder, "unsafe") : undefined,
    },
  );
}
