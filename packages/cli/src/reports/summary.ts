import { listOf } from "@adl/model";
import { counted } from "./paint.ts";
import type { Report } from "./report.ts";

/** `12 rules: 10 read, 1 partly read and 1 unread`. */
export function rulesLine({ read, partlyRead, unread }: NonNullable<Report["summary"]["rules"]>): string {
  const counts = Object.entries({ read, "partly read": partlyRead, unread }).filter(([, count]) => count > 0);
  const states =
    partlyRead + unread === 0 ? ", all read" : `: ${listOf(counts.map(([state, count]) => `${count} ${state}`))}`;
  return counted(read + partlyRead + unread, "rule") + states;
}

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
