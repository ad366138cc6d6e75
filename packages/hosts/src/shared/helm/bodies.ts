// Reads the prompts in manifests, and follows a template's actions to the text that they print: in a values file, in a
// file of the chart, or in a named template. What cannot be followed is reported as unread.

import {
  fileNameOf,
  fileResource,
  findingOf,
  folderOf,
  isWithin,
  joinPath,
  locate,
  locationOf,
  quote,
  type Body,
  type BodyUse,
  type Finding,
  type Fragment,
  type Print,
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
  type Span,
  type YamlNode,
  type YamlScalar,
} from "@adl/parser";
import { getOrCompute } from "@adl/util";
import { checkDocument, honourYamlIgnores } from "../documents/documents.ts";
import { checkFolding } from "../documents/folding.ts";
import { chartOf, isHelmIgnored } from "./helmignore.ts";
import { outlineInner, withinOutline } from "./inner-outline.ts";
import { nameOfItem, namePatternOf, type NamePattern } from "./items.ts";
import { ANY_ITEM, sourcesOfActions, type FieldPath, type Sourced, type TextSource } from "./sources.ts";

/** Reads a prompt that is a value in a manifest. Its text is the value, even where YAML has joined its rules. */
export function readManifestBody(
  context: ReadContext,
  value: YamlNode,
  role: BodyUse["role"],
  mayBeAdl = true,
  holder: Span & { readonly name?: string } = value,
): Body {
  const use: BodyUse = { role, format: "manifest" };
  if (value.kind !== "scalar") return context.readBody(new FileSlice(HOLE, value.start), use);
  const isInRange = context.branchAt(holder.start)?.condition.includes("/range") === true;
  const itemName = isInRange && role === "module" ? itemNameOf(context, holder) : undefined;
  const prints =
    context.helm &&
    value.templated &&
    followActions(context, context.helm, value, { role, dot: [], chart: chartOf(context), isInRange, itemName });
  const body =
    mayBeAdl && checkFolding(context, value) ? readAsPlainText(context, value, use) : context.readBody(value, use);
  return prints ? Object.assign(body, { prints }) : body;
}

