import type { Diagnostic } from "@adl/checker";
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

/** Each is loaded when it is asked for, since some need `node:crypto`, which is slow to start. */
export const REPORTERS = {
  pretty: async () => (await import("./pretty.ts")).prettyReport,
  compact: async () => (await import("./compact.ts")).compactReport,
  json: async () => (await import("./json.ts")).jsonReport,
  sarif: async () => (await import("./sarif.ts")).sarifReport,
  github: async () => (await import("./github.ts")).githubReport,
  gitlab: async () => (await import("./gitlab.ts")).gitlabReport,
} as const satisfies Record<string, () => Promise<Reporter>>;
