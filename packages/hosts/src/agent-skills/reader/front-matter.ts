// Reports the quirks of a SKILL.md, each at the level that its hosts give it.

import {
  closeTo,
  didYouMean,
  isAtLeast,
  replaceWith,
  type FileContext,
  type ReadContext,
  type Severity,
  type SourceFile,
} from "@adl/model";
import {
  entriesOf,
  entryOf,
  lineEndAt,
  lineStartAt,
  scalarAt,
  type Span,
  type YamlDocument,
  type YamlMap,
  type YamlProblem,
  type YamlScalar,
} from "@adl/parser";
import { explainYamlProblem } from "../../shared/documents/documents.ts";
import { isSlip, isYamlSlip } from "../../shared/documents/yaml-slips.ts";
import { asksForFork, SKILL_FIELDS } from "../../shared/skill-format/fields.ts";
import type { Loader, Quirk } from "../../shared/skill-format/loaders.ts";
import { odditiesOfFields } from "../../shared/skill-format/quirks.ts";
import { isUnreadable, severityOf, verdictOn, type Oddity } from "../../shared/skill-format/verdicts.ts";
import { placeOfSkill } from "./place.ts";

/** Quirks of a value itself, as opposed to the way in which it is written. */
const INVALID_FIELDS: readonly Quirk[] = [
  ...(["no-front-matter", "no-name", "name-not-scalar", "long-name", "odd-name", "not-text", "list-hint"] as const),
  ...(["no-description", "null-description", "empty-description", "description-not-scalar"] as const),
  ...(["long-description", "metadata-not-mapping", "bad-spec-field", "bad-claude-code-field"] as const),
];
const FIELD_NAMES = Object.keys(SKILL_FIELDS);
const MARKER_BELOW = /^(?:(?!---)[^\n]*\n){0,20}?[ \t]*---[ \t\r]*\n(?:name|description):/;

/** `folder` is the name that the skill's must equal, if there is one. */
export function checkSkillFrontMatter(
  context: ReadContext,
  document: YamlDocument | undefined,
  folder: string | undefined,
): void {
  const { text } = context.file;
  const { meant } = placeOfSkill(context);
  const start = { start: 0, end: document ? 3 : 0 };
  const root = document?.root?.kind === "map" ? document.root : undefined;
  const oddities = odditiesOfFile(context.file, document !== undefined, start);
  for (const problem of document?.problems ?? []) {
    if (problem.kind === "limit") context.report("unreadable-file", problem, problem.message);
    else oddities.push(oddityOfProblem(context.file, problem));
  }
  if (document && (root || document.problems.length === 0)) {
    const misspelt = checkFieldNames(context, root, meant);
    checkContext(context, scalarAt(root, "context"));
    // A field that is there under a wrong name has its finding.
    const isMissed = ({ quirk }: Oddity): boolean => misspelt.some((field) => quirk === `no-${field}`);
    oddities.push(
      ...odditiesOfFields(text, root, folder, root?.entries[0]?.key ?? start).filter((oddity) => !isMissed(oddity)),
    );
  }
  reportOddities(context, oddities, meant);
}

function checkContext(context: FileContext, value: YamlScalar | undefined): void {
  if (!value || value.text === "fork" || value.templated) return;
  const details = asksForFork(value.text)
    ? didYouMean(value, "fork")
    : ({ severity: "info", help: "remove the field" } as const);
  context.report(
    "ignored-field",
    value,
    "Claude Code ignores any context but fork, and runs the skill in the conversation",
    details,
  );
}

/** One place gets one finding, which is the most serious. */
export function reportOddities(context: FileContext, oddities: readonly Oddity[], meant: readonly Loader[]): void {
  if (oddities.length === 0) return;
  const judged = oddities.map((oddity) => ({ oddity, severity: severityOf(oddity.quirk, meant) }));
  const worst = new Map<string, (typeof judged)[number]>();
  for (const item of judged) {
    const { start, end, quirk } = item.oddity;
    const key = start === 0 || quirk.startsWith("no-") ? quirk : `${start}-${end}`;
    const other = worst.get(key);
    if (!other || !isAtLeast(other.severity, item.severity)) worst.set(key, item);
  }
  for (const { oddity, severity } of worst.values()) {
    const { quirk, help, fix, related } = oddity;
    const ruleId = ruleOf(quirk, severity);
    // A build heeds some of these whatever their level, but a check has no use for a message that it will not show.
    if (context.environment.onlyFindings && !context.isShown(ruleId, severity)) continue;
    const { message } = verdictOn(oddity, meant);
    // A build writes the front matter anew, and its target judges that.
    const stopsBuild = isYamlSlip(quirk) ? !oddity.repairs : isUnreadable(quirk) || quirk.startsWith("repeated");
    context.report(ruleId, oddity, message, { severity, help, fix, related, stopsBuild });
  }
}

