import { hasHole } from "../text/hole.ts";
import { trimSpan } from "../text/span.ts";
import type { Clause, Constant, ConstantType, Define, Foreach, Include, Keyword, Statement, Text } from "./ast.ts";
import type { Token } from "./tokens.ts";

export const NO_STATEMENTS: readonly Statement[] = [];

export function keywordOf(token: Token): Keyword {
  return { word: token.image, start: token.startOffset, end: token.keywordEnd };
}

export function endOf(token: Token, body: readonly Statement[]): number {
  return body.length > 0 ? (body[body.length - 1] as Statement).end : token.textEnd;
}

export function defineNode(source: string, token: Token, body: readonly Statement[]): Define {
  const as = source.slice(token.textStart, token.textEnd).search(/\sAS\s/);
  const nameEnd = as < 0 ? token.textEnd : token.textStart + as;
  return {
    kind: "define",
    start: token.startOffset,
    end: endOf(token, body),
    body,
    keyword: keywordOf(token),
    category: token.category,
    name: trimSpan(
      source,
      token.textStart,
      source[nameEnd - 1] === ":" ? Math.max(token.textStart, nameEnd - 1) : nameEnd,
    ),
    alias: as < 0 ? undefined : trimSpan(source, nameEnd + 3, token.textEnd),
    headEnd: token.textEnd,
  };
}

export function constantNode(
  source: string,
  token: Token,
  readText: (start: number, end: number) => Text,
): Omit<Constant, "body" | "end"> {
  const written = source.slice(token.textStart, token.textEnd);
  const isDeclaration = token.category === "";
  const pattern = isDeclaration ? /^(.*?)(\s+)(AS|as)\s+/ : /^([^\s=:"]*)(\s*)(AS\b|as\b|As\b|:?=|:|)\s*/;
  const [head = "", name = "", gap = "", separator = ""] = pattern.exec(written) ?? [];
  const separatorStart = token.textStart + name.length + gap.length;
  return {
    kind: "constant",
    start: token.startOffset,
    keyword: keywordOf(token),
    name: { start: token.textStart, end: token.textStart + name.length },
    separator: { start: separatorStart, end: separatorStart + separator.length },
    value: readText(token.textStart + head.length, token.textEnd),
    type: isDeclaration ? "type" : constantType(written.slice(head.length)),
  };
}

const DURATION = /^(?:\d+(?:\.\d+)? ?(?:ms|[smhd]|secs?|mins?|hrs?|(?:millisecond|second|minute|hour|day)s?) ?){1,4}$/i;

function constantType(value: string): ConstantType {
  if (hasHole(value) || /^(?:<.*>|true|false|[-+]?\d*\.\d+|)$/.test(value)) return "unknown";
  if (/^[-+]?\d+$/.test(value)) return "integer";
  if (DURATION.test(value)) return "duration";
  return /^(?:\[|"[^"]*"\s*,)/.test(value) ? "list" : "text";
}

export function clauseNode(token: Token, text: Text, body: readonly Statement[]): Clause {
  const keyword = keywordOf(token) as Clause["keyword"];
  return { kind: "clause", start: token.startOffset, end: endOf(token, body), body, keyword, text };
}

export function foreachNode(
  source: string,
  token: Token,
  text: Text,
  body: readonly Statement[],
  end: number,
): Foreach {
  const written = source.slice(text.start, text.end);
  const link = /\s(?:CONTAINED WITHIN|IN)(?=\s|$)/.exec(written);
  const variable = trimSpan(source, text.start, link ? text.start + link.index : text.end);
  const collectionStart = link ? link.index + link[0].length : written.length;
  const length = written.slice(collectionStart).search(/:|\sDO\b|\sTHEN\b|$/);
  const collection = trimSpan(source, text.start + collectionStart, text.start + collectionStart + length);
  return {
    kind: "foreach",
    start: token.startOffset,
    end,
    body,
    keyword: keywordOf(token),
    variable,
    collection,
    text,
  };
}

export function includeNode(source: string, token: Token): Include {
  const isQuoted = token.textEnd - token.textStart >= 2 && /["']/.test(source.charAt(token.textStart));
  const quote = isQuoted ? 1 : 0;
  return {
    kind: "include",
    start: token.startOffset,
    end: token.textEnd,
    body: NO_STATEMENTS,
    keyword: keywordOf(token),
    path: { start: token.textStart + quote, end: token.textEnd - quote },
  };
}
