import { compareText, rulePage, type Rule } from "@adl/model";
import { version } from "../../../../package.json";
import { toJson } from "../output.ts";
import { checkoutAround } from "./checkout.ts";
import { jsonList } from "./json.ts";
import type { Report } from "./report.ts";
import { SourceMap, uniqueFingerprints, type LocatedDiagnostic, type FileRange, type Range } from "@adl/workspace";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
const LEVELS = { error: "error", warning: "warning", info: "note" } as const;

/** A SARIF 2.1.0 log. It describes the rules that have results. */
export function* sarifReport({ diagnostics, cwd }: Report): Generator<string> {
  const sourceMap = new SourceMap(checkoutAround(cwd, "GITHUB_WORKSPACE"));
  const nextFingerprint = uniqueFingerprints(sourceMap);
  const rules = [...new Set(diagnostics.map(({ rule }) => rule))].sort((a, b) => compareText(a.id, b.id));
  const tool = { driver: { name: "adl", version, semanticVersion: version, rules: rules.map(descriptorOf) } };
  yield `{"$schema":"${SCHEMA}","version":"2.1.0","runs":[{\n"tool":${toJson(tool)},\n`;
  yield '"columnKind":"utf16CodeUnits","results":';
  yield* jsonList(diagnostics, (diagnostic) =>
    resultOf(sourceMap.locate(diagnostic), rules.indexOf(diagnostic.rule), nextFingerprint(diagnostic)),
  );
  yield "}]}\n";
}

function descriptorOf(rule: Rule): object {
  return {
    id: rule.id,
    shortDescription: { text: withoutPlaceholders(rule.finds) },
    fullDescription: { text: withoutPlaceholders(rule.why) },
    help: { text: withoutPlaceholders(`${rule.finds}. ${rule.why}`), markdown: withoutPlaceholders(rulePage(rule)) },
    defaultConfiguration: { level: LEVELS[rule.severity] },
  };
}

function resultOf(found: LocatedDiagnostic, ruleIndex: number, fingerprint: string): object {
  const { rule, severity, message, help, related, fix } = found;
  return {
    ruleId: rule,
    ruleIndex,
    level: LEVELS[severity],
    message: messageOf(help ? `${message}; ${help}` : message),
    locations: [{ physicalLocation: physicalLocationOf(found) }],
    relatedLocations: related?.map((other, index) => ({
      id: index + 1,
      message: messageOf(other.message),
      physicalLocation: physicalLocationOf(other),
    })),
    partialFingerprints: { "adl/v1": fingerprint },
    fixes: fix && [
      {
        description: messageOf(fix.title),
        artifactChanges: [
          {
            artifactLocation: artifactOf(found),
            replacements: fix.edits.map((edit) => ({
              deletedRegion: regionOf(edit),
              insertedContent: { text: edit.text },
            })),
          },
        ],
        properties: { safe: fix.safe },
      },
    ],
  };
}

/** SARIF reads `[text](target)` as a link, even in plain text. */
function messageOf(text: string): object {
  return { text: withoutPlaceholders(text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text) };
}

/** In any of SARIF's texts `{0}` is a placeholder, so a literal brace is doubled. */
function withoutPlaceholders(text: string): string {
  return text.replace(/[{}]/g, "$&$&");
}

function physicalLocationOf(place: FileRange): object {
  return { artifactLocation: artifactOf(place), region: regionOf(place) };
}

function artifactOf({ file }: FileRange): object {
  return { uri: encodeURIComponent(file).replaceAll("%2F", "/") };
}

function regionOf({ line, column, endLine, endColumn }: Range): object {
  return { startLine: line, startColumn: column, endLine, endColumn };
}
