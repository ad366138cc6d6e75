import { SpanSet, type Span } from "@adl/parser";
import type { Config } from "../config/config.ts";
import type { FileSummary } from "../file/context.ts";
import type { Ignore } from "../file/ignores.ts";
import { printable } from "../messages.ts";
import type { Diagnostic, Finding } from "../model/findings.ts";
import { compareText } from "../model/source.ts";
import { RULES } from "../rules/index.ts";
import { checkIgnoreComments } from "../rules/invalid-ignore.ts";
import { redactSecrets } from "../secrets.ts";
import { appendTo } from "./dependencies.ts";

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
  const spansByRule = new Map<string, Span[]>();
  // A finding may start at the very end of what is covered, as one about an empty value does.
  for (const { start, end, ruleIds } of ignores)
    for (const id of ruleIds) appendTo(spansByRule, id, { start, end: end + 1 });
  const covered = new Map([...spansByRule].map(([id, spans]) => [id, new SpanSet(spans)]));
  return ({ rule, start }) => covered.get(rule.id)?.touches({ start, end: start + 1 }) === true;
}
