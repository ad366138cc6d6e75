import { listOf } from "@adl/model";
import { counted } from "./paint.ts";
import type { Report } from "./report.ts";

/** `Checked 3 files: 1 error and 2 warnings.` */
export function summaryLine({ summary, baselined }: Report): string {
  const counts = [
    [summary.errors, "error"],
    [summary.warnings, "warning"],
    [summary.infos, "info"],
  ] as const;
  const found = listOf(counts.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun)));
  const known = baselined > 0 ? ` The baseline holds ${counted(baselined, "known finding")}.` : "";
  return `Checked ${counted(summary.files, "file")}: ${found || (known ? "nothing new" : "no problems")}.${known}`;
}
