import { countTokens, expandBody, type Resource } from "@adl/checker";
import { hasHole } from "@adl/parser";
import type { CodeLens } from "vscode-languageserver/node";
import type { Document } from "../document.ts";
import { counted } from "../markup.ts";
import { rangeOf, uriOf } from "../positions.ts";
import { promptOf } from "./preview.ts";

/** The client asks for the titles of any further lenses as they scroll into view. */
const MOST_TITLED = 20;
const MEASURED: ReadonlySet<Resource["kind"]> = new Set(["skill", "module", "agent", "kagent-agent", "kiro-agent"]);

export interface LensData {
  readonly uri: string;
  /** Which of the file's resources. */
  readonly index: number;
}

export function codeLenses(document: Document, command: string): CodeLens[] {
  const { file, summary } = document;
  const uri = uriOf(file.path);
  return summary.resources
    .flatMap((resource, index) =>
      MEASURED.has(resource.kind) ? [{ range: rangeOf(file, resource), data: { uri, index } satisfies LensData }] : [],
    )
    .map((lens, count) => (count < MOST_TITLED ? resolveLens(document, lens, command) : lens));
}

export function resolveLens({ project: { view }, summary }: Document, lens: CodeLens, command: string): CodeLens {
  const { uri, index } = lens.data as LensData;
  const resource = summary.resources[index];
  if (!resource) return lens;
  const isAgent = resource.kind !== "skill" && resource.kind !== "module";
  const text = isAgent ? (promptOf(view, resource)?.text ?? "") : expandBody(view, resource.body);
  const when = resource.kind === "skill" ? " when selected" : isAgent ? " in the system prompt" : "";
  const title = `${hasHole(text) ? "about " : ""}${counted(countTokens(text), "token")}${when}`;
  return { ...lens, command: { title, command, arguments: [uri, lens.range.start] } };
}