function ruleOf(quirk: Quirk, severity: Severity): string {
  if (isYamlSlip(quirk) || quirk.startsWith("repeated")) return "invalid-yaml";
  if (severity !== "info" && quirk === "name-mismatch") return "name-mismatch";
  return severity !== "info" && INVALID_FIELDS.includes(quirk) ? "invalid-field" : "unportable-frontmatter";
}

function odditiesOfFile({ text, bom, encoding }: SourceFile, hasFrontMatter: boolean, start: Span): Oddity[] {
  const oddities: Oddity[] = [];
  if (bom) {
    const isUtf8 = encoding === "utf-8";
    oddities.push({
      ...start,
      quirk: isUtf8 ? "utf-8-bom" : "utf-16",
      fact: `the file ${isUtf8 ? "starts with" : "is UTF-16 with"} a byte order mark (BOM)`,
      help: "save it as UTF-8 without a BOM",
      fix: { title: "Save as UTF-8 without a byte order mark", safe: true, edits: [], savesAsUtf8: true },
    });
  }
  if (hasFrontMatter && !text.startsWith("---")) {
    const blanks = { start: 0, end: text.indexOf("---") };
    const fix = replaceWith(blanks, "", "safe", "Remove the blank lines");
    oddities.push({
      ...blanks,
      quirk: "text-above",
      fact: "a blank line stands above the front matter",
      help: "start the file with ---",
      fix,
    });
  } else if (/^[ \t]+---/.test(text)) {
    const blanks = { start: 0, end: text.indexOf("---") };
    const fix = replaceWith(blanks, "", "safe", "Remove the indent");
    oddities.push({
      ...blanks,
      quirk: "indented-opening",
      fact: "the opening --- is indented",
      help: "start the file with ---",
      fix,
    });
  } else if (!hasFrontMatter && MARKER_BELOW.test(text)) {
    const help = "start the file with ---, and move this below the front matter";
    oddities.push({
      start: 0,
      end: lineEndAt(text, 0),
      quirk: "text-above",
      fact: "something stands before the front matter's ---",
      help,
    });
  } else if (!hasFrontMatter && /^(?:[\w-]+:[^\n]*\n){0,20}description:/.test(text)) {
    oddities.push({
      ...start,
      quirk: "text-above",
      fact: "the front matter has no opening ---",
      help: "start the file with ---",
    });
  } else if (!hasFrontMatter) {
    const help = "start the file with ---, name: and description:, then ---";
    oddities.push({
      ...start,
      quirk: "no-front-matter",
      fact: "there is no front matter with a name and a description",
      help,
    });
  }
  return oddities;
}

function oddityOfProblem(file: SourceFile, problem: YamlProblem): Oddity {
  if (isSlip(problem)) return problem;
  const { start, end, message, first } = problem;
  if (!first) return { start, end, quirk: "malformed", ...explainYamlProblem(file, problem) };
  const isMain = /^(?:name|description|metadata)$/.test(message) && lineStartAt(file.text, start) === start;
  return { start, end, quirk: isMain ? "repeated-main-key" : "repeated-key", ...explainYamlProblem(file, problem) };
}

/** Gives the fields that are misspelt. Authors keep fields of their own here, so a short one is no slip for another. */
function checkFieldNames(context: ReadContext, root: YamlMap | undefined, meant: readonly Loader[]): string[] {
  const misspelt: string[] = [];
  for (const { key } of entriesOf(root)) {
    if (Object.hasOwn(SKILL_FIELDS, key.text)) continue;
    const field = key.text === "tools" ? "allowed-tools" : closeTo(key.text, FIELD_NAMES);
    if (field === undefined || entryOf(root, field)) continue;
    if (field.length < "license".length && field !== key.text.toLowerCase()) continue;
    const details = didYouMean(key, field);
    if (field === "name" || field === "description") {
      const fact = `${key.text} is not a field, and ${field} is missing`;
      const strict = meant.filter(({ ignoresKeyCase }) => !ignoresKeyCase || key.text.toLowerCase() !== field);
      const { severity, message } = verdictOn({ start: key.start, end: key.end, quirk: `no-${field}`, fact }, strict);
      context.report("invalid-field", key, message, {
        ...details,
        severity: severity === "info" ? "warning" : severity,
      });
      misspelt.push(field);
    } else {
      const isRead = meant.length === 0 || meant.some(({ fields }) => fields?.includes(field));
      const message = `${key.text} is not a field of a skill, so it has no effect`;
      context.report("unknown-field", key, message, { ...details, severity: isRead ? undefined : "info" });
    }
  }
  return misspelt;
}
