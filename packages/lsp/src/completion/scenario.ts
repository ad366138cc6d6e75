import type { ScenarioText, ScenarioVocabulary } from "@adl/model";
import { lineStartAt } from "@adl/parser";
import { CompletionItemKind } from "vscode-languageserver/node";
import type { Document } from "../document.ts";
import { markdown, plain } from "../markup.ts";
import { localSuggestions, snippets } from "./prompt.ts";
import { inSentence, REST_OF_NAME, snippetText, tailOf, type Suggestion, type Suggestions } from "./suggestion.ts";

/** Up to the parenthesis that closes the ASSERT, or all of a line that has none. */
const REST_OF_GATE = /^.*(?=\))|^.*/;
const REST_OF_DURATION = /^[\w.-]*(?: (?:milli)?(?:second|minute|hour)s?\b)?/;

/** `offset` is in the scenario's own text. */
export function completeScenario(document: Document, scenario: ScenarioText, offset: number): Suggestions | undefined {
  const { text, isMarkdown, vocabulary } = scenario;
  const line = text.slice(lineStartAt(text, offset), offset);
  const typed = tailOf(line, /\w/);
  const gate = (isMarkdown ? /^\s*[-*+] (.*)$/ : /^\s*ASSERT\((.*)$/).exec(line)?.[1];
  if (gate === undefined) {
    if (isMarkdown) return undefined;
    if (/^\s*DEFINE CONST \w*$/.test(line)) return inSentence(line, typed, runnerConstants(vocabulary));
    return /^\s*\w*$/.test(line) ? inSentence(line, typed, snippets(vocabulary.statements)) : undefined;
  }
  if (/\b(?:emits|completes with)\b[^"]*"\w*$/i.test(gate.slice(-200)))
    return {
      typed,
      rest: REST_OF_NAME,
      items: vocabulary.events.map((label) => ({ label, kind: CompletionItemKind.Event })),
    };
  if (gate.includes('"')) {
    const isInTerm = gate.split('"').length % 2 === 0;
    return isInTerm ? undefined : inSentence(line, typed, localSuggestions(document, scenario, offset));
  }
  return /\bwithin \w*$/.test(gate)
    ? { typed, rest: REST_OF_DURATION, items: localSuggestions(document, scenario, offset) }
    : {
        typed: gate.trimStart(),
        rest: isMarkdown ? /^.*/ : REST_OF_GATE,
        items: gates(vocabulary),
        ...(isMarkdown && { inProse: "likely" }),
      };
}

function runnerConstants({ constants }: ScenarioVocabulary): Suggestion[] {
  return [...constants].map(([label, help]) => ({
    label,
    kind: CompletionItemKind.Constant,
    snippet: `${label} AS `,
    documentation: markdown(plain(help)),
  }));
}

function gates(vocabulary: ScenarioVocabulary): Suggestion[] {
  return vocabulary.gates.map((snippet) => {
    const label = snippetText(snippet);
    return {
      label,
      kind: CompletionItemKind.Snippet,
      snippet,
      documentation: markdown(plain(vocabulary.explainGate(label))),
    };
  });
}
