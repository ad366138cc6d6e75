import { parseConfig, redactSecrets, type Diagnostic as Finding } from "@adl/checker";
import { nodeFileSystem, readSourceFile, type Settings } from "@adl/workspace";
import { DiagnosticSeverity, type Diagnostic } from "vscode-languageserver/node";
import { rangeOf, toLocation, uriOf } from "./positions.ts";

const SOURCE = "adl";

/** `rulePages` is the folder that has a Markdown page for each rule. */
export function toDiagnostic(finding: Finding, rulePages: string): Diagnostic {
  const { rule, file, severity, message, help, related = [] } = finding;
  const { Error, Warning, Information } = DiagnosticSeverity;
  const notes = related.map((other) => ({ location: toLocation(other), message: redactSecrets(other.message) }));
  if (help) notes.push({ location: toLocation(finding), message: `help: ${help}` });
  return {
    range: rangeOf(file, finding),
    severity: { error: Error, warning: Warning, info: Information }[severity],
    code: rule.id,
    codeDescription: { href: uriOf(`${rulePages}/${rule.id}.md`) },
    source: SOURCE,
    message,
    ...(notes.length > 0 && { relatedInformation: notes }),
  };
}

/** What would stop `adl check` from running, as diagnostics of the configuration file. */
export function settingsDiagnostics({ path, problem }: Settings): Diagnostic[] {
  if (path === undefined || problem === undefined) return [];
  const file = readSourceFile(nodeFileSystem, path);
  const { problems } = parseConfig(file.text);
  return (problems.length > 0 ? problems : [{ start: 0, end: 1, message: problem }]).map((each) => ({
    range: rangeOf(file, each),
    severity: DiagnosticSeverity.Error,
    source: SOURCE,
    message: redactSecrets(each.message),
  }));
}
