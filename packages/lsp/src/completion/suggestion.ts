import { signatureOfTool, type Tool } from "@adl/checker";
import { CompletionItemKind, type MarkupContent } from "vscode-languageserver/node";
import { describeTool } from "../markup.ts";

export interface Suggestion {
  readonly label: string;
  readonly kind: CompletionItemKind;
  /** What to insert, in the syntax of snippets. The default is the label. */
  readonly snippet?: string;
  readonly detail?: string | undefined;
  readonly documentation?: MarkupContent | undefined;
  /** There is more to choose straight after it. */
  readonly continues?: boolean;
}

/** The best come first. */
export interface Suggestions {
  /** The text before the cursor that a choice replaces. */
  readonly typed: string;
  readonly items: readonly Suggestion[];
  /** They are what may stand anywhere in a sentence. */
  readonly isGeneral?: boolean;
}

export function escapeSnippet(text: string): string {
  return text.replace(/[\\$}]/g, "\\$&");
}

/** What a snippet leaves if nothing is typed into it. */
export function snippetText(snippet: string): string {
  return snippet.replace(/\\(.)|\$\{\d+:([^}]*)\}|\$\d+/g, "$1$2");
}

export function toolSuggestion(tool: Tool): Suggestion {
  const { name } = tool;
  return {
    label: name,
    kind: CompletionItemKind.Function,
    detail: signatureOfTool(tool),
    documentation: describeTool(tool),
  };
}

/** The end of `text` that is made of characters of one class. A line may be megabytes long, so only its end is read. */
export function tailOf(text: string, character: RegExp): string {
  let start = text.length;
  while (start > 0 && text.length - start < 256 && character.test(text.charAt(start - 1))) start--;
  return text.slice(start);
}
