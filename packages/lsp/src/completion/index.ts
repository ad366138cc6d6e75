import { analyzeFile } from "@adl/checker";
import { yamlStepsTo, type FileSummary, type FileSyntax } from "@adl/model";
import { fromFileOffset, lineStartAt, touches } from "@adl/parser";
import { InsertTextFormat, type CompletionList, type Range } from "vscode-languageserver/node";
import type { ClientSupport } from "../client-support.ts";
import { blockAt, isScenario, type Block, type Document } from "../document.ts";
import { asPlainText } from "../markup.ts";
import { rangeOf } from "../positions.ts";
import { completePrompt } from "./prompt.ts";
import { completeScenario } from "./scenario.ts";
import { escapeSnippet, snippetText, tailOf, type Suggestion, type Suggestions } from "./suggestion.ts";
import { completeKey, completeValue } from "./yaml.ts";

export interface CompletionRequest {
  readonly support: ClientSupport;
  /** The client's command that opens the list again. */
  readonly suggestCommand: string | undefined;
  /** Whether the user asked for the list, as opposed to typing. Most clients cannot tell. */
  readonly isAskedFor: boolean | undefined;
}

const LONGEST_REST = 4000;

export function completion(document: Document, offset: number, request: CompletionRequest): CompletionList {
  const { file } = document;
  const { support, suggestCommand, isAskedFor } = request;
  const suggestions = suggest(document, offset) ?? { typed: "", items: [] };
  const rest = suggestions.rest?.exec(file.text.slice(offset, offset + LONGEST_REST))?.[0] ?? "";
  const start = offset - suggestions.typed.length;
  const rangeFor = (label: string): Range =>
    rangeOf(file, { start: start - typedLengthOf(label, file.text, start), end: offset + rest.length });
  const offered = isAskedFor ? suggestions.items : whileTyping(suggestions, isAskedFor === false);
  const items = offered.map(({ snippet, continues, documentation, ...item }, rank) => {
    const written = snippet ?? escapeSnippet(item.label);
    const isSnippet = support.snippets && written !== snippetText(written);
    return {
      ...item,
      documentation: documentation && !support.markdownInCompletion ? asPlainText(documentation) : documentation,
      sortText: String(rank).padStart(6, "0"),
      textEdit: { range: rangeFor(item.label), newText: isSnippet ? written : snippetText(written) },
      insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
      ...(continues && suggestCommand !== undefined && { command: { title: "Suggest", command: suggestCommand } }),
    };
  });
  // The client must ask again at each key, or its own loose matching would keep the list open.
  return { isIncomplete: !isAskedFor && items.length > 0, items };
}

/** How much of a name of several words stands before `end` already, as "refund " of `refund amount` may. */
function typedLengthOf(label: string, text: string, end: number): number {
  const leads = [...label.matchAll(/ /g)].map(({ index }) => label.slice(0, index + 1));
  return leads.findLast((lead) => text.endsWith(` ${lead}`, end))?.length ?? 0;
}

/** Enter takes the first row of an open list, so none may open by itself over English, or over a finished word. */
function whileTyping(suggestions: Suggestions, isUnasked: boolean): readonly Suggestion[] {
  const { typed, inProse } = suggestions;
  if (inProse === "unlikely" || (inProse && isUnasked)) return [];
  const { items } = suggestions;
  return items.some(({ label }) => label === typed) ? [] : items.filter(({ label }) => label.startsWith(typed));
}

function suggest(document: Document, offset: number): Suggestions | undefined {
  const { file, summary, syntax } = document;
  if (summary.helm?.actions.some(({ start, end }) => start < offset && offset < end)) return undefined;
  const line = file.text.slice(lineStartAt(file.text, offset), offset);
  const isBare = /^[ \t]*(?:- +)?[\w./-]*$/.test(line);
  // YAML drops a blank line at the end of a block, and takes a half-typed key for an error.
  const block = line.trim() === "" ? undefined : blockAt(syntax, offset);
  if (block) return suggestIn(document, block, offset);
  const asValue = withFiller(document, offset, "x");
  const filledBlock = blockAt(asValue.syntax, offset + 1);
  if (filledBlock && blockAt(asValue.syntax, offset) === filledBlock) return suggestIn(document, filledBlock, offset);

  const typed = tailOf(line, /[\w./-]/);
  const rest = /^[\w./-]*/;
  const steps = yamlStepsTo(asValue.syntax, offset);
  const step = steps.at(-1);
  if (step?.key && touches(step.key, offset)) return { typed, rest, items: completeKey(step, true) };
  const keyStep = isBare ? yamlStepsTo(withFiller(document, offset, "x: x").syntax, offset).at(-1) : undefined;
  if (keyStep?.key && touches(keyStep.key, offset) && keyStep.parentSchema?.type === "object")
    return { typed, rest, items: completeKey(keyStep, false) };
  return step && touches(step.value, offset)
    ? { typed, rest, items: completeValue(document, asValue, steps) }
    : undefined;
}

/** The file as it would be with more text at the cursor. */
function withFiller({ file, project }: Document, offset: number, filler: string): FileSummary & { syntax: FileSyntax } {
  const text = file.text.slice(0, offset) + filler + file.text.slice(offset);
  return analyzeFile({ ...file, text }, project.environment, {
    keepSyntax: true,
    earlier: project.summaryOf(file.path),
  }) as FileSummary & { syntax: FileSyntax };
}

function suggestIn(document: Document, block: Block, fileOffset: number): Suggestions | undefined {
  const offset = fromFileOffset(block.content, fileOffset);
  return isScenario(block) ? completeScenario(document, block, offset) : completePrompt(document, block, offset);
}
