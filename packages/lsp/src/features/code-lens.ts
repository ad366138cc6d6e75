import type { CodeLens } from "vscode-languageserver/node";
import type { Document } from "../document.ts";
import { rangeOf, uriOf } from "../positions.ts";
import { isMeasured, type Measured } from "../sizes.ts";

/** The client asks for the titles of any further lenses as they scroll into view. */
const MOST_TITLED = 20;

export interface LensData {
  readonly uri: string;
  /** Which of the file's resources. */
  readonly index: number;
}

/** A source that its file names has no name to put the cursor on. */
export function renameLenses({ file, summary }: Document, command: string): CodeLens[] {
  return summary.resources
    .filter((resource) => resource.format === "source" && isMeasured(resource))
    .map((resource) => rangeOf(file, resource))
    .map((range) => ({ range, command: { title: "Rename", command, arguments: [uriOf(file.path), range.start] } }));
}

export function codeLenses(document: Document, command: string): CodeLens[] {
  const { file, summary } = document;
  const uri = uriOf(file.path);
  return summary.resources
    .flatMap((resource, index) =>
      isMeasured(resource) ? [{ range: rangeOf(file, resource), data: { uri, index } satisfies LensData }] : [],
    )
    .map((lens, count) => (count < MOST_TITLED ? resolveLens(document, lens, command) : lens));
}

export function resolveLens(document: Document, lens: CodeLens, command: string): CodeLens {
  const { uri, index } = lens.data as LensData;
  const resource = document.summary.resources[index];
  if (!resource || !isMeasured(resource)) return lens;
  return { ...lens, command: { title: titleOf(document, resource), command, arguments: [uri, lens.range.start] } };
}

const WHERE_SPENT = { module: "", skill: " when selected", agent: " in the system prompt" };

function titleOf({ project, rendering, sizes }: Document, resource: Measured): string {
  const made = rendering?.madeFrom(project, resource).filter(isMeasured);
  if (made?.length === 0) return "not rendered with these values";
  const size = sizes.of(made?.[0] ?? resource);
  if (!size) return "system prompt not known";
  const first = made && made.length > 1 ? `, in the first of ${made.length}` : "";
  return `${size.tokens}${WHERE_SPENT[resource.kind]}${size.isUnrendered ? ", unrendered with every branch" : first}`;
}
