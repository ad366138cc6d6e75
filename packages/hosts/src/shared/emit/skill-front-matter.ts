// Writes a skill's front matter, in the form that most loaders read alike.

import type { Skill } from "@adl/model";
import { parseYamlDocument, type YamlNode } from "@adl/parser";
import { ASCII_NAME } from "../skill-format/fields.ts";
import { odditiesOfFields } from "../skill-format/quirks.ts";
import type { Oddity } from "../skill-format/verdicts.ts";
import { escapedJson } from "./yaml.ts";

/** kagent's loaders end the front matter at any `---`. */
const THIRD_DASH = /(?<=--)-/g;

export function portableDescription({ description }: Skill): string {
  return description.text.trim();
}

/** The lines of `name` and `description`. */
export function mainFieldLines(skill: Skill): string[] {
  const { name } = skill;
  // Unquoted, a name such as `123` or `no` would not be text.
  const isBare = ASCII_NAME.test(name) && !/^(?:\d.*|y|n|yes|no|on|off|true|false|null)$/.test(name);
  return [
    `name: ${isBare ? name : quotedOnOneLine(name)}`,
    `description: ${quotedOnOneLine(portableDescription(skill))}`,
  ];
}

/** Without an escape if that can be, since not every loader decodes them. */
function quotedOnOneLine(text: string): string {
  if (/(?!\t)[\p{Cc}\u2028\u2029\ufeff\ufffe\uffff]|---/u.test(text)) return escapedJson(text, THIRD_DASH);
  if (!/["\\]/.test(text)) return `"${text}"`;
  if (!text.includes("'")) return `'${text}'`;
  return /^\p{L}.*[^:]$/u.test(text) && !/: | #|\t/.test(text) ? text : escapedJson(text, THIRD_DASH);
}

/** What loaders would find odd in the name and description that a build writes, at their places in the source. */
export function odditiesWhenBuilt(skill: Skill): Oddity[] {
  const text = mainFieldLines(skill).join("\n");
  const oddities = odditiesOfFields(text, parseYamlDocument(text).root, skill.name, { start: 0, end: 0 });
  return oddities.map(({ quirk, fact, help, start: at }) => {
    const { start, end } = at < text.indexOf("\n") ? skill : skill.description;
    if (quirk === "escape" && portableDescription(skill).includes("---"))
      return { quirk: "dashes", start, end, fact: "the description has ---", help: "use a single dash" };
    return { quirk, start, end, fact, help: quirk === "not-one-line" ? "join its lines" : help };
  });
}

/** A field as its author wrote it, in block style. */
export function fieldLines(key: string, value: YamlNode, indent = ""): string[] {
  return nodeLines(`${indent}${keyText(key)}:`, value, `${indent}  `);
}

export function textFieldLine(key: string, text: string, indent = ""): string {
  return `${indent}${keyText(key)}: ${escapedJson(text, THIRD_DASH)}`;
}

export function listFieldLine(key: string, items: readonly string[], indent: string): string {
  return `${indent}${key}: '${escapedJson(items, /(?<=--)-|'/g)}'`;
}

function keyText(key: string): string {
  return /^[A-Za-z]\w*(?:[-./]\w+)*$/.test(key) ? key : escapedJson(key, THIRD_DASH);
}

function nodeLines(head: string, node: YamlNode, indent: string): string[] {
  if (node.kind === "scalar")
    return [`${head} ${node.type === "string" ? escapedJson(node.text, THIRD_DASH) : node.text}`.trimEnd()];
  const lines =
    node.kind === "list"
      ? node.items.flatMap((item) => nodeLines(`${indent}-`, item, `${indent}  `))
      : node.entries.flatMap(({ key, value }) => fieldLines(key.text, value, indent));
  return lines.length > 0 ? [head, ...lines] : [`${head} ${node.kind === "list" ? "[]" : "{}"}`];
}
