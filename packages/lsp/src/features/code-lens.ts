import { countTokens, expandBody, promptOfAgent } from "@adl/compiler";
import type { Body, ProjectView, Resource } from "@adl/model";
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

export function resolveLens({ project, summary }: Document, lens: CodeLens, command: string): CodeLens {
  const { uri, index } = lens.data as LensData;
  const resource = summary.resources[index];
  if (!resource || !isMeasured(resource)) return lens;
  return { ...lens, command: { title: titleOf(project.view, resource), command, arguments: [uri, lens.range.start] } };
}

const WHERE_SPENT = { module: "", skill: " when selected", agent: " in the system prompt" };

function titleOf(view: ProjectView, resource: Measured): string {
  const tokens = tokensOf(view, resource);
  return tokens === undefined ? "system prompt not known" : tokens + WHERE_SPENT[resource.kind];
}

/** A text without an INCLUDE keeps its count until it is edited. */
const measured = new WeakMap<Body, string | undefined>();

/** The counts are those of `adl stats`. Nothing for a prompt that only its host can put together. */
export function tokensOf(view: ProjectView, resource: Measured): string | undefined {
  const body = resource.kind === "agent" || resource.body.includes.length > 0 ? undefined : resource.body;
  if (body && !measured.has(body)) measured.set(body, measure(view, resource));
  return body ? measured.get(body) : measure(view, resource);
}

function measure(view: ProjectView, resource: Measured): string | undefined {
  const prompt = resource.kind === "agent" ? promptOfAgent(view, resource) : { text: expandBody(view, resource.body) };
  if (!("text" in prompt)) return undefined;
  return `${hasHole(prompt.text) ? "about " : ""}${counted(countTokens(prompt.text), "token")}`;
}
