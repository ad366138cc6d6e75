import type { ReadContext } from "@adl/model";
import {
  bodyAfter,
  DerivedText,
  FileSlice,
  findFrontMatter,
  lineEndAt,
  parseMappedYaml,
  parseYamlDocument,
  type MappedText,
  type YamlDocument,
  type YamlProblem,
} from "@adl/parser";
import { shallowFields, withBlanks } from "./blanks.ts";
import { honourYamlIgnores } from "./documents.ts";
import { isSlip, slipsIn, type Slip } from "./yaml-slips.ts";

export interface FrontMatterFile {
  /** Nothing if the file has no front matter. */
  readonly document: YamlDocument | undefined;
  readonly body: MappedText;
}

/** Splits a file into front matter and body. The caller checks the document, once it knows the schema. */
export function splitFrontMatter(context: ReadContext): FrontMatterFile {
  const { text } = context.file;
  const frontMatter = findFrontMatter(text);
  const body = bodyAfter(text, frontMatter);
  if (!frontMatter) return { document: undefined, body };
  const { yaml, closed } = frontMatter;
  if (!closed) {
    const fact = "the front matter has no closing ---";
    const help = "write --- on a line of its own after the last field";
    const problem = asProblem({ quirk: "unclosed", start: 0, end: lineEndAt(text, 0), fact, help });
    return { document: { ...yaml, text: "", root: undefined, problems: [problem] }, body };
  }
  const document = withBlanks(context, parseYamlDocument(text, yaml), shallowFields);
  honourYamlIgnores(context, yaml, [document], false);
  const slips = document.problems.some(({ kind }) => kind === "syntax") ? slipsIn(text, yaml) : [];
  return { document: slips.length > 0 ? { ...document, problems: slips.map(asProblem) } : document, body };
}

function asProblem(slip: Slip): YamlProblem & Slip {
  return { ...slip, kind: "syntax", message: slip.fact };
}

/** Broken front matter as a forgiving loader reads it. It keeps its slips, and stays broken if any is in doubt. */
export function mendedFrontMatter(text: string, document: YamlDocument): YamlDocument {
  const slips = document.problems.filter(isSlip);
  if (slips.length === 0 || slips.some(({ repairs }) => !repairs)) return document;
  const mended = new DerivedText(new FileSlice(text));
  let copied = document.start;
  for (const edit of slips.flatMap(({ repairs = [] }) => repairs).sort((a, b) => a.start - b.start)) {
    mended.copy(copied, edit.start);
    mended.substitute(edit.text, edit.start, edit.end);
    copied = edit.end;
  }
  mended.copy(copied, document.end);
  const { root, problems } = parseMappedYaml(mended, document);
  return { ...document, root, problems: [...slips, ...problems] };
}
