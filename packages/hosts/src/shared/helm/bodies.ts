// Reads the prompts in manifests, and follows a template's actions to the text that they print: in a values file, in a
// file of the chart, or in a named template. What cannot be followed is reported as unread.

import {
  fileNameOf,
  fileResource,
  findingOf,
  folderOf,
  getOrCompute,
  isWithin,
  joinPath,
  locate,
  locationOf,
  quote,
  type Body,
  type BodyUse,
  type Excerpt,
  type Finding,
  type ReadContext,
} from "@adl/model";
import {
  countLeading,
  entriesOf,
  FileSlice,
  HOLE,
  itemsOf,
  nodeAt,
  parseYamlDocument,
  scalarsOf,
  sliceOf,
  toFileSpan,
  type Action,
  type HelmOutline,
  type MappedText,
  type YamlNode,
  type YamlScalar,
} from "@adl/parser";
import { checkDocument, honourYamlIgnores } from "../documents/documents.ts";
import { checkFolding } from "../documents/folding.ts";
import { chartOf, isHelmIgnored } from "./helmignore.ts";
import { outlineInner, withinOutline } from "./inner-outline.ts";
import { ANY_ITEM, sourcesOfActions, type FieldPath, type Sourced, type TextSource } from "./sources.ts";

/** Reads a prompt that is a value in a manifest. Its text is the value, even where YAML has joined its rules. */
export function readManifestBody(context: ReadContext, value: YamlNode, role: BodyUse["role"], mayBeAdl = true): Body {
  const use: BodyUse = { role, format: "manifest" };
  if (value.kind !== "scalar") return context.readBody(new FileSlice(HOLE, value.start), use);
  if (context.helm && value.templated)
    followActions(context, context.helm, value, { role, dot: [], chart: chartOf(context) });
  return mayBeAdl && checkFolding(context, value) ? readAsPlainText(context, value, use) : context.readBody(value, use);
}

const RULES_OF_ANY_TEXT = new Set(["secret-in-prompt", "hidden-characters"]);

/** For a text that is not whole statements, in which the rules of ADL would only raise false alarms. */
function readAsPlainText(context: ReadContext, content: MappedText, use: BodyUse): Body {
  const { findings } = context;
  const before = findings.length;
  const body = context.readBody(content, use);
  for (const finding of findings.splice(before)) if (RULES_OF_ANY_TEXT.has(finding.ruleId)) findings.push(finding);
  return body;
}

/** Lets the rules that need the project see a text that is not a resource of its own. */
export function addLooseText(context: ReadContext, body: Body): void {
  const { start, end } = locate(body, { start: 0, end: body.content.text.length });
  const base = fileResource(context, "manifest", { text: fileNameOf(context.file.path), start, end: start });
  context.add("fragment", { ...base, extent: { start, end } }, { body });
}

/** How a printed text is used. */
interface Printing {
  readonly role: BodyUse["role"];
  readonly dot: FieldPath | undefined;
  readonly chart: string;
  /** It is a part of a line, and so holds no statements of its own. */
  readonly isInline?: boolean;
}

export const CHECK_RENDERED = "check the rendered chart: helm template . | adl check -";

/** A file has one outline, and one more for each template inside it that is printed. */
const sourcesByOutline = (): Map<HelmOutline, Map<Action, Sourced>> => new Map();

function followActions(context: ReadContext, helm: HelmOutline, content: MappedText, printing: Printing): void {
  const sourced = getOrCompute(context.shared(sourcesByOutline), helm, () =>
    sourcesOfActions(helm.actions, printing.dot),
  );
  const { actions } = helm;
  const follow = (index: number, isInline: boolean): void => {
    const action = actions[index];
    // The whole prompt is this action, and it is always printed.
    const isAll = content.text.trim().length <= 1 && !context.branchAt(action?.start ?? 0);
    for (const source of (action?.kind === "print" ? sourced.get(action)?.sources : undefined) ?? [])
      askFor(
        context,
        action as Action,
        source,
        { ...printing, isInline: printing.isInline === true || isInline },
        isAll,
      );
  };
  const firstFrom = (offset: number): number => countLeading(actions, ({ end }) => end <= offset);
  if (content.text === "") follow(firstFrom(content.fileStart(0)), false);
  const printed = new Set<number>();
  for (const { 0: line, index: lineStart } of content.text.matchAll(/^.+/gm)) {
    const isInline = line.replaceAll(HOLE, "").trim() !== "";
    for (let at = line.indexOf(HOLE); at >= 0; at = line.indexOf(HOLE, at + 1)) {
      const { start, end } = toFileSpan(content, { start: lineStart + at, end: lineStart + at + 1 });
      for (let index = firstFrom(start); (actions[index]?.start ?? Infinity) < end; index++) {
        if (printed.size < printed.add(index).size) follow(index, isInline);
      }
    }
  }
  // In a named template, an action on a line of its own leaves no hole.
  if (content === helm.yaml) for (const index of actions.keys()) if (!printed.has(index)) follow(index, false);
}

