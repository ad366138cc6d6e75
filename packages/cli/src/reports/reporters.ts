// The formats of `adl check`, one file each. A reporter gives its text in pieces, so that a long report is never held whole.

import { compactReport } from "./compact.ts";
import { githubReport } from "./github.ts";
import { gitlabReport } from "./gitlab.ts";
import { jsonReport } from "./json.ts";
import { prettyReport } from "./pretty.ts";
import type { Reporter } from "./report.ts";
import { sarifReport } from "./sarif.ts";

export const REPORTERS = {
  pretty: prettyReport,
  compact: compactReport,
  json: jsonReport,
  sarif: sarifReport,
  github: githubReport,
  gitlab: gitlabReport,
} as const satisfies Record<string, Reporter>;
