// The one scanner of Go templates, for Helm and for kagent: it finds the actions in a text, and the tokens in an action.

import { LIMITS } from "../limits.ts";
import type { Span } from "../text/span.ts";

/** `silent` is a comment, an assignment or another action that prints nothing. */
export type ActionKind = "print" | "silent" | "open" | "else" | "end";

/** One `{{ … }}` of a Go template, as Helm and kagent write them. */
export interface Action extends Span {
  readonly kind: ActionKind;
  /** What stands between the braces, without trim markers. */
  readonly code: string;
  readonly trimsBefore: boolean;
  readonly trimsAfter: boolean;
}

export interface TemplateProblem extends Span {
  readonly message: string;
}

export interface Template {
  readonly actions: readonly Action[];
  /** The first thing that stops Go from parsing the template. */
  readonly problem: TemplateProblem | undefined;
}

export function scanTemplate(text: string): Template {
  const actions: Action[] = [];
  const blocks: Action[] = [];
  const fail = ({ start, end }: Span, message: string): Template => ({ actions, problem: { start, end, message } });
  for (let start = text.indexOf("{{"); start >= 0;) {
    const action = readAction(text, start);
    if (!action) return fail({ start, end: start + 2 }, "this action is never closed with }}");
    actions.push(action);
    if (action.kind === "open" && blocks.push(action) > LIMITS.nesting) {
      return fail(action, `blocks are nested more than ${LIMITS.nesting} deep`);
    }
    if ((action.kind === "else" || action.kind === "end") && blocks.length === 0) {
      return fail(action, `this {{ ${action.kind} }} belongs to no if, range or with`);
    }
    if (action.kind === "end") blocks.pop();
    start = text.indexOf("{{", action.end);
  }
  const unclosed = blocks.at(-1);
  return unclosed ? fail(unclosed, "this block has no {{ end }}") : { actions, problem: undefined };
}

function readAction(text: string, start: number): Action | undefined {
  const trimsBefore = text[start + 2] === "-" && /\s/.test(text.charAt(start + 3));
  const codeStart = start + (trimsBefore ? 4 : 2);
  const isComment = text.startsWith("/*", codeStart);
  const commentEnd = isComment ? text.indexOf("*/", codeStart + 2) : codeStart;
  const close = commentEnd < 0 ? -1 : closingBraces(text, commentEnd);
  if (close < 0) return undefined;
  const trimsAfter = text[close - 1] === "-" && /\s/.test(text.charAt(close - 2));
  const code = text.slice(codeStart, trimsAfter ? close - 1 : close).trim();
  return { start, end: close + 2, kind: isComment ? "silent" : kindOf(code), code, trimsBefore, trimsAfter };
}

/** A string, an operator, or a word such as `include`, `4` or `$root.Values.name`. A lone quote is never closed. */
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|`[^`]*`|\{\{|\}\}|:=|[^\s(){}|,=:"`]+|\S/g;

export function tokensOf({ code }: Pick<Action, "code">): string[] {
  return code.startsWith("/*") ? [] : (code.match(TOKEN) ?? []);
}

function closingBraces(text: string, from: number): number {
  TOKEN.lastIndex = from;
  for (let token = TOKEN.exec(text); token; token = TOKEN.exec(text)) {
    if (token[0] === "}}") return token.index;
    if (token[0] === "{{" || token[0] === '"' || token[0] === "`") break;
  }
  return -1;
}

function kindOf(code: string): ActionKind {
  if (/^(?:if|range|with|define|block)\b/.test(code)) return "open";
  if (code === "end") return "end";
  if (/^else\b/.test(code)) return "else";
  return /^(?:\$\w*\s*:?=|(?:break|continue|fail)\b)/.test(code) ? "silent" : "print";
}

/** The value of a Go string literal, if `code` is nothing else. */
export function stringLiteral(code: string): string | undefined {
  if (/^`[^`]*`$/.test(code)) return code.slice(1, -1).replaceAll("\r", "");
  if (!code.startsWith('"') || !code.endsWith('"')) return undefined;
  try {
    return JSON.parse(code) as string;
  } catch {
    // It is more than one literal, or has an escape that JSON lacks, and counts as unknown.
    return undefined;
  }
}