function askFor(context: ReadContext, action: Action, source: TextSource, printing: Printing, isAll: boolean): void {
  const { chart, role, isInline } = printing;
  const unread = (why: string): Finding | undefined =>
    isInline
      ? undefined
      : findingOf(
          "unread-text",
          locationOf(context.file, action),
          `${why}, so the text that this prints is not checked`,
          { help: CHECK_RENDERED },
        );
  const ask = (target: string, detail: unknown, read: Excerpt<ReadContext>["read"], unmet?: Finding): void => {
    const id = JSON.stringify([source.kind === "field" ? chart : "", source, detail, role, isInline]);
    context.excerpts.asked.push({ target, isFile: source.kind === "file", id: `${target}${id}`, read, unmet });
  };
  const report = (finding: Finding | undefined): unknown => finding && context.findings.push(finding);

  if (source.kind === "unknown") report(unread("only Helm can tell where this comes from"));
  else if (source.kind === "template") {
    const read: Excerpt<ReadContext>["read"] = (holder, part) =>
      readPrinted(
        holder,
        new FileSlice(sliceOf(holder.file.text, part), part.start),
        { ...printing, dot: source.dot },
        true,
      );
    ask(templateTarget(source.name), chart, read, unread(`the chart defines no template ${quote(source.name)}`));
  } else if (source.kind === "file") {
    const path = joinPath(chart, source.name);
    const isShipped = isWithin(chart, path) && context.exists(path) && !isHelmIgnored(context.environment, chart, path);
    const isInside =
      isShipped &&
      isWithin(context.environment.files.realPath(context.environment.root) ?? chart, context.realPath(path) ?? path);
    const isTemplate = /\btpl\b/.test(action.code);
    if (isInside)
      ask(path, isTemplate, (holder) => readPrinted(holder, new FileSlice(holder.file.text), printing, isTemplate));
    else
      report(
        unread(
          isShipped
            ? `${quote(source.name)} leads outside the project`
            : `the chart has no file ${quote(source.name)}, or .helmignore lists it`,
        ),
      );
  } else if (source.path[0] === "Values") {
    const path = source.path.slice(1);
    const isTemplate = /\btpl\b/.test(action.code);
    const readAt =
      (keys: FieldPath): Excerpt<ReadContext>["read"] =>
      (holder) => {
        const texts = textsAt(holder.shared(readValues), keys);
        for (const text of texts) if (text.text !== "") readPrinted(holder, text, printing, isTemplate);
        return texts.some(({ text }) => text !== "");
      };
    const unmet =
      isAll && !path.includes(ANY_ITEM) ? unread(`no values file gives ${path.join(".")} a text`) : undefined;
    ask(valuesTarget(chart), isTemplate, readAt(path), unmet);
    // A chart's values hold those of its subcharts, under their names.
    if (fileNameOf(folderOf(chart)) === "charts")
      ask(valuesTarget(folderOf(folderOf(chart))), isTemplate, readAt([fileNameOf(chart), ...path]));
  }
}

function readPrinted(context: ReadContext, source: MappedText, printing: Printing, isTemplate: boolean): true {
  const { unreadable } = context.file;
  const use: BodyUse = { role: printing.role === "prompt" ? "prompt" : "fragment", format: "manifest" };
  const before = context.findings.length;
  const read = (content: MappedText): void => {
    if (printing.isInline) readAsPlainText(context, content, use);
    else addLooseText(context, context.readBody(content, use));
  };
  if (unreadable !== undefined) context.report("unreadable-file", { start: 0, end: 0 }, unreadable);
  else if (!isTemplate || !source.text.includes("{{")) read(source);
  else {
    const outline = outlineInner(context.file.text, source);
    withinOutline(context, outline, () => {
      followActions(context, outline, outline.yaml, printing);
      read(outline.yaml);
    });
  }
  // A name or a number that a prompt quotes does not make its file ours.
  if (!printing.isInline || context.findings.length > before) context.ours = "yes";
  return true;
}

export const templateTarget = (name: string): string => `template ${name}`;
export const valuesTarget = (chart: string): string => `values ${chart}`;

/** A values file offers itself whole. */
function readValues(context: ReadContext): YamlNode | undefined {
  const document = parseYamlDocument(context.file.text);
  if (document.root) honourYamlIgnores(context, document, [document], false);
  else if (document.problems.length > 0) {
    context.ours = "yes";
    checkDocument(context, document, undefined);
  }
  return document.root;
}

/** The texts at a path, and those in a list there. */
function textsAt(root: YamlNode | undefined, path: FieldPath): YamlScalar[] {
  let nodes = root ? [root] : [];
  for (const key of path) {
    nodes = nodes.flatMap((node) =>
      key === ANY_ITEM ? [...itemsOf(node), ...entriesOf(node).map(({ value }) => value)] : (nodeAt(node, key) ?? []),
    );
  }
  return nodes.flatMap((node) => (node.kind === "scalar" && node.type !== "null" ? [node] : scalarsOf(node)));
}
