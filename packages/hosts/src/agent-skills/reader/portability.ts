import { byteLength, type FileContext, type Report } from "@adl/model";
import {
  entriesOf,
  entryOf,
  lineStartAt,
  nodeAt,
  scalarAt,
  sliceOf,
  type Span,
  type YamlEntry,
  type YamlMap,
  type YamlNode,
  type YamlScalar,
} from "@adl/parser";
import { ASCII_NAME, SPEC_FIELDS } from "../../shared/skill-format/fields.ts";
import { isClaudeCodeSkill } from "./schema.ts";

const ONE_LINE = "write it in quotes on the line of its key";

export function checkPortability(context: FileContext, root: YamlMap | undefined, folder: string): void {
  const { text, bom, encoding } = context.file;
  const report: Report = (span, message, details) => context.report("unportable-frontmatter", span, message, details);
  const start = { start: 0, end: Math.min(3, text.length) };
  if (bom) {
    const cause =
      encoding === "utf-8" ? "starts with a byte order mark (BOM)" : "is UTF-16 with a byte order mark (BOM)";
    report(start, `the file ${cause}, so kagent and Codex drop the skill and skills-ref refuses it`, {
      help: "save it as UTF-8 without a BOM",
    });
  } else if (root && !text.startsWith("---")) {
    report(start, "skills-ref refuses a file that does not start with ---", {
      help: "remove the blank lines above the front matter",
    });
  }
  if (isClaudeCodeSkill(context.projectPath)) checkClaudeCodeFields(root, folder, start, report);
  for (const entry of entriesOf(root)) checkEntry(text, entry, report);
  for (const key of ["name", "description"]) {
    const shadow = entryOf(nodeAt(root, "metadata"), key)?.key;
    if (shadow) report(shadow, `kagent's Go loader takes this for the skill's ${key}`, { help: "rename the key" });
  }
}

function checkClaudeCodeFields(root: YamlMap | undefined, folder: string, start: Span, report: Report): void {
  const name = scalarAt(root, "name");
  const description = scalarAt(root, "description");
  const others = "Claude Code accepts this, but kagent, Kiro and skills-ref do not";
  if (!name) report(start, `there is no name: ${others}`, { help: `add name: ${folder}` });
  else if (name.text !== folder) report(name, `the name differs from the folder: ${others}`);
  else if (!ASCII_NAME.test(name.text))
    report(name, `the name is not lower-case letters, digits and hyphens: ${others}`);
  if (name && !description) report(start, `there is no description: ${others}`);
  if (description && description.text.length > 1024)
    report(description, `the description has more than 1024 characters: ${others}`);
}

function checkEntry(text: string, { key, value }: YamlEntry, report: Report): void {
  if (!Object.hasOwn(SPEC_FIELDS, key.text)) {
    report(
      key,
      `${key.text} is not in the Agent Skills specification, so skills-ref and claude.ai uploads refuse the skill`,
    );
  } else if (usesFlowStyle(value)) {
    report(key, "skills-ref refuses [ ] and { } in front matter", { help: "write one item on each line" });
  } else if (value.kind === "scalar" && (key.text === "description" || key.text === "name")) {
    const problem = scalarProblem(text, key, value);
    if (problem) report(key, problem[0], { help: problem[1] });
  }
}

function usesFlowStyle(node: YamlNode): boolean {
  return (
    node.kind !== "scalar" && (node.flow || entriesOf(node).some(({ value }) => value.kind !== "scalar" && value.flow))
  );
}

function scalarProblem(text: string, key: YamlScalar, value: YamlScalar): [message: string, help: string] | undefined {
  if (value.style === "folded" || value.style === "literal") {
    return [
      `kagent's Go loader reads the block's ${value.style === "folded" ? ">" : "|"} marker as the whole ${key.text}`,
      ONE_LINE,
    ];
  }
  if (lineStartAt(text, value.start) > key.start)
    return [`kagent's Go loader drops a skill whose ${key.text} starts on the next line`, ONE_LINE];
  const written = sliceOf(text, value);
  if (written !== value.text) {
    if (written.includes("\n")) return [`kagent's Go loader reads only the first line of this ${key.text}`, ONE_LINE];
    return ["kagent's Go loader leaves escapes undecoded", "use the other kind of quotes, so that no escape is needed"];
  }
  if (!/---|[<>\u0080-\uffff]|^["']|["']$/.test(written)) return undefined;
  if (written.includes("---"))
    return ["kagent's loaders take --- for the end of the front matter", "use a single dash"];
  if (/[<>]/.test(written)) return ["Anthropic's skill packager refuses < and >", "say it in words"];
  if (/^["']|["']$/.test(written))
    return ["kagent's Go loader strips the quote at this value's edge", "start and end with a word"];
  if (key.text === "name")
    return ["Anthropic's skill packager refuses a name that is not ASCII", "use a-z, 0-9 and hyphens"];
  return byteLength(written) > 1024
    ? ["loaders built on adk-go refuse a description of more than 1024 bytes", "shorten it"]
    : undefined;
}
