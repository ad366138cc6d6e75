import type { Span } from "@adl/parser";

export interface StatePlaceholder extends Span {
  readonly name: string;
  /** `{name?}` becomes empty text instead of failing the request. */
  readonly optional: boolean;
}

const BRACES = /(?<!\{)\{+([^{}]*)\}+/g;

/** What kagent's Go runtime looks up in session state, on every model call. */
export function findStatePlaceholders(text: string): StatePlaceholder[] {
  if (!text.includes("{")) return [];
  const stateName = /^(?:artifact\.[^]*|(?:(?:app|user|temp):)?[\p{L}_][\p{L}\p{Nd}_]*)$/u;
  return [...text.matchAll(BRACES)].flatMap(({ 0: whole, 1: inner = "", index }) => {
    const name = inner.trim().replace(/\?$/, "");
    return stateName.test(name)
      ? [{ start: index, end: index + whole.length, name, optional: inner.trim().endsWith("?") }]
      : [];
  });
}
