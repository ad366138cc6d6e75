// The orders that give a declared subject a value: `set the status to closed`.

import { sliceOf, type Span } from "@adl/parser";
import type { PromptPart } from "../meaning/prompts/parts.ts";
import type { PlacedDeclaration, TypeEnvironment } from "./environment.ts";
import { sourceOf, type Place } from "./problem.ts";
import { memberKey } from "./type.ts";

/** Its place is that of the value. */
export interface Assignment extends Place {
  readonly declaration: PlacedDeclaration;
  readonly key: string;
  /** The words of its rule before the value, which name the subject. */
  readonly lead: Span;
}

/** Only a bare word or a string is a value, and not `the result`, a constant or a blank. */
const VALUE = /\bto ["“`]?([A-Za-z][a-z_-]+|(?<=["“])[A-Za-z][\w -]+)(?=["”`]|[,.;]|$| and )/d;

export function assignmentsIn(environment: TypeEnvironment, part: PromptPart): Assignment[] {
  if (environment.listNames.length === 0) return [];
  const source = sourceOf(part);
  return part.rules.forms.flatMap(({ directive: { text }, actions }) =>
    actions.flatMap(({ force, object, details, settings: [setting] }): Assignment | [] => {
      const [term, other] = setting?.slot === "value" && "length" in setting.value ? setting.value : [];
      if (force !== "must" || !object || term?.role !== "to" || other) return [];
      const key = memberKey(term.word.text);
      const words = [...details.filter(({ role }) => role === ""), object].map(({ meaning }) => meaning);
      const declaration = environment.declarationFor({ words, value: key, text: part.text, offset: text.start });
      const [, written] = VALUE.exec(sliceOf(source, text))?.indices ?? [];
      const span = written && { start: text.start + written[0], end: text.start + written[1] };
      return declaration?.origin === "declaration" && span && memberKey(sliceOf(source, span)) === key
        ? { part, span, declaration, key, lead: { start: text.start, end: span.start } }
        : [];
    }),
  );
}
