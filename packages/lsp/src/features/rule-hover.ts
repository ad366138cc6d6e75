// The hover on a rule: the table that it is a row of, how it was read, and what it is related to.

import { explainRule, type RelatedRule } from "@adl/checker";
import type { ParsedBody } from "@adl/model";
import type { Span } from "@adl/parser";
import type { MarkupContent } from "vscode-languageserver/node";
import { holderOf, type Document } from "../document.ts";
import { markdown, plain } from "../markup.ts";
import { describePlace, drawTableAt } from "./type-hover.ts";

function describeRelated({ how, words, location, reasons }: RelatedRule, document: Document): string {
  const place = describePlace(document, location);
  return `- ${plain(`${how} ${words} (${place})${reasons.length > 0 ? `: ${reasons.join("; ")}` : ""}`)}`;
}

export function ruleHelp(
  document: Document,
  block: ParsedBody,
  offset: number,
): { readonly span: Span; readonly contents: MarkupContent } | undefined {
  const holder = holderOf(document, block);
  const explanation = explainRule(document.project.view, holder?.body ?? block.summary, holder, offset);
  if (!explanation) return undefined;
  const { reading, related, understanding } = explanation;
  return {
    span: explanation,
    contents: markdown(
      drawTableAt(document, block, offset),
      reading
        .map(({ label, text, doubt }) => `- **${label}:** ${plain(doubt ? `${text} (unsure: ${doubt})` : text)}`)
        .join("\n"),
      understanding !== "read" && "What is not read is compared only word for word.",
      related.length > 0 && "Related rules:",
      related.map((rule) => describeRelated(rule, document)).join("\n"),
    ),
  };
}
