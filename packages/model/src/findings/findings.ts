// A rule reports a finding: a place, a message and perhaps a fix. Once levels and ignore comments are applied and secrets
// are hidden, it is a diagnostic, which is what users see.

import type { Span, TextEdit } from "@adl/parser";
import type { RuleInfo, Severity } from "./rule-info.ts";
import type { Location } from "./source.ts";

export interface Fix {
  readonly title: string;
  /** No author could have meant the original, so it may be applied unreviewed. */
  readonly safe: boolean;
  /** Offsets in the finding's file. */
  readonly edits: readonly TextEdit[];
  /** It also changes the file's encoding to UTF-8 without a byte order mark, which no edit can say. */
  readonly savesAsUtf8?: boolean;
}

export interface Related extends Location {
  readonly message: string;
}

export interface Details {
  /** What to write instead. */
  readonly help?: string | undefined;
  readonly related?: readonly Related[] | undefined;
  readonly fix?: Fix | undefined;
  /** Less likely than `fix`, best first. A person may choose one; no command applies them. */
  readonly otherFixes?: readonly Fix[] | undefined;
  /** A level other than the rule's default. The configuration overrides both. */
  readonly severity?: Severity | undefined;
  /** Where that does not follow from being an error: a build may mend an error, or be unable to read past a warning. */
  readonly stopsBuild?: boolean | undefined;
}

export interface Finding extends Location, Details {
  readonly ruleId: string;
  /** What will happen at run time. */
  readonly message: string;
  /** For one that a model found: its id in the record of the review. */
  readonly reviewId?: string | undefined;
}

/** A finding that configuration and ignore comments have let through. Its texts hold no secret. */
export interface Diagnostic extends Finding {
  readonly rule: RuleInfo;
  readonly severity: Severity;
}

const RANKS: Readonly<Record<Severity, number>> = { info: 0, warning: 1, error: 2 };

export function isAtLeast(severity: Severity, threshold: Severity): boolean {
  return RANKS[severity] >= RANKS[threshold];
}

export function relatedTo({ file, start, end }: Location, message: string): Related[] {
  return [{ file, start, end, message }];
}

/** Takes offsets in whatever the hook was given: a body, a scenario or a file. So do a fix's edits. */
export type Report = (span: Span, message: string, details?: Details) => void;

export type ProjectReport = (location: Location, message: string, details?: Details) => void;

export function findingOf(ruleId: string, { file, start, end }: Location, message: string, details?: Details): Finding {
  const { help, related, fix, otherFixes, severity, stopsBuild } = details ?? {};
  return { ruleId, file, start, end, message, help, related, fix, otherFixes, severity, stopsBuild };
}
