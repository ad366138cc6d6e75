import type { Diagnostic } from "@adl/model";
import type { Summary } from "@adl/workspace";

export interface Report {
  /** In the order of files and offsets. */
  readonly diagnostics: readonly Diagnostic[];
  readonly summary: Summary;
  /** How many more findings the baseline holds. */
  readonly baselined: number;
  readonly cwd: string;
}

/** Gives a report's text in pieces. */
export type Reporter = (report: Report) => Iterable<string>;
