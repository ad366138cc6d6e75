// Finds the quirks in the fields of a skill's front matter, whether a person or a build wrote it.

import { replaceWith, validate, type Details } from "@adl/model";
import {
  entriesOf,
  entryOf,
  lineEndAt,
  lineStartAt,
  sliceOf,
  type Span,
  type YamlEntry,
  type YamlNode,
  type YamlScalar,
} from "@adl/parser";
import { byteLength } from "@adl/util";
import { ASCII_NAME, SKILL_FIELDS, SPEC_FIELDS, switchOf } from "./fields.ts";
import type { Quirk } from "./loaders.ts";
import type { Oddity } from "./verdicts.ts";

const MOST_NAME_LENGTH = 64;
const MOST_DESCRIPTION_LENGTH = 1024;
/** The pattern for all scripts takes as long to compile as fifty skills take to check. */
const NAME_IN_ANY_SCRIPT = String.raw`^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+)*$`;
/** By YAML 1.2, in which `yes` is text. */
const NOT_TEXT = /^(?:true|false|[-+]?\d*\.?\d+)$/i;
const ONE_LINE = "write it in quotes on the line of its key";

type Add = (quirk: Quirk, at: Span, fact: string, details?: Pick<Details, "help" | "fix">) => void;

export function isPortableName(name: string): boolean {
  return ASCII_NAME.test(name) && name.length <= MOST_NAME_LENGTH;
}

/** `folder` is the name that the skill's must equal, if there is one. Missing fields stand at `start`. */
export function odditiesOfFields(
  text: string,
  root: YamlNode | undefined,
  folder: string | undefined,
  start: Span,
): Oddity[] {
  const oddities: Oddity[] = [];
  const add: Add = (quirk, at, fact, details) =>
    void oddities.push({ quirk, start: at.start, end: at.end, fact, ...details });
  const [name, description] = [entryOf(root, "name"), entryOf(root, "description")];
  if (name && !isNull(name.value)) checkName(text, name, folder, add);
  else
    add("no-name", name?.key ?? start, "there is no name", { help: `add name: ${folder ?? "and the skill's name"}` });
  if (description) checkDescription(text, description, add);
  else add("no-description", start, "there is no description", { help: "say what the skill does and when to use it" });
  for (const entry of entriesOf(root)) if (entry !== name && entry !== description) checkField(text, entry, add);
  return oddities;
}

function isNull(node: YamlNode): boolean {
  return node.kind === "scalar" && node.text.length < 5 && node.type === "null";
}

function checkName(text: string, { key, value }: YamlEntry, folder: string | undefined, add: Add): void {
  if (value.kind !== "scalar") {
    add("name-not-scalar", key, "the name is not text", inQuotes(text, value));
    return;
  }
  if (value.templated) return;
  const name = value.text;
  const fix = folder !== undefined && isPortableName(folder) ? replaceWith(value, folder, "unsafe") : undefined;
  const help = "use a-z, 0-9 and single hyphens";
  const at = name === "" ? key : value;
  if (name.length > MOST_NAME_LENGTH)
    add("long-name", at, `the name has ${name.length} characters, and the limit is ${MOST_NAME_LENGTH}`, { fix });
  if (!ASCII_NAME.test(name)) {
    if (new RegExp(NAME_IN_ANY_SCRIPT, "u").test(name)) add("non-ascii-name", at, "the name is not ASCII", { help });
    else add("odd-name", at, "the name is not lower-case letters and digits with single hyphens", { help, fix });
  }
  if (folder !== undefined && name !== folder && name.normalize("NFKC") !== folder.normalize("NFKC"))
    add("name-mismatch", at, `the name differs from the folder "${folder}"`, { help: "rename one of them", fix });
  if (name.includes("claude")) add("reserved-name", at, 'the name holds "claude"', { help: "rename the skill" });
  checkSpelling(text, key, value, add);
}

function checkDescription(text: string, { key, value }: YamlEntry, add: Add): void {
  if (value.kind !== "scalar") {
    const fact = `YAML reads this description as a ${value.kind === "list" ? "list" : "mapping"}`;
    add("description-not-scalar", key, fact, inQuotes(text, value));
    return;
  }
  if (value.templated) return;
  const words = value.text.trim();
  if (words === "" || isNull(value)) {
    const help = "say what the skill does and when to use it";
    add(isNull(value) ? "null-description" : "empty-description", key, "the description is empty", { help });
    return;
  }
  const limit = (count: number, unit: string): string =>
    `the description has ${count} ${unit}, and the limit is ${MOST_DESCRIPTION_LENGTH}`;
  const length = words.length > MOST_DESCRIPTION_LENGTH ? Array.from(words).length : words.length;
  if (length > MOST_DESCRIPTION_LENGTH)
    add("long-description", key, limit(length, "characters"), { help: "shorten it" });
  else if (length * 4 > MOST_DESCRIPTION_LENGTH && byteLength(words) > MOST_DESCRIPTION_LENGTH)
    add("heavy-description", key, limit(byteLength(words), "bytes"), { help: "shorten it" });
  const [angle] = /<\/?[A-Za-z][^<>]*>|[<>]/.exec(words) ?? [];
  if (angle !== undefined) {
    const [quirk, what] =
      angle.length > 1 ? (["tag-in-description", "a <tag>"] as const) : (["angle-in-description", angle] as const);
    add(quirk, key, `the description has ${what}`, { help: "say it in words" });
  }
  checkSpelling(text, key, value, add);
}

