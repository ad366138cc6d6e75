import {
  closeTo,
  compareText,
  isAtLeast,
  printable,
  quote,
  type Diagnostic,
  type FileSummary,
  type Finding,
  type Fix,
  type Ignore,
  type ProjectEnvironment,
  type Registry,
  type Severity,
  type SourceFile,
} from "@adl/model";
import { SpanSet, type Span } from "@adl/parser";
import { findSecretsInFile, redactSecrets, secretHider } from "@adl/secrets";
import { appendTo, derivedFrom } from "@adl/util";

/** Applies the configured levels and the ignore comments, and leaves one finding for each rule and place, in order. */
export function toDiagnostics(
  summary: FileSummary,
  projectFindings: readonly Finding[],
  { config, registry }: ProjectEnvironment,
  lowest: Severity = "info",
): Diagnostic[] {
  const findings = [...summary.findings, ...projectFindings, ...checkIgnoreComments(summary, registry)].sort(
    compareFindings,
  );
  const isIgnored = ignoreTest(summary.ignores);
  const diagnostics: Diagnostic[] = [];
  let previous: Finding | undefined;
  for (const finding of findings) {
    const { ruleId, file, start, end, message, help, related, fix, otherFixes } = finding;
    const rule = registry.rules.get(ruleId);
    if (!rule) throw new Error(`no host defines the rule ${ruleId}`);
    const severity = config.rules?.[ruleId] ?? finding.severity ?? rule.severity;
    const isRepeat =
      previous?.ruleId === ruleId &&
      previous.start === start &&
      previous.end === end &&
      previous.reviewId === finding.reviewId &&
      (previous.message === message || related !== undefined);
    previous = finding;
    if (severity === "off" || !isAtLeast(severity, lowest) || isRepeat || isIgnored(finding)) continue;
    const hide = hiderFor([file, ...(related ?? []).map((other) => other.file)]);
    diagnostics.push({
      ruleId,
      rule,
      severity,
      stopsBuild: finding.stopsBuild,
      reviewId: finding.reviewId,
      file,
      start,
      end,
      message: printable(hide(message)),
      help: help && printable(hide(help)),
      related: related?.map((other) => ({ ...other, message: hide(other.message) })),
      fix: fix && withoutSecrets(fix, hide),
      otherFixes: otherFixes?.flatMap((other) => withoutSecrets(other, hide) ?? []),
    });
  }
  return diagnostics;
}

type Hider = (text: string) => string;

const hiderOf = derivedFrom(({ text }: SourceFile): Hider => secretHider(findSecretsInFile(text)));

/** Hides the secrets of these files, which a message may quote without the words that give them away. */
function hiderFor(files: readonly SourceFile[]): Hider {
  return (text) => files.reduce((hidden, file) => hiderOf(file)(hidden), text);
}

/** Reports show a fix's edits, so one that writes a secret is not offered. */
function withoutSecrets(fix: Fix, hide: Hider): Fix | undefined {
  const leaks = fix.edits.some(({ text }) => redactSecrets(hide(text)) !== text);
  return leaks ? undefined : { ...fix, title: hide(fix.title) };
}

function compareFindings(a: Finding, b: Finding): number {
  const [left, right] = [a.related?.[0], b.related?.[0]];
  return (
    a.start - b.start ||
    a.end - b.end ||
    compareText(a.ruleId, b.ruleId) ||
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
  return ({ ruleId, start }) => covered.get(ruleId)?.touches({ start, end: start + 1 }) === true;
}

function checkIgnoreComments({ file, ignores }: FileSummary, { rules }: Registry): Finding[] {
  const ids = ignores.length > 0 ? [...rules.keys()] : [];
  return ignores.flatMap(({ comment: { start, end }, ruleIds }) => {
    const wrong = ruleIds.find((id) => !ids.includes(id));
    if (wrong === undefined && ruleIds.length > 0) return [];
    const meant = closeTo(wrong ?? "", ids);
    const message = `${wrong === undefined ? "this comment names no rule" : `there is no rule ${quote(wrong)}`}, so nothing is silenced`;
    const help = meant ? `did you mean ${quote(meant)}?` : "write # adl-ignore rule-id, and any reason after --";
    return [{ ruleId: "invalid-ignore", file, start, end, message, help }];
  });
}
