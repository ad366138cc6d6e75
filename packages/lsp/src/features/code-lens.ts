import { countTokens, expandBody, promptOfAgent } from "@adl/compiler";
import type { ProjectView, Resource } from "@adl/model";
import { hasHole } from "@adl/parser";
import type { CodeLens } from "vscode-languageserver/node";
import type { Document } from "../document.ts";
import { counted } from "../markup.ts";
import { rangeOf, uriOf } from "../positions.ts";

/** The client asks for the titles of any further lenses as they scroll into view. */
const MOST_TITLED = 20;
const MEASURED_KINDS = ["skill", "module", "agent"] as const;

type Measured = Extract<Resource, { kind: (typeof MEASURED_KINDS)[number] }>;

function isMeasured(resource: Resource): resource is Measured {
  return MEASURED_KINDS.some((kind) => kind === resource.kind);
}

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
      isMeasured(resource) ? [{ range: rangeOf(file, resource), data: { uri, index } satisfies LensData }] : [],
    )
    .map((lens, count) => (count < MOST_TITLED ? resolveLens(document, lens, command) : lens));
}

export function resolveLens({ project, summary }: Document, lens: CodeLens, command: string): CodeLens {
  const { uri, index } = lens.data as LensData;
  const resource = summary.resources[index];
  if (!resource || !isMeasured(resource)) return lens;
  return { ...lens, command: { title: titleOf(project.view, resource), command, arguments: [uri, lens.range.start] } };
}

/** The counts are those of `adl stats`. */
function titleOf(view: ProjectView, resource: Measured): string {
  const tokens = (text: string): string => `${hasHole(text) ? "about " : ""}${counted(countTokens(text), "token")}`;
  if (resource.kind === "module") return tokens(expandBody(view, resource.body));
  if (resource.kind === "skill") return `${tokens(expandBody(view, resource.body))} when selected`;
  const prompt = promptOfAgent(view, resource);
  return "text" in prompt ? `${tokens(prompt.text)} in the system prompt` : "system prompt not known";
}
