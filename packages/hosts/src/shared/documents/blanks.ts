// A blank such as {{NAME}} or ${NAME} is filled in by another tool before the file is used. A value that has one is
// unknown, as if Helm printed it.

import type { FileContext } from "@adl/model";
import {
  countLeading,
  DerivedText,
  entriesOf,
  FileSlice,
  HOLE,
  itemsOf,
  nodeAt,
  nodesUnder,
  parseMappedYaml,
  scalarAt,
  sliceOf,
  type YamlDocument,
  type YamlNode,
} from "@adl/parser";

/** Claude Code fills in its own variables each time that it runs a skill. */
const BLANK = /\{\{ ?[A-Za-z_][\w.]* ?\}\}|\$\{(?!CLAUDE_)[A-Za-z_]\w*(?::?[-=?][^{}\n]*)?\}/g;
/** In a sentence, `${HOME}` and `{{name}}` are more often what the sentence is about. */
export const BLANK_IN_PROSE = /(?<!`)\{\{ ?[A-Z][A-Z\d_]+ ?\}\}/;

/** The document, with each value that has a blank marked as `templated`. */
export function withBlanks(context: FileContext, document: YamlDocument, fieldsOf = nodesUnder): YamlDocument {
  if (document.text.search(BLANK) < 0) return document;
  const parsed = context.helm ? document : withHoles(context.file.text, document);
  for (const node of fieldsOf(parsed.root)) {
    if (node.kind === "scalar" && node.style !== "literal" && isBlankWord(node.text)) node.templated = true;
    const description = scalarAt(node, "description");
    if (description && BLANK_IN_PROSE.test(description.text)) description.templated = true;
  }
  return parsed;
}

function isBlankWord(text: string): boolean {
  const rest = text.replace(BLANK, "");
  return rest !== text && /^[\w./:@,-]*$/.test(rest);
}

/** The fields of front matter that hosts take as they stand. Deeper ones configure servers and hooks, which expand variables. */
export function shallowFields(root: YamlNode | undefined): Set<YamlNode> {
  const values = entriesOf(root).map(({ value }) => value);
  const inner = [...values.flatMap(itemsOf), ...entriesOf(nodeAt(root, "metadata")).map(({ value }) => value)];
  return new Set(root ? [root, ...values, ...inner] : []);
}

/** Without quotes, YAML takes the braces of a blank for a mapping. Such blanks become holes. */
function withHoles(file: string, document: YamlDocument): YamlDocument {
  const scalars = [...nodesUnder(document.root)]
    .filter(({ kind }) => kind === "scalar")
    .sort((a, b) => a.start - b.start);
  const outline = new DerivedText(new FileSlice(file));
  let copied = document.start;
  for (const { 0: blank, index } of sliceOf(file, document).matchAll(BLANK)) {
    const start = document.start + index;
    const around = scalars[countLeading(scalars, (scalar) => scalar.start <= start) - 1];
    if (around && around.end >= start + blank.length) continue;
    outline.copy(copied, start);
    outline.substitute(HOLE, start, (copied = start + blank.length));
  }
  if (copied === document.start) return document;
  outline.copy(copied, document.end);
  const parsed = parseMappedYaml(outline, document);
  return parsed.root ? parsed : document;
}
