import { fenced, printable, signatureOfTool, type Resource, type Tool } from "@adl/model";
import type { MarkupContent } from "vscode-languageserver/node";

export function kindNameOf(resource: Resource): string {
  const { kind, typeName } = resource;
  if (kind === "agent") return resource.joinsCrew ? kind : `${resource.host} agent`;
  return kind === "skill" || kind === "module" || kind === "crew" ? kind : (typeName ?? kind);
}

/** Someone else's words as Markdown that makes no link, image or HTML. */
export function plain(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>#|~&!$]|:(?=\/\/)/g, "\\$&");
}

export function codeBlock(text: string, language = "adl"): string {
  return fenced(printable(text), language);
}

export function markdown(...blocks: readonly (string | false | undefined)[]): MarkupContent {
  return { kind: "markdown", value: blocks.filter(Boolean).join("\n\n") };
}

/** For a client that shows no Markdown: undoes what `plain`, `codeBlock`, bold and tables add. */
export function asPlainText({ value }: MarkupContent): MarkupContent {
  const text = value.replace(/^(`{3,})\w*\n([^]*?)\n\1$|\\(.)|\*\*|&emsp;/gm, "$2$3");
  return { kind: "plaintext", value: text };
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

const MOST_NAMES = 12;

export function nameList(resources: readonly Resource[]): string {
  const names = resources.slice(0, MOST_NAMES).map(({ name }) => printable(name));
  return names.join(", ") + (resources.length > MOST_NAMES ? ` and ${resources.length - MOST_NAMES} more` : "");
}

export function describeTool(tool: Tool): MarkupContent {
  return markdown(
    codeBlock(signatureOfTool(tool), "typescript"),
    tool.description && plain(tool.description),
    `From the server ${plain(tool.server)}.${tool.risk === "destructive" ? " **Marked as destructive.**" : ""}`,
  );
}
