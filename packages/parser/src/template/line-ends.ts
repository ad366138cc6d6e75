import { matchesAt } from "../text/cursor.ts";
import { stringLiteral, type Action } from "./actions.ts";

/** What an action that ends a line of YAML prints: the rest of a value, or further keys and items. */

const KEY_ALONE = /^( *)((?:- +)*)(?:[\w./\uFDD0-]+|"[^"]*"|'[^']*'):( *)$/;
const AFTER_PLAIN_WORD = /^ *(?:- +)*(?:[\w./-]+: +|- +)[\w. ]*[A-Za-z\d]$/;
const NEXT_ENTRY = /\n(?:[ \t]*(?:#.*|\{\{.*\}\}[ \t]*)?\r?\n)*( *)(?:(-)|[\w./"'-]+:)(?:\s|\{\{)/y;
const LOOKAHEAD = 2000;

/** Whether Go template code calls a helper or holds a block, either of which may print whole lines. */
export function mayPrintLines(code: string): boolean {
  return /\b(?:include|template|tpl|toYaml)\b|^(?:if|range|with)\b/.test(code);
}

/** Whether the action adds to the collection under the key that is all of `line`, and so is not that key's value. */
export function addsUnderKey(line: string, action: Action, text: string): boolean {
  const key = KEY_ALONE.exec(line);
  if (!key) return false;
  const [, margin = "", dashes = "", gap = ""] = key;
  const touches = gap === "" || action.trimsBefore;
  if (touches && dashes === "") return true;
  // `- nginx:{{ .tag }}` is one word, and `name: {{ include … }}` a value, unless the lines below say otherwise.
  if (!touches && !mayPrintLines(action.code)) return false;
  const ahead = text.slice(action.end, action.end + LOOKAHEAD);
  NEXT_ENTRY.lastIndex = Math.max(0, ahead.indexOf("\n"));
  const next = NEXT_ENTRY.exec(ahead);
  if (!next) return false;
  const depth = (next[1] ?? "").length - margin.length - dashes.length;
  return depth > 0 || (depth === 0 && (touches || next[2] !== undefined));
}

/** In `role: tooler{{ include … }}` the helper may print the rest of the word, or more keys. */
export function mayAddAfterWord(line: string, { code }: Action): boolean {
  return mayPrintLines(code) && AFTER_PLAIN_WORD.test(line);
}

const REST_OF_LINE = /[ \t]*(?:[ \t]#.*)?(?:\r?\n|$)/y;

/** For each action, whether only a comment, or other actions of unknown output, follow it on its line. */
export function findLineEnders(text: string, actions: readonly Action[]): boolean[] {
  const endsLine = actions.map(({ end }) => matchesAt(REST_OF_LINE, text, end));
  for (let index = actions.length - 2; index >= 0; index--) {
    const next = actions[index + 1] as Action;
    if (endsLine[index] || !endsLine[index + 1] || stringLiteral(next.code) !== undefined) continue;
    endsLine[index] = /^[ \t]*$/.test(text.slice((actions[index] as Action).end, next.start));
  }
  return endsLine;
}
