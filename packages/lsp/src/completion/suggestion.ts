import { signatureOfTool, type Tool } from "@adl/model";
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
  /** Matches the rest of the name or value, after the cursor, which a choice replaces too. */
  readonly rest?: RegExp;
  readonly items: readonly Suggestion[];
  /** English may stand here too. `likely` is a word that starts like a name, or follows one such as "call". */
  readonly inProse?: "likely" | "unlikely";
}

export const REST_OF_NAME = /^[\w-]*/;
export const REST_OF_STRING = /^[^"\n]*(?=")/;

/** What may stand in a sentence, where `typed` ends `line`. */
export function inSentence(line: string, typed: string, items: readonly Suggestion[]): Suggestions {
  const before = line.slice(0, line.length - typed.length).slice(-40);
  const isLikely =
    typed === "" ? /(?:^|[\s`])$/.test(before) : /_|^[A-Z]+$/.test(typed) || /\b(?:call|invoke) `?$/i.test(before);
  return { typed, items, inProse: isLikely ? "likely" : "unlikely", ...(typed !== "" && { rest: REST_OF_NAME }) };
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
