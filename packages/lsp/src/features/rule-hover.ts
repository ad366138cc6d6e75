import type { MarkupContent } from "vscode-languageserver/node";
// The hover on a rule: how it was read, and what it is related to.

import { explainRule, type RelatedRule } from "@adl/checker";
import { fileNameOf, type ParsedBody } from "@adl/model";
import type { Span } from "@adl/parser";
import type { Document } from "../document.ts";
import { markdown, plain } from "../markup.ts";
import { rangeOf } from "../positions.ts";

function describeRelated({ how, words, location: { file, start }, reasons }: RelatedRule, document: Document): string {
  const line = rangeOf(file, { start, end: start }).start.line + 1;
  const place = file.path === document.file.path ? `line ${line}` : `${fileNameOf(file.path)}:${line}`;
  return `- ${plain(`${how} ${words} (${place})${reasons.length > 0 ? `: ${reasons.join("; ")}` : ""}`)}`;
}

export function ruleHelp(
  document: Document,
  block: ParsedBody,
  offset: number,
): { readonly span: Span; readonly contents: MarkupContent } | undefined {
  const start = block.content.fileStart(0);
  // The block is a second reading of the file. Only the project's own body is known to the prompts that hold it.
  const resources = document.project.summaryOf(document.file.path)?.resources ?? [];
  const holder = resources.find((resource) => "body" in resource && resource.body?.content.fileStart(0) === start);
  const body = (holder && "body" in holder ? holder.body : undefined) ?? block.summary;
  const explanation = explainRule(document.project.view, body, holder, offset);
  if (!explanation) return undefined;
  const { reading, related, understanding } = explanation;
  return {
    span: explanation,
    contents: markdown(
      reading
        .map(({ label, text, doubt }) => `- **${label}:** ${plain(doubt ? `${text} (unsure: ${doubt})` : text)}`)
        .join("\n"),
      understanding !== "read" && "What is not read is compared only word for word.",
      related.length > 0 && "Related rules:",
      related.map((rule) => describeRelated(rule, document)).join("\n"),
    ),
  };
}
