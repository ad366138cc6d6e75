// What the checks of types and tables find, before it is known which file a text lies in.

import type { Span } from "@adl/parser";
import type { PromptPart } from "../meaning/prompts/parts.ts";

export interface Place {
  readonly part: PromptPart;
  readonly span: Span;
}

export interface TypeProblem extends Place {
  readonly ruleId: string;
  readonly message: string;
  readonly help: string;
  readonly related?: readonly (Place & { readonly message: string })[];
  /** What the words at its place may have been meant to be. */
  readonly replacement?: string | undefined;
}

export const sourceOf = ({ rules }: PromptPart): string => rules.reader.source;
