import { lastAtOrBefore } from "@adl/parser";
import type { Config } from "../config/config.ts";
import type { FileSummary } from "../file/context.ts";
import type { Ignore } from "../file/ignores.ts";
import { printable } from "../messages.ts";
import type { Diagnostic, Finding } from "../model/findings.ts";
import { compareText } from "../model/source.ts";
import { RULES } from "../rules/index.ts";
import { checkIgnoreComments } from "../rules/invalid-ignore.ts";
import { redactSecrets } from "../secrets.ts";

/** Applies the configured levels and the ignore comments, and leaves one finding for each rule and place, in order. */
export function toDiagnostics(summary: FileSummary, projectFindings: readonly Finding[], config: Config): Diagnostic[] {
  const findings = [...summary.findings, ...projectFindings, ...checkIgnoreComments(summary, RULES)].sort(
    compareFindings,
  );
  const isIgnored = ignoreTest(summary.ignores);
  const diagnostics: Diagnostic[] = [];
  let previous: Finding | undefined;
  for (const finding of findings) {
    const { rule, file, start, end, message, help, related, fix } = finding;
    const severity = config.rules?.[rule.id] ?? rule.severity;
    const isRepeat =
      previous?.rule === rule &&
      previous.start === start &&
      previous.end === end &&
      (previous.message === message || related !== undefined);
    previous = finding;
    if (severity === "off" || isRepeat || isIgnored(finding)) continue;
    const leaks = fix?.edits.some(({ text }) => redactSecrets(text) !== text);
    diagnostics.push({
      rule,
      severity,
      file,
      start,
      end,
      message: printable(message),
      help: help && printable(help),
      related,
      fix: leaks ? undefined : fix,
    });
  }
  return diagnostics;
}

function compareFindings(a: Finding, b: Finding): number {
  const [left, right] = [a.related?.[0], b.related?.[0]];
  return (
    a.start - b.start ||
    a.end - b.end ||
    compareText(a.rule.id, b.rule.id) ||
    compareText(a.message, b.message) ||
    (left && right ? compareText(left.file.path, right.file.path) || left.start - right.start : 0)
  );
}

function ignoreTest(ignores: readonly Ignore[]): (finding: Finding) => boolean {
  if (ignores.length === 0) return () => false;
  /** For each rule, the starts of its ignores and the furthest end up to each. */
  const covered = new Map<string, { starts: number[]; ends: number[] }>();
  for (const { start, end, ruleIds } of ignores.toSorted((a, b) => a.start - b.start)) {
    for (const id of ruleIds) {
      const { starts, ends } = covered.get(id) ?? { starts: [], ends: [] };
      starts.push(start);
      ends.push(Math.max(end, ends.at(-1) ?? 0));
      covered.set(id, { starts, ends });
    }
  }
  return ({ rule, start }) => {
    const spans = covered.get(rule.id);
    return spans !== undefined && start <= (spans.ends[lastAtOrBefore(spans.starts, start)] ?? -1);
  };
}
