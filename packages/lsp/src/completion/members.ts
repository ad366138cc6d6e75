// The members of a list, where a rule tests or sets its subject: `the tier is `, `set the tier to "`.

import { listNamedAt } from "@adl/checker";
import type { ParsedBody } from "@adl/model";
import { CompletionItemKind } from "vscode-languageserver/node";
import { holderOf, type Document } from "../document.ts";
import { escapeSnippet, REST_OF_NAME, REST_OF_STRING, type Suggestions } from "./suggestion.ts";

const LONGEST_TEST = 200;
const LAST_TEST = /^(?<before>.*)(?:\s(?:is|are|equals|to)\s|[=!]?=)\s*(?:not\s+)?(?:either\s+)?(?<values>.*)$/i;
const BEFORE_SUBJECT = /^.*(?:\b(?:when|if|unless|and|or|but|then|set|change|the|their|its|an?)\s|[,:(])/i;
const EARLIER_VALUES = /^.*(?:,|\sor\s)\s*/i;

/** `line` ends at the cursor. */
export function completeMember(
  document: Document,
  body: ParsedBody,
  line: string,
  offset: number,
): Suggestions | undefined {
  const { before, values = "" } = LAST_TEST.exec(line.slice(-LONGEST_TEST))?.groups ?? {};
  const holder = before === undefined || /\bTHEN\b/.test(values) ? undefined : holderOf(document, body);
  const list = holder && listNamedAt(document.project.view, holder, before?.replace(BEFORE_SUBJECT, "") ?? "", offset);
  const value = values.replace(EARLIER_VALUES, "");
  const isInQuotes = value.startsWith('"');
  const typed = isInQuotes ? value.slice(1) : value;
  const members = list?.type.members ?? [];
  if (!members.some(({ text }) => text.toLowerCase().startsWith(typed.toLowerCase()))) return undefined;
  const items = members.map(({ text, isQuoted }) => ({
    label: text,
    kind: CompletionItemKind.EnumMember,
    detail: list?.name,
    snippet: escapeSnippet(isQuoted && !isInQuotes ? `"${text}"` : text),
  }));
  const rest = isInQuotes ? REST_OF_STRING : REST_OF_NAME;
  return { typed, items, inProse: "likely", ...(value !== "" && { rest }) };
}
