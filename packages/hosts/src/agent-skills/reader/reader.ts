// Reads a SKILL.md, and the files that were meant to be one.

import {
  fileNameOf,
  fileResource,
  folderOf,
  object,
  type FileContext,
  type FileKind,
  type Located,
  type ReadContext,
} from "@adl/model";
import { entryOf, nodeAt, scalarAt, type YamlNode } from "@adl/parser";
import { located, readSkillDescription } from "../../shared/documents/documents.ts";
import { mendedFrontMatter, splitFrontMatter } from "../../shared/documents/front-matter.ts";
import { SKILL_FIELDS, SKILL_METADATA } from "../../shared/skill-format/fields.ts";
import { isPortableName } from "../../shared/skill-format/quirks.ts";
import { restrictionsIn } from "../../shared/skill-format/restrictions.ts";
import { nameOfFile } from "../../shared/sources/reader.ts";
import { checkDiscovery, isLoneFile, isMeantAsSkill, mayBeSkillFile } from "./discovery.ts";
import { checkSkillFrontMatter } from "./front-matter.ts";
import { isPage, placeOfSkill } from "./place.ts";

export const SKILL_FILES: FileKind = { matches: mayBeSkillFile, accepts: isMeantAsSkill, read: readSkillMd };

/** For the editor. What is wrong with a field depends on the host, and is for the quirks to say. */
const SKILL_SCHEMA = object(SKILL_FIELDS, { required: ["name", "description"] });

function readSkillMd(context: ReadContext): void {
  const { path, text } = context.file;
  const { document: written, body: content } = splitFrontMatter(context);
  const body = context.readBody(content, { role: "skill", format: "skill-md" });
  const hasFolder = !isLoneFile(path);
  const document = written && mendedFrontMatter(text, written);
  // A page goes wherever the skill around it goes.
  if (hasFolder && isPage(context, entryOf(document?.root, "description") !== undefined)) return;

  if (document) context.syntax?.documents.push({ ...document, schema: SKILL_SCHEMA });
  const root = document?.root?.kind === "map" ? document.root : undefined;
  const marker = { start: 0, end: document ? 3 : 0 };
  const folder = hasFolder ? fileNameOf(folderOf(path)) : nameOfFile(context).text;
  const name = nameOf(context, root, { ...marker, text: folder });
  checkSkillFrontMatter(context, document, isCheckout(context) ? undefined : folder);
  checkDiscovery(context, marker, name.text);

  const metadata = nodeAt(root, "metadata");
  const crew = scalarAt(metadata, SKILL_METADATA.crew);
  const order = Number(scalarAt(metadata, SKILL_METADATA.order)?.text);
  context.add("skill", fileResource(context, "skill-md", name, root, crew && located(crew)), {
    description: readSkillDescription(context, root, marker),
    order: Number.isInteger(order) ? order : undefined,
    body,
    tags: listIn(metadata, SKILL_METADATA.tags),
    examples: listIn(metadata, SKILL_METADATA.examples),
    hasFolder,
    plugin: pluginNameOf(context),
    restrictions: restrictionsIn(root),
  });
}

function pluginNameOf(context: FileContext): string | undefined {
  const { plugin } = placeOfSkill(context);
  return plugin === undefined || folderOf(plugin) === context.environment.root
    ? undefined
    : fileNameOf(folderOf(plugin));
}

/** A repository that is one skill gets its folder's name from whoever clones it. */
function isCheckout(context: FileContext): boolean {
  const { root } = context.environment;
  return folderOf(context.file.path) === root && context.exists(`${root}/.git`);
}

/** The folder names the skill where its host goes by that, or where the written name would do for no folder. */
function nameOf(context: FileContext, root: YamlNode | undefined, folder: Located): Located {
  const written = scalarAt(root, "name");
  if (!written?.text) return folder;
  if (written.text === folder.text || written.templated) return located(written);
  const { meant, plugin } = placeOfSkill(context);
  const goesByFolder = plugin === undefined && meant.length > 0 && meant.every(({ namesByFolder }) => namesByFolder);
  return goesByFolder || (!isPortableName(written.text) && isPortableName(folder.text)) ? folder : located(written);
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
