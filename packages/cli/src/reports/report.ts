import type { Diagnostic } from "@adl/model";
import type { Summary } from "@adl/workspace";
import { compactReport } from "./compact.ts";
import { githubReport } from "./github.ts";
import { gitlabReport } from "./gitlab.ts";
import { jsonReport } from "./json.ts";
import { prettyReport } from "./pretty.ts";
import { sarifReport } from "./sarif.ts";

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

export const REPORTERS = {
  pretty: prettyReport,
  compact: compactReport,
  json: jsonReport,
  sarif: sarifReport,
  github: githubReport,
  gitlab: gitlabReport,
} as const satisfies Record<string, Reporter>;
