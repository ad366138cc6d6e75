// The statements of a text, as a review shows and cites them.

import { passageSpansOf } from "@adl/compiler";
import { locate, type Body, type Location, type PromptText } from "@adl/model";
import { sliceOf, SpanSet } from "@adl/parser";
import { appendTo, getOrCompute } from "@adl/util";
import type { Citation } from "./record.ts";

type PassageSpan = ReturnType<typeof passageSpansOf>[number];

export interface ReviewStatement extends Pick<Citation, "text" | "context"> {
  readonly source: PromptText;
  readonly span: PassageSpan;
}

const NUMBER_OF_ITEM = /(?<=^| \/ )(?:[-*+]|\d+[.)]|STEP \d+[:.]?) /gm;

/** A step that gets another number is the same statement. */
export const citationKey = ({ text, context = "" }: Pick<Citation, "text" | "context">): string =>
  `${text}\n${context}`.replace(NUMBER_OF_ITEM, "");
export const locationOfStatement = ({ source, span }: ReviewStatement): Location => locate(source, span);

/** Splits each text once. Ignore comments are left out, as no model gets them. */
export class Statements {
  private readonly byText = new WeakMap<PromptText, readonly ReviewStatement[]>();

  of(source: PromptText): readonly ReviewStatement[] {
    return getOrCompute(this.byText, source, () => statementsOf(source));
  }
}

function statementsOf(source: PromptText & Partial<Body>): ReviewStatement[] {
  const { text } = source.content;
  const hidden = new SpanSet(source.ignoreComments ?? []);
  const spans = passageSpansOf(text).filter(({ start }) => !hidden.touches({ start, end: start + 1 }));
  const words = new Map(spans.map((span) => [span, sliceOf(text, span).replace(/\s+/g, " ")]));
  // To narrow a rule's condition, or to add an exception under it, changes the rule. To move it to another DEFINE does not.
  const contexts = new Map<PassageSpan, PassageSpan[]>();
  for (const span of spans)
    for (let head = span.parent; head && head.kind !== "define"; head = head.parent) {
      appendTo(contexts, span, head);
      appendTo(contexts, head, span);
    }
  return spans.map((span) => ({
    source,
    span,
    text: words.get(span) ?? "",
    context: contexts
      .get(span)
      ?.map((other) => words.get(other))
      .join(" / "),
  }));
}
