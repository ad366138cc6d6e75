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
