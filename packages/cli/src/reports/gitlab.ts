import { SourceMap, uniqueFingerprints } from "@adl/workspace";
import { checkoutAround } from "./checkout.ts";
import { jsonList } from "./json.ts";
import type { Report } from "./report.ts";

const SEVERITIES = { error: "major", warning: "minor", info: "info" } as const;

/** A GitLab Code Quality report. */
export function* gitlabReport({ diagnostics, cwd }: Report): Generator<string> {
  const sourceMap = new SourceMap(checkoutAround(cwd, "CI_PROJECT_DIR"));
  const nextFingerprint = uniqueFingerprints(sourceMap);
  yield* jsonList(diagnostics, (diagnostic) => {
    const { rule, severity, message, help, file, line, endLine } = sourceMap.locate(diagnostic);
    return {
      description: help ? `${message}; ${help}` : message,
      check_name: rule,
      fingerprint: nextFingerprint(diagnostic),
      severity: SEVERITIES[severity],
      location: { path: file, lines: { begin: line, end: endLine } },
    };
  });
  yield "\n";
}
