import { EVENT_TYPES } from "@adl/hosts";
import type { ScenarioText } from "@adl/model";
import { lineStartAt } from "@adl/parser";
import { CompletionItemKind } from "vscode-languageserver/node";
import type { Document } from "../document.ts";
import { describeGate } from "../features/hover.ts";
import { markdown, plain } from "../markup.ts";
import { GATES, SCENARIO_SNIPPETS } from "../vocabulary.ts";
import { localSuggestions, snippets } from "./prompt.ts";
import { inSentence, REST_OF_NAME, snippetText, tailOf, type Suggestion, type Suggestions } from "./suggestion.ts";

/** `offset` is in the scenario's own text. */
export function completeScenario(document: Document, scenario: ScenarioText, offset: number): Suggestions | undefined {
  const { text, isMarkdown } = scenario;
  const line = text.slice(lineStartAt(text, offset), offset);
  const typed = tailOf(line, /\w/);
  const gate = (isMarkdown ? /^\s*[-*+] (.*)$/ : /^\s*ASSERT\((.*)$/).exec(line)?.[1];
  if (gate === undefined) {
    if (isMarkdown) return undefined;
    if (/^\s*DEFINE CONST \w*$/.test(line)) return inSentence(line, typed, runnerConstants(scenario));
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
    return isInTerm ? undefined : inSentence(line, typed, localSuggestions(document, scenario, offset));
  }
  return /\bwithin \w*$/.test(gate)
    ? { typed, rest: REST_OF_NAME, items: localSuggestions(document, scenario, offset) }
    : { typed: gate.trimStart(), items: GATES.map(gateSuggestion), ...(isMarkdown && { inProse: "likely" }) };
}

function runnerConstants({ hostConstants }: ScenarioText): Suggestion[] {
  return [...hostConstants].map(([label, help]) => ({
    label,
    kind: CompletionItemKind.Constant,
    snippet: `${label} AS `,
    documentation: markdown(plain(help)),
  }));
}

function gateSuggestion(snippet: string): Suggestion {
  const label = snippetText(snippet);
  return { label, kind: CompletionItemKind.Snippet, snippet, documentation: describeGate(label) };
}
