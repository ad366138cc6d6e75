import { REGISTRY } from "@adl/hosts";
import { fileNameOf, parseConfig, printable, type Diagnostic as Finding, type Location } from "@adl/model";
import { redactSecrets } from "@adl/secrets";
import { appendTo } from "@adl/util";
import { nodeFileSystem, readSourceFile, type Settings } from "@adl/workspace";
import { DiagnosticSeverity, type Diagnostic } from "vscode-languageserver/node";
import { withoutFlags } from "./advice.ts";
import type { BuildProblem } from "./build-problems.ts";
import type { ClientSupport } from "./client-support.ts";
import { positionOf, rangeOf, toLocation, uriOf } from "./positions.ts";

const SOURCE = "adl";

export interface DiagnosticStyle {
  /** The folder that has a Markdown page for each rule. */
  readonly rulePages: string;
  readonly support: ClientSupport;
  /** The client has a command that builds, and asks for what a flag would give. */
  readonly buildsItself: boolean;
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
    ...wording(finding, style),
  };
}

/** A hover has room for few links, and many findings may point at one place, such as an agent's name. */
const MOST_LINKS = 5;

/**
 * Marks the other places that findings are about, in one file. They are hints, which editors neither list nor count.
 * `data` has the finding's own severity.
 */
export function counterpartDiagnostics(
  path: string,
  findings: readonly Finding[],
  own: readonly Finding[],
  style: DiagnosticStyle,
): Diagnostic[] {
  const keyOf = ({ start }: Location, { ruleId }: Finding): string => `${ruleId}:${start}`;
  const marked = new Set(own.map((finding) => keyOf(finding, finding)));
  const byPlace = new Map<string, { finding: Finding; other: Location & { message: string } }[]>();
  for (const finding of findings)
    for (const other of finding.related ?? [])
      if (other.file.path === path && !marked.has(keyOf(other, finding)))
        appendTo(byPlace, keyOf(other, finding), { finding, other });
  return [...byPlace.values()].flatMap((pairs) =>
    pairs.slice(0, 1).map(({ finding, other }) => {
      const related = pairs.slice(0, MOST_LINKS).map((pair) => ({ ...pair.finding, message: "reported here" }));
      const message = `${printable(other.message)} (see ${lineOf(finding)}): ${finding.message}`;
      const { severity, ...diagnostic } = toDiagnostic({ ...finding, ...other, message, related }, style);
      return { ...diagnostic, severity: DiagnosticSeverity.Hint, data: { severity } };
    }),
  );
}

function lineOf({ file, start }: Location): string {
  return `${fileNameOf(file.path)}:${positionOf(file, start).line + 1}`;
}

export function buildDiagnostic(problem: BuildProblem, style: DiagnosticStyle): Diagnostic {
  const { file, start, end, target, message, help } = problem;
  return {
    range: rangeOf(file, problem),
    severity: DiagnosticSeverity.Error,
    code: target,
    source: `${SOURCE} build`,
    ...wording({ file, start, end, message: redactSecrets(message), help: help && redactSecrets(help) }, style),
  };
}

/** A client that shows no related information gets it as further lines of the message. */
function wording(
  found: Omit<Finding, "rule" | "ruleId" | "severity">,
  { support, buildsItself }: DiagnosticStyle,
): Pick<Diagnostic, "message" | "relatedInformation"> {
  const { message, help, related = [] } = found;
  const advice = help ? [`help: ${buildsItself ? withoutFlags(help) : help}`] : [];
  if (!support.relatedInformation) {
    const places = related.map((other) => `${lineOf(other)}: ${redactSecrets(other.message)}`);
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
