import type { TextEdit } from "@adl/parser";
import type { Rule } from "../rule.ts";
import type { Location } from "./source.ts";

export type Severity = "error" | "warning" | "info";

export interface Fix {
  readonly title: string;
  /** It cannot change what an agent does. */
  readonly safe: boolean;
  /** Offsets in the finding's file. */
  readonly edits: readonly TextEdit[];
}

export interface Related extends Location {
  readonly message: string;
}

export interface Details {
  /** What to write instead. */
  readonly help?: string | undefined;
  readonly related?: readonly Related[] | undefined;
  readonly fix?: Fix | undefined;
}

export interface Finding extends Location, Details {
  readonly rule: Rule;
  /** What will happen at run time. */
  readonly message: string;
}

/** A finding that configuration and ignore comments have let through. Its texts hold no secret. */
export interface Diagnostic extends Finding {
  readonly severity: Severity;
}

const RANKS: Readonly<Record<Severity, number>> = { info: 0, warning: 1, error: 2 };

export function isAtLeast(severity: Severity, threshold: Severity): boolean {
  return RANKS[severity] >= RANKS[threshold];
}

export function relatedTo({ file, start, end }: Location, message: string): Related[] {
  return [{ file, start, end, message }];
}
