import type { ParsedScenario } from "@adl/hosts";
import { describeCheck, EVENT_TYPES, lineStartAt, runnerCheck } from "@adl/parser";
import { CompletionItemKind } from "vscode-languageserver/node";
import type { Document } from "../document.ts";
import { markdown, plain } from "../markup.ts";
import { GATES, RUNNER_CONSTANTS, SCENARIO_SNIPPETS } from "../vocabulary.ts";
import { localSuggestions, snippets } from "./prompt.ts";
import { inSentence, REST_OF_NAME, snippetText, tailOf, type Suggestion, type Suggestions } from "./suggestion.ts";

/** `offset` is in the scenario's own text. */
export function completeScenario(
  document: Document,
  scenario: ParsedScenario,
  offset: number,
): Suggestions | undefined {
  const { text } = scenario;
  const line = text.slice(lineStartAt(text, offset), offset);
  const typed = tailOf(line, /\w/);
  const isMarkdown = scenario.use.writtenAs === "markdown";
  const gate = (isMarkdown ? /^\s*[-*+] (.*)$/ : /^\s*ASSERT\((.*)$/).exec(line)?.[1];
  if (gate === undefined) {
    if (isMarkdown) return undefined;
    if (/^\s*DEFINE CONST \w*$/.test(line)) return inSentence(line, typed, runnerConstants());
    return /^\s*\w*$/.test(line) ? inSentence(line, typed, snippets(SCENARIO_SNIPPETS)) : undefined;
  }
  if (/\b(?:emits|completes with)\b[^"]*"\w*$/i.test(gate.slice(-200)))
    return {
      typed,
      rest: REST_OF_NAME,
      items: EVENT_TYPES.map((label) => ({ label, kind: CompletionItemKind.Event })),
    };
  if (gate.includes('"')) {
    const isInTerm = gate.split('"').length % 2 === 0;
    return isInTerm ? undefined : inSentence(line, typed, localSuggestions(document, scenario));
  }
  return /\bwithin \w*$/.test(gate)
    ? { typed, rest: REST_OF_NAME, items: localSuggestions(document, scenario) }
    : { typed: gate.trimStart(), items: GATES.map(gateSuggestion), ...(isMarkdown && { inProse: "likely" }) };
}

function runnerConstants(): Suggestion[] {
  return [...RUNNER_CONSTANTS].map(([label, help]) => ({
    label,
    kind: CompletionItemKind.Constant,
    snippet: `${label} AS `,
    documentation: markdown(plain(help)),
  }));
}

function gateSuggestion(snippet: string): Suggestion {
  const label = snippetText(snippet);
  const documentation = markdown(plain(`The runner checks ${describeCheck(runnerCheck(label))}.`));
  return { label, kind: CompletionItemKind.Snippet, snippet, documentation };
}