/** What matters to a loader that does not read YAML, or that wants text. */
function checkSpelling(text: string, key: YamlScalar, value: YamlScalar, add: Add): void {
  const written = sliceOf(text, value);
  const field = `the ${key.text}`;
  if (value.style === "plain" && NOT_TEXT.test(written))
    add("not-text", value, `YAML does not read ${field} ${written} as text`, inQuotes(text, value));
  if (value.style === "folded" || value.style === "literal")
    add("not-one-line", key, `${field} is a ${value.style === "folded" ? ">" : "|"} block`, { help: ONE_LINE });
  else if (lineStartAt(text, value.start) > key.start)
    add("not-one-line", key, `${field} starts on the next line`, { help: ONE_LINE });
  else if (written.includes("\n") || value.text.includes("\n"))
    add("not-one-line", key, `${field} has a line break`, { help: ONE_LINE });
  else if (written !== value.text)
    add("escape", key, `${field} needs an escape`, { help: "use only one kind of quote, so that none is needed" });
  else if (/^["']|["']$/.test(written))
    add("edge-quote", key, `${field} starts or ends with a quote character`, { help: "start and end with a word" });
  if (value.text.includes("---")) add("dashes", key, `${field} has ---`, { help: "use a single dash" });
}

function checkField(text: string, { key, value }: YamlEntry, add: Add): void {
  const isInSpec = Object.hasOwn(SPEC_FIELDS, key.text);
  if (!isInSpec) add("foreign-field", key, `${key.text} is not in the Agent Skills specification`);
  else if (usesFlowStyle(value))
    add("flow-style", key, `${key.text} is written with [ ] or { }`, { help: "write one item on each line" });
  const schema = Object.hasOwn(SKILL_FIELDS, key.text) ? SKILL_FIELDS[key.text] : undefined;
  // Claude Code ignores any context but fork, and loads the skill.
  if (!schema || isNull(value) || key.text === "context") return;
  if (key.text === "metadata") {
    if (value.kind !== "map")
      add("metadata-not-mapping", key, "metadata is not a mapping", { help: "write key: value lines under it" });
    for (const field of ["name", "description"]) {
      const shadow = entryOf(value, field)?.key;
      if (shadow) add("shadowed", shadow, `metadata has a ${field} of its own`, { help: "rename the key" });
    }
  } else if (key.text === "argument-hint" && value.kind !== "scalar")
    add("list-hint", key, "YAML does not read this argument-hint as text", inQuotes(text, value));
  else if (schema.type !== "boolean" || value.kind !== "scalar" || switchOf(value.text) === undefined) {
    for (const { message, help, fix } of validate(value, schema)) {
      const fact = message.replace(/^(?:the document)?/, key.text);
      add(isInSpec ? "bad-spec-field" : "bad-claude-code-field", key, fact, { help, fix });
    }
  }
}

function usesFlowStyle(node: YamlNode): boolean {
  return (
    node.kind !== "scalar" && (node.flow || entriesOf(node).some(({ value }) => value.kind !== "scalar" && value.flow))
  );
}

/** A value on one line, in brackets or bare, can only have been meant as the text that it shows. */
function inQuotes(text: string, value: YamlNode): Pick<Details, "help" | "fix"> {
  const span = writtenSpanOf(text, value);
  if (!span) return { help: ONE_LINE };
  const fix = replaceWith(span, JSON.stringify(sliceOf(text, span)), "safe", "Put the value in quotes");
  return { help: "put it in quotes", fix };
}

/** The whole of a value that lies on one line, brackets included. */
export function writtenSpanOf(text: string, value: YamlNode): Span | undefined {
  if (value.kind === "scalar") return value;
  const [written] =
    /^(?:\[.*\]|\{.*\})(?=[ \t]*$)/.exec(text.slice(value.start, lineEndAt(text, value.start)).trimEnd()) ?? [];
  return written === undefined ? undefined : { start: value.start, end: value.start + written.length };
}
