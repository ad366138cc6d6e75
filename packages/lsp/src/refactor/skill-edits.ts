// The edits of Move to a skill. The skill takes the form of the file that the rules leave: a source or a manifest.

import { extentOfText } from "@adl/checker";
import { agentsLoading, CREW_LABEL, includers, resolveName, type Resource } from "@adl/model";
import {
  entriesOf,
  entryOf,
  lineBreakOf,
  lineEndAt,
  lineStartAt,
  nodeAt,
  scalarAt,
  sliceOf,
  touches,
  trimBlanks,
  type Span,
  type YamlNode,
} from "@adl/parser";
import type { Replacement } from "@adl/workspace";
import { blockMarginOf, marginOf, textMovedTo, withMargin, type Passage } from "./passage.ts";
import { tryOut, type Plan, type Target } from "./refactoring.ts";

export interface NewSkill {
  readonly name: string;
  /** As YAML. */
  readonly description: string;
  /** As it is to be written, which may be a Helm action. */
  readonly crew: string | undefined;
}

/** Whether the passage is all of a module that can then go: nothing includes it, and no other has its name. */
export function emptiesModule({ document: { file, project }, holder, body }: Target, passage: Passage): boolean {
  const { start, end } = extentOfText(body.content);
  const rest = file.text.slice(start, passage.start) + file.text.slice(passage.end, end);
  return (
    holder.kind === "module" &&
    rest.replace(/\{\{-? *end *-?\}\}/g, "").trim() === "" &&
    project.view.lookup(includers, file.path).length === 0 &&
    resolveName(project.view, "module", holder.name, holder).length === 1
  );
}

function replacement({ document: { file } }: Target, { start, end }: Span, text: string): Replacement {
  return { file, start, end, text: text.replaceAll("\n", lineBreakOf(file.text)) };
}

function removal(target: Target, passage: Passage): Replacement {
  return replacement(target, withBlankLine(target.document.file.text, passage, extentOfText(target.body.content)), "");
}

export function moveToSource(target: Target, passage: Passage, { description, crew }: NewSkill, path: string): Plan {
  const {
    document: { file, project },
    holder,
    body,
  } = target;
  const rules = textMovedTo(path, body.summary, passage);
  const needsCrew = crew !== undefined && crew !== JSON.stringify(project.environment.config.crew);
  const head = `---\ndescription: ${description}\n${needsCrew ? `crew: ${crew}\n` : ""}---\n`;
  const whole = replacement(target, holder.extent, `${head}${withMargin(rules, marginOf(rules), "")}\n`);
  const plan = { edits: [removal(target, passage)], created: { path, text: whole.text } };
  tryOut(target, plan);
  return emptiesModule(target, passage)
    ? { edits: [whole, ...referenceRemovals(target)], move: { from: file.path, to: path } }
    : plan;
}

/** Above the resource, the skill is in the same branch of a template and the same file of a kustomization. */
export function moveToManifest(target: Target, passage: Passage, skill: NewSkill): Plan {
  const { holder } = target;
  const { text } = target.document.file;
  const root = rootOf(target, holder);
  const manifest = manifestText(target, skill, sliceOf(text, passage).replaceAll("\r\n", "\n"));
  const start = lineStartAt(text, root?.start ?? holder.extent.start);
  const comments = /(?<=^|\n)(?:#.*\r?\n)+$/.exec(text.slice(holder.extent.start, start))?.[0] ?? "";
  const top = start - comments.length;
  const laterFields = entriesOf(root)
    .flatMap(({ value }) => [value, ...entriesOf(value).map((entry) => entry.value)])
    .filter((node) => node.start > passage.end);
  const lastLineEndOf = (node: Span): number =>
    trimBlanks(text, 0, lineEndAt(text, trimBlanks(text, node.start, node.end)));
  const end = Math.max(passage.end, ...laterFields.map(lastLineEndOf));
  const edits = emptiesModule(target, passage)
    ? [replacement(target, { start, end }, manifest), ...referenceRemovals(target)]
    : [replacement(target, { start: top, end: top }, `${manifest}\n---\n`), removal(target, passage)];
  tryOut(target, { edits });
  return { edits };
}

export function rootOf({ document }: Target, { file, start }: Resource): YamlNode | undefined {
  return document.project.syntaxOf(file.path)?.syntax?.documents.find((each) => touches(each, start))?.root;
}

/** What follows a key on its line, Helm actions included. */
export function writtenValue({ file: { text } }: Resource, map: YamlNode | undefined, key: string): string | undefined {
  const entry = entryOf(map, key);
  if (entry?.value.kind !== "scalar") return undefined;
  if (!entry.value.templated) return JSON.stringify(entry.value.text);
  return text
    .slice(entry.key.end, lineEndAt(text, entry.key.end))
    .replace(/^["']?:/, "")
    .trim();
}

/** The block keeps its indent, which an `nindent` in it may count on. */
function manifestText(target: Target, { name, description, crew = "" }: NewSkill, rules: string): string {
  const { holder, body } = target;
  const root = rootOf(target, holder);
  const indent = blockMarginOf(body.summary);
  const step = indent.length > 2 ? "  " : " ";
  const namespace = writtenValue(holder, nodeAt(root, "metadata"), "namespace");
  const margin = marginOf(rules.split("\n").find((line) => !line.trim().startsWith("{{")) ?? rules);
  return [
    `apiVersion: ${scalarAt(root, "apiVersion")?.text ?? ""}`,
    "kind: Skill",
    "metadata:",
    `  name: ${JSON.stringify(name)}`,
    ...(namespace === undefined ? [] : [`  namespace: ${namespace}`]),
    "  labels:",
    `    ${CREW_LABEL}: ${crew}`,
    "spec:",
    `${step}description: ${description}`,
    `${step}content: |`,
    withMargin(rules, margin, indent),
  ].join("\n");
}

/** The lines with their line end, and with one of two blank lines that would meet or be left at an end of the text. */
function withBlankLine(text: string, { start, end }: Span, extent: Span): Span {
  const after = end + (/^\r?\n/.exec(text.slice(end, end + 2))?.[0].length ?? 0);
  const above = /(?<=\n)\r?\n$/.exec(text.slice(Math.max(0, start - 3), start))?.[0] ?? "";
  const below = /^\r?\n/.exec(text.slice(after, after + 2))?.[0] ?? "";
  if (below !== "" && (above !== "" || start <= extent.start)) return { start, end: after + below.length };
  return { start: after >= extent.end ? start - above.length : start, end: after };
}

/** Takes a module out of each list that names it. */
function referenceRemovals({ document: { project }, holder }: Target): Replacement[] {
  const agents = holder.kind === "module" ? agentsLoading(project.view, holder) : [];
  return [...new Set(agents)].flatMap(({ file, promptRefs }) =>
    promptRefs
      .filter(({ text }) => text === holder.name)
      .map(({ start, end }) => {
        const lineStart = lineStartAt(file.text, start);
        const [before, after] = [
          file.text.slice(lineStart, start),
          file.text.slice(end, lineEndAt(file.text, end) + 2),
        ];
        if (/^\s*- +["']?$/.test(before))
          return { file, start: lineStart, end: end + (/^.*\r?\n?/.exec(after)?.[0].length ?? 0), text: "" };
        const comma = /^["']? *, */.exec(after)?.[0];
        const lead = (comma ? /["']?$/ : /(?:, *)?["']?$/).exec(before)?.[0] ?? "";
        return {
          file,
          start: start - lead.length,
          end: end + (comma ?? /^["']?/.exec(after)?.[0] ?? "").length,
          text: "",
        };
      }),
  );
}
