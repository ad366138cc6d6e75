import { REGISTRY } from "@adl/hosts";
import { fileNameOf, parseConfig, redactSecrets, type Diagnostic as Finding } from "@adl/model";
import { nodeFileSystem, readSourceFile, type Settings } from "@adl/workspace";
import { DiagnosticSeverity, type Diagnostic } from "vscode-languageserver/node";
import type { BuildProblem } from "./build-problems.ts";
import type { ClientSupport } from "./client-support.ts";
import { positionOf, rangeOf, toLocation, uriOf } from "./positions.ts";

const SOURCE = "adl";

export interface DiagnosticStyle {
  /** The folder that has a Markdown page for each rule. */
  readonly rulePages: string;
  readonly support: ClientSupport;
}

export function rulePageOf(id: string, { rulePages }: DiagnosticStyle): string {
  return uriOf(`${rulePages}/${id}.md`);
}

export function toDiagnostic(finding: Finding, style: DiagnosticStyle): Diagnostic {
  const { support } = style;
  const { rule, file, severity } = finding;
  const { Error, Warning, Information } = DiagnosticSeverity;
  return {
    range: rangeOf(file, finding),
    severity: { error: Error, warning: Warning, info: Information }[severity],
    code: rule.id,
    ...(support.ruleLinks && { codeDescription: { href: rulePageOf(rule.id, style) } }),
    source: SOURCE,
    ...wording(finding, support),
  };
}

export function buildDiagnostic(problem: BuildProblem, { support }: DiagnosticStyle): Diagnostic {
  const { file, start, end, target, message, help } = problem;
  return {
    range: rangeOf(file, problem),
    severity: DiagnosticSeverity.Error,
    code: target,
    source: `${SOURCE} build`,
    ...wording({ file, start, end, message: redactSecrets(message), help: help && redactSecrets(help) }, support),
  };
}

/** A client that shows no related information gets it as further lines of the message. */
function wording(
  found: Omit<Finding, "rule" | "ruleId" | "severity">,
  support: ClientSupport,
): Pick<Diagnostic, "message" | "relatedInformation"> {
  const { message, help, related = [] } = found;
  const advice = help ? [`help: ${help}`] : [];
  if (!support.relatedInformation) {
    const places = related.map(
      (other) =>
        `${fileNameOf(other.file.path)}:${positionOf(other.file, other.start).line + 1}: ${redactSecrets(other.message)}`,
    );
    return { message: [message, ...places, ...advice].join("\n") };
  }
  const notes = [
    ...related.map((other) => ({ location: toLocation(other), message: redactSecrets(other.message) })),
    ...advice.map((text) => ({ location: toLocation(found), message: text })),
  ];
  return { message, ...(notes.length > 0 && { relatedInformation: notes }) };
}

/** What would stop `adl check` from running, as diagnostics of the configuration file. */
export function settingsDiagnostics({ path, problem }: Settings): Diagnostic[] {
  if (path === undefined || problem === undefined) return [];
  const file = readSourceFile(nodeFileSystem, path);
  const { problems } = parseConfig(file.text, REGISTRY);
  return (problems.length > 0 ? problems : [{ start: 0, end: 1, message: problem }]).map((each) => ({
    range: rangeOf(file, each),
    severity: DiagnosticSeverity.Error,
    source: SOURCE,
    message: redactSecrets(each.message),
  }));
}
