// Parses ADL in two steps. A scanner decides from layout and context which words are keywords, and gives one token for each
// statement's part. The grammar then nests them, and accepts likely mistakes too, so that rules can name them.

import type { Dialect, Tree } from "./ast.ts";
import { AdlGrammar } from "./grammar.ts";
import { PromptScanner } from "./prompt-scanner.ts";
import { ScenarioScanner } from "./scenario-scanner.ts";

let grammar: AdlGrammar | undefined;

/** Any text gives a tree; this never throws. */
export function parseAdl(text: string, dialect: Dialect = "prompt"): Tree {
  const scanner = (dialect === "prompt" ? new PromptScanner(text) : new ScenarioScanner(text)).scan();
  grammar ??= new AdlGrammar({ validate: false });
  const { statements, overflow } = scanner.overflow
    ? { statements: [], overflow: scanner.overflow }
    : grammar.parse(text, scanner.tokens, dialect);
  if (overflow)
    return { text, dialect, statements: [], comments: [], misspellings: [], unclosedFence: undefined, overflow };
  const { comments, misspellings, unclosedFence } = scanner;
  return { text, dialect, statements, comments, misspellings, unclosedFence, overflow };
}
