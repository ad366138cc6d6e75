import { expandBody } from "@adl/compiler";
import { byteLength, isWithin, locationOf, quote, utf8, type CrewModel, type Emitter, type Skill } from "@adl/model";
import { entriesOf, linksOf, nodeAt, scalarsOf, toData, type YamlNode } from "@adl/parser";
import { ASCII_NAME, SKILL_METADATA, SPEC_FIELDS } from "../skill-format/fields.ts";
import { noteSpecFields } from "./losses.ts";
import { escapedJson } from "./yaml.ts";

const MOST_NAME_LENGTH = 64;
const MOST_DESCRIPTION_BYTES = 1024;
/** kagent's loaders end the front matter at any `---`. */
const THIRD_DASH = /(?<=--)-/g;

/** Writes a skill's folder in the form that every loader reads alike, and gives what is in it. */
export function emitSkillFolder(crew: CrewModel, skill: Skill, parent: string, out: Emitter): SkillFile[] {
  if (!ASCII_NAME.test(skill.name) || skill.name.length > MOST_NAME_LENGTH) {
    const odd = /[^a-z0-9-]|--/u.exec(skill.name)?.[0];
    const reason =
      odd === undefined ? "must have 1 to 64 characters and no hyphen at either end" : `cannot hold "${odd}"`;
    out.fail(skill, `the name of a portable skill ${reason}`, "use a-z, 0-9 and single hyphens");
    return [];
  }
  const { files, skipped, escaping } = out.bundleOf(skill);
  for (const path of escaping) {
    const message = `the symbolic link ${quote(path)} leads to nothing inside the skill's folder`;
    out.fail(skill, message, "copy the file into the folder, or remove the link");
  }
  for (const path of skipped) out.note("Dot files and ignored files are not packed", `${skill.name}/${path}`);
  const text = skillMd(crew, skill, out);
  for (const { path } of linksOf(text)) {
    const target = path.replace(/^\.\/|\/$/g, "");
    if (target !== "SKILL.md" && !files.some((file) => isWithin(target, file.path)))
      out.note("These links lead to no file in the skill's folder", `${skill.name}: ${path}`);
  }
  const entries = [
    { path: "SKILL.md", bytes: utf8(text), executable: false },
    ...files.map(({ path, read, executable }) => ({ path, bytes: read(), executable })),
  ];
  for (const { path, bytes, executable } of entries)
    out.file(crew, `${parent}/${skill.name}/${path}`, bytes, executable);
  return entries;
}

export function portableDescription({ description }: Skill): string {
  return description.text.trim();
}

function skillMd(crew: CrewModel, skill: Skill, out: Emitter): string {
  const body = expandBody(crew.view, skill.body);
  if (/^[ \t]*\n|\r\n/.test(body))
    out.note("Reading these back from SKILL.md will drop their leading blank lines and carriage returns", skill.name);
  noteSpecFields(skill, ["description", "content", "order"], out);
  const own = skill.format === "skill-md" ? skill.document : undefined;
  const fields = entriesOf(own).flatMap(({ key: { text: key }, value }) => {
    if (!Object.hasOwn(SPEC_FIELDS, key))
      out.note(`The portable form has no field ${key}, so it is left out of`, skill.name);
    else if (!["name", "description", "metadata"].includes(key)) {
      const words = value.kind === "scalar" ? [value] : scalarsOf(value);
      return [`${key}: ${escapedJson(words.map(({ text }) => text).join(" "), THIRD_DASH)}`];
    }
    return [];
  });
  const metadata = metadataLines(crew, skill, nodeAt(own, "metadata"), out);
  const lines = [
    // Unquoted, a name such as `123` or `no` would not be text.
    `name: ${/^(?:\d.*|y|n|yes|no|on|off|true|false|null)$/.test(skill.name) ? `"${skill.name}"` : skill.name}`,
    `description: ${quotedDescription(skill, out)}`,
    ...fields,
    ...(metadata.length > 0 ? ["metadata:", ...metadata] : []),
  ];
  return `---\n${lines.join("\n")}\n---\n${body}`;
}

function metadataLines(crew: CrewModel, skill: Skill, written: YamlNode | undefined, out: Emitter): string[] {
  const values = new Map<string, string>();
  for (const { key, value } of entriesOf(written)) {
    if (key.text === "name" || key.text === "description") {
      const message = `kagent's Go loader would take metadata.${key.text} for the skill's own ${key.text}`;
      out.fail(locationOf(skill.file, key), message, "rename the key");
    }
    if (value.kind !== "scalar")
      out.note("Metadata can only be text, so these are written as JSON", `${skill.name}: ${key.text}`);
    values.set(key.text, escapedJson(value.kind === "scalar" ? value.text : JSON.stringify(toData(value)), THIRD_DASH));
  }
  if (crew.name !== "") values.set(SKILL_METADATA.crew, escapedJson(crew.name, THIRD_DASH));
  if (skill.order !== undefined) values.set(SKILL_METADATA.order, `"${skill.order}"`);
  for (const list of ["tags", "examples"] as const) {
    if (skill[list].length > 0) values.set(SKILL_METADATA[list], `'${escapedJson(skill[list], /(?<=--)-|'/g)}'`);
  }
  return [...values].map(
    ([key, value]) => `  ${/^[A-Za-z]\w*(?:[-./]\w+)*$/.test(key) ? key : escapedJson(key, THIRD_DASH)}: ${value}`,
  );
}

function quotedDescription(skill: Skill, out: Emitter): string {
  const text = portableDescription(skill);
  if (text !== skill.description.text)
    out.note("Space or a line break around the description is left out of", skill.name);
  const fault = faultOf(text);
  if (fault !== undefined) {
    const help = "reword it, or list the skill under exclude in this target's section of adl.config.json";
    out.fail(locationOf(skill.file, skill.description), `the description of ${quote(skill.name)} ${fault}`, help);
  }
  return /["\\]/.test(text) ? `'${text}'` : `"${text}"`;
}

/** Why some loader would drop or garble a description. */
function faultOf(text: string): string | undefined {
  const bytes = byteLength(text);
  if (bytes === 0) return "is empty, and loaders drop such a skill";
  if (bytes > MOST_DESCRIPTION_BYTES) return `has ${bytes} bytes, and the limit is ${MOST_DESCRIPTION_BYTES}`;
  if (/[\n\r\u0085\u2028\u2029]/.test(text)) return "has a line break, and kagent's Go loader reads only one line";
  if (text.includes("---")) return "has ---, which kagent's loaders take for the end of the front matter";
  const [angle] = /[<>]/.exec(text) ?? [];
  if (angle) return `has ${angle}, which Anthropic's skill packager refuses`;
  const [edge] = /^["']|["']$/.exec(text) ?? [];
  if (edge) return `starts or ends with the quote character ${edge}, which kagent's Go loader strips`;
  const needsEscape = "which needs an escape that kagent's Go loader does not decode";
  const [control] = /(?!\t)[\p{Cc}\ufeff\ufffe\uffff]/u.exec(text) ?? [];
  if (control) return `has U+${control.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}, ${needsEscape}`;
  const [other] = /["\\]/.exec(text) ?? [];
  return other && text.includes("'") ? `has both the quote ' and ${other}, ${needsEscape}` : undefined;
}

export interface SkillFile {
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly executable: boolean;
}
