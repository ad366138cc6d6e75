import type { Span } from "@adl/parser";

/** One line of a scenario as the runner splits it; `text` is trimmed. */
export interface RunnerLine extends Span {
  readonly text: string;
  readonly indented: boolean;
}

/** What the runner makes of a stretch of the scenario. */
export interface RunnerStatement extends Span {
  readonly kind: "description" | "constant" | "assertion" | "ignored";
  /** A constant's name. */
  readonly name: string;
  readonly value: string;
  /** In Markdown: what the statement was made from. */
  readonly origin?: "bullet" | "fence" | "paragraph" | "line";
}
