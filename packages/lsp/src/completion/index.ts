import { analyzeFile, type FileSummary, type FileSyntax } from "@adl/checker";
import { fromFileOffset, lineStartAt } from "@adl/parser";
import { InsertTextFormat, type CompletionList } from "vscode-languageserver/node";
import { blockAt, isScenario, yamlStepsTo, type Block, type Document } from "../document.ts";
import { rangeOf, touches } from "../positions.ts";
import { completePrompt } from "./prompt.ts";
import { completeScenario } from "./scenario.ts";
import { escapeSnippet, snippetText, tailOf, type Suggestions } from "./suggestion.ts";
import { completeKey, completeValue } from "./yaml.ts";

export interface CompletionSupport {
  readonly snippets: boolean;
  /** The client's command that opens the list again. */
  readonly suggestCommand: string | undefined;
  /** The character whose typing opened the list. */
  readonly trigger: string | undefined;
}

export function completion(document: Document, offset: number, support: CompletionSupport): CompletionList | null {
  const suggestions = suggest(document, offset);
  // A bracket or a quote in a sentence asks for nothing.
  if (!suggestions || (suggestions.isGeneral && support.trigger !== undefined)) return null;
  const range = rangeOf(document.file, { start: offset - suggestions.typed.length, end: offset });
  const { snippets, suggestCommand } = support;
  const items = suggestions.items.map(({ snippet, continues, ...item }, rank) => {
    const written = snippet ?? escapeSnippet(item.label);
    const isSnippet = snippets && written !== snippetText(written);
    return {
      ...item,
      sortText: String(rank).padStart(6, "0"),
      textEdit: { range, newText: isSnippet ? written : snippetText(written) },
      insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
      ...(continues && suggestCommand !== undefined && { command: { title: "Suggest", command: suggestCommand } }),
    };
  });
  return { isIncomplete: false, items };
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
  const steps = yamlStepsTo(asValue.syntax, offset);
  const step = steps.at(-1);
  if (step?.key && touches(step.key, offset)) return { typed, items: completeKey(step, true) };
  const keyStep = isBare ? yamlStepsTo(withFiller(document, offset, "x: x").syntax, offset).at(-1) : undefined;
  if (keyStep?.key && touches(keyStep.key, offset) && keyStep.parentSchema?.type === "object")
    return { typed, items: completeKey(keyStep, false) };
  return step && touches(step.value, offset) ? { typed, items: completeValue(document, asValue, steps) } : undefined;
}

/** The file as it would be with more text at the cursor. */
function withFiller({ file, project }: Document, offset: number, filler: string): FileSummary & { syntax: FileSyntax } {
  const text = file.text.slice(0, offset) + filler + file.text.slice(offset);
  return analyzeFile({ ...file, text }, project.environment, true) as FileSummary & { syntax: FileSyntax };
}

function suggestIn(document: Document, block: Block, fileOffset: number): Suggestions | undefined {
  const offset = fromFileOffset(block.content, fileOffset);
  return isScenario(block) ? completeScenario(document, block, offset) : completePrompt(document, block, offset);
}