function itemNameOf(
  context: ReadContext,
  { name = "", start, end }: Span & { readonly name?: string },
): NamePattern | undefined {
  const { helm } = context;
  const actions =
    helm?.actions.filter((action) => action.kind === "print" && action.start < end && action.end > start) ?? [];
  return (
    helm &&
    namePatternOf(
      name,
      actions.map((action) => sourcedIn(context, helm, []).get(action)),
    )
  );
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
export function addLooseText(context: ReadContext, body: Body, printed?: Fragment["printed"]): void {
  const { start, end } = locate(body, { start: 0, end: body.content.text.length });
  const base = fileResource(context, "manifest", { text: fileNameOf(context.file.path), start, end: start });
  context.add("fragment", { ...base, extent: { start, end } }, { body, printed });
}

/** How a printed text is used. */
interface Printing {
  readonly role: BodyUse["role"];
  readonly dot: FieldPath | undefined;
  readonly chart: string;
  /** It is a part of a line, and so holds no statements of its own. */
  readonly isInline?: boolean;
  /** A range around the prompt makes a resource of each item. */
  readonly isInRange?: boolean;
  readonly itemName?: NamePattern | undefined;
}

export const CHECK_RENDERED = "check the rendered chart: adl check -f values.yaml";

/** A file has one outline, and one more for each template inside it that is printed. */
const sourcesByOutline = (): Map<HelmOutline, Map<Action, Sourced>> => new Map();

function sourcedIn(context: ReadContext, helm: HelmOutline, dot: FieldPath | undefined): Map<Action, Sourced> {
  return getOrCompute(context.shared(sourcesByOutline), helm, () => sourcesOfActions(helm.actions, dot));
}

function followActions(context: ReadContext, helm: HelmOutline, content: MappedText, printing: Printing): Print[] {
  const sourced = sourcedIn(context, helm, printing.dot);
  const { actions } = helm;
  const prints: Print[] = [];
  const { asked } = context.excerpts;
  const follow = (index: number, isInline: boolean, hole = -1): void => {
    const action = actions[index];
    if (action?.kind !== "print") return;
    const [branch, sources = [], before] = [context.branchAt(action.start), sourced.get(action)?.sources, asked.length];
    // The whole prompt is this action, and it is always printed.
    const isAll = content.text.trim().length <= 1 && !branch;
    for (const source of sources)
      askFor(context, action, source, { ...printing, isInline: printing.isInline === true || isInline }, isAll);
    const isOfItem =
      printing.isInRange && sources.some((source) => source.kind === "field" && source.path.includes(ANY_ITEM));
    const ids = asked.slice(before).map(({ id }) => id);
    // No agent loads the text of every item.
    if (ids.length > 0 && !(isOfItem && printing.role === "module"))
      prints.push({ start: hole, end: hole + 1, action, branch, ids, printsEach: !isOfItem && ids.length === 1 });
  };
  const firstFrom = (offset: number): number => countLeading(actions, ({ end }) => end <= offset);
  if (content.text === "") follow(firstFrom(content.fileStart(0)), false);
  const printed = new Set<number>();
  for (const { 0: line, index: lineStart } of content.text.matchAll(/^.+/gm)) {
    const isInline = line.replaceAll(HOLE, "").trim() !== "";
    for (let at = line.indexOf(HOLE); at >= 0; at = line.indexOf(HOLE, at + 1)) {
      const { start, end } = toFileSpan(content, { start: lineStart + at, end: lineStart + at + 1 });
      for (let index = firstFrom(start); (actions[index]?.start ?? Infinity) < end; index++) {
        if (!printed.has(index)) follow(index, isInline, lineStart + (isInline ? at : line.indexOf(HOLE)));
        printed.add(index);
      }
    }
  }
  // In a named template, an action on a line of its own leaves no hole.
  if (content === helm.yaml) for (const index of actions.keys()) if (!printed.has(index)) follow(index, false);
  return prints;
}

type ReadExcerpt = (holder: ReadContext, id: string, part: Span) => boolean;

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
  const ask = (target: string, detail: unknown, read: ReadExcerpt, ifMissing?: Finding): void => {
    const id =
      target +
      JSON.stringify([source.kind === "field" ? chart : "", source, detail, role, isInline, printing.itemName]);
    const isFile = source.kind === "file";
    context.excerpts.asked.push({ target, isFile, id, read: (holder, part) => read(holder, id, part), ifMissing });
  };
  const report = (finding: Finding | undefined): unknown => finding && context.findings.push(finding);

  if (source.kind === "unknown") report(unread("only Helm can tell where this comes from"));
  else if (source.kind === "template") {
    const read: ReadExcerpt = (holder, id, part) =>
      readPrinted(
        holder,
        id,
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
      ask(path, isTemplate, (holder, id) =>
        readPrinted(holder, id, new FileSlice(holder.file.text), printing, isTemplate),
      );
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
      (keys: FieldPath): ReadExcerpt =>
      (holder, id) => {
        const texts = textsAt(holder.shared(readValues), keys);
        for (const text of texts.filter((each) => each.text !== "")) {
          const { itemName } = printing;
          const isModule =
            itemName && !isInline && keys.includes(ANY_ITEM) && holder.file.path === `${chart}/values.yaml`;
          const name = isModule ? nameOfItem(holder.shared(readValues), keys, text, itemName) : undefined;
          readPrinted(holder, id, text, { ...printing, itemName: undefined }, isTemplate, name);
        }
        return texts.some(({ text }) => text !== "");
      };
    const ifMissing =
      isAll && !path.includes(ANY_ITEM) ? unread(`no values file gives ${path.join(".")} a text`) : undefined;
    ask(valuesTarget(chart), isTemplate, readAt(path), ifMissing);
    // A chart's values hold those of its subcharts, under their names.
    if (fileNameOf(folderOf(chart)) === "charts")
      ask(valuesTarget(folderOf(folderOf(chart))), isTemplate, readAt([fileNameOf(chart), ...path]));
  }
}

function readPrinted(
  context: ReadContext,
  id: string,
  source: MappedText,
  printing: Printing,
  isTemplate: boolean,
  module?: string,
): true {
  const { unreadable } = context.file;
  const use: BodyUse = { role: printing.role === "prompt" ? "prompt" : "fragment", format: "manifest" };
  const before = context.findings.length;
  const read = (content: MappedText, prints?: readonly Print[]): void => {
    const { isInline } = printing;
    if (isInline) readAsPlainText(context, content, use);
    // A part of a line counts only in budgets.
    if (isInline && !context.environment.config.budgets) return;
    const body = context.readBody(isInline ? new FileSlice("", content.fileStart(0)) : content, use);
    addLooseText(context, Object.assign(body, { prints }), { id, text: content.text });
    if (module !== undefined)
      Object.assign(context.resources.at(-1) ?? {}, { kind: "module", name: module, isOutline: true });
  };
  if (unreadable !== undefined) context.report("unreadable-file", { start: 0, end: 0 }, unreadable);
  else if (!isTemplate || !source.text.includes("{{")) read(source);
  else {
    const outline = outlineInner(context.file.text, source);
    withinOutline(context, outline, () => read(outline.yaml, followActions(context, outline, outline.yaml, printing)));
  }
  // A name or a number that a prompt quotes does not make its file ours.
  if (!printing.isInline || context.findings.length > before) context.checked = "yes";
  return true;
}

export const templateTarget = (name: string): string => `template ${name}`;
export const valuesTarget = (chart: string): string => `values ${chart}`;

/** A values file offers itself whole. */
function readValues(context: ReadContext): YamlNode | undefined {
  const document = parseYamlDocument(context.file.text);
  if (document.root) honourYamlIgnores(context, document, [document], false);
  else if (document.problems.length > 0) {
    context.checked = "yes";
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
