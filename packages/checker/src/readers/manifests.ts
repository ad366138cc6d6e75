import {
  entryOf,
  hasHole,
  HOLE,
  isOpen,
  itemsOf,
  nodeAt,
  outlineHelm,
  parseYamlStream,
  scalarAt,
  sliceOf,
  type YamlDocument,
  type YamlMap,
} from "@adl/parser";
import type { FileContext } from "../file/context.ts";
import { hasIgnoreComment } from "../file/ignores.ts";
import { closeTo, didYouMean, quote } from "../messages.ts";
import type { ResourceKind } from "../model/resources.ts";
import { invalidField } from "../rules/invalid-field.ts";
import { invalidTemplate } from "../rules/invalid-template.ts";
import { CONFIG_MAP_READER, showsScenarioKeys } from "./config-map.ts";
import { addUnknown, checkDocument, honourYamlIgnores } from "./documents.ts";
import { isUnder } from "./file-kind.ts";
import { KAGENT_READER } from "./kagent.ts";
import { KUBEMOOT_READERS } from "./kubemoot.ts";
import { manifestOf, type ManifestReader } from "./kubernetes.ts";

const OUR_API =
  /^(?![ \t]*#)[^\n]{0,200}?apiVersion["']?[ \t]*:\s*["']?(?:kubemoot\.ai|kagent\.dev)\/|"apiVersion":"(?:kubemoot\.ai|kagent\.dev)\//m;
const KUBEMOOT_GROUP = "kubemoot.ai/";
const KAGENT_API = "kagent.dev/v1alpha2";
const CONFIG_MAP = /\bkind["']?[ \t]*:[ \t]*["']?ConfigMap\b/;

function hasOurApi(text: string): boolean {
  return (text.includes("kubemoot.ai/") || text.includes("kagent.dev/")) && OUR_API.test(text);
}

/** A cheap test that passes over other people's YAML and JSON. */
export function isOurManifest(text: string): boolean {
  return hasOurApi(text) || (CONFIG_MAP.test(text) && showsScenarioKeys(text));
}

function isWanted(text: string): boolean {
  return hasOurApi(text) || CONFIG_MAP.test(text);
}

/** The kinds of ours that a text which cannot be parsed may define. */
export function kindsNamedIn(text: string): (ResourceKind | undefined)[] {
  const kinds = [...text.matchAll(/\bkind["']?[ \t]*:[ \t]*["']?(\w*)/g)].map(([, kind = ""]) => kind);
  if (kinds.length === 0 || kinds.includes("")) return [undefined];
  const api = text.includes("kagent.dev/") ? KAGENT_API : KUBEMOOT_GROUP;
  return [...new Set(kinds.flatMap((kind) => readerFor(kind === "ConfigMap" ? "v1" : api, kind)?.kind ?? []))];
}

function readerFor(apiVersion: string, kind: string): ManifestReader | undefined {
  if (apiVersion.startsWith(KUBEMOOT_GROUP)) return KUBEMOOT_READERS.get(kind);
  if (apiVersion === KAGENT_API) return kind === "Agent" || kind === "SandboxAgent" ? KAGENT_READER : undefined;
  return apiVersion === "v1" && kind === "ConfigMap" ? CONFIG_MAP_READER : undefined;
}

export function readManifests(context: FileContext): void {
  const { file, environment } = context;
  if (file.origin === "stdin") context.ours = "yes";
  const isTemplate =
    file.origin !== "stdin" && file.origin !== "rendered" && isUnder("templates", file.path, environment.root);
  if (!isWanted(file.text)) {
    if (isTemplate && printsWholeDocuments(file.text)) addUnknown(context, { start: 0, end: 0 }, undefined, HOLE, true);
    return;
  }
  if (environment.overlays.isPatch(file.path)) return;
  const helm = isTemplate && file.text.includes("{{") ? outlineHelm(file.text) : undefined;
  context.helm = helm;
  if (helm?.problem) {
    if (isOurManifest(file.text)) context.ours = "yes";
    context.report(invalidTemplate, helm.problem, `${helm.problem.message}, so Helm cannot render the chart`);
    for (const kind of kindsNamedIn(file.text)) addUnknown(context, { start: 0, end: file.text.length }, kind);
    return;
  }
  for (const definition of helm?.definitions ?? []) addUnknownsOf(context, definition);

  const hasIgnores = hasIgnoreComment(file.text);
  const documents: YamlDocument[] = [];
  for (const document of parseYamlStream(file.text, helm, isWanted)) {
    readDocument(context, document);
    if (hasIgnores) documents.push(document);
  }
  if (hasIgnores) honourYamlIgnores(context, { start: 0, end: file.text.length }, documents, true);
  if (file.origin === "generated") keepOnlyNames(context);
}

/** A template that is nothing but actions, such as one that prints `.Values.extraObjects`. */
function printsWholeDocuments(text: string): boolean {
  if (/^\w+:/m.test(text)) return false;
  const { yaml, splices } = outlineHelm(text);
  return splices.length > 0 && !/^[ \t]*[^\s#-]/m.test(yaml.text);
}

export function addUnknownsOf(context: FileContext, span: { start: number; end: number }): void {
  const text = sliceOf(context.file.text, span);
  if (isWanted(text)) for (const kind of kindsNamedIn(text)) addUnknown(context, span, kind);
}

function keepOnlyNames(context: FileContext): void {
  context.ours = "no";
  for (const { extent, kind, name } of context.resources.splice(0))
    addUnknown(context, extent, kind === "unknown" ? undefined : kind, name);
}

function readDocument(context: FileContext, document: YamlDocument): void {
  const { root } = document;
  if (!root) {
    if (isOurManifest(document.text)) {
      context.ours = "yes";
      checkDocument(context, document, undefined);
    }
    for (const kind of kindsNamedIn(document.text)) addUnknown(context, document, kind);
    return;
  }
  const isList = scalarAt(root, "kind")?.text.endsWith("List") === true && entryOf(root, "items") !== undefined;
  if (!isList && root.kind === "map") {
    const [only, ...others] = context.helm ? alternativesOf(root) : [root];
    readResource(context, only ?? root, document);
    for (const other of others) readResource(context, other, { ...document, problems: [] });
    return;
  }
  const items = itemsOf(isList ? nodeAt(root, "items") : root).filter((item) => item.kind === "map");
  const found = items.map((item) => readResource(context, item, { ...document, problems: [] }));
  if (found.includes(true) && document.problems.length > 0)
    checkDocument(context, { ...document, root: undefined }, undefined);
}

/** The arms of an `if` may each hold a whole resource with no `---` between them, and then parse as one mapping. */
function alternativesOf(root: YamlMap): YamlMap[] {
  const firstKey = root.entries[0]?.key.text;
  const starts = [0];
  let hasMetadata = false;
  root.entries.forEach(({ key }, at) => {
    if (hasMetadata && key.text === firstKey && firstKey !== "metadata") starts.push(at);
    hasMetadata = key.text === "metadata" || (hasMetadata && starts.at(-1) !== at);
  });
  if (starts.length === 1) return [root];
  return starts.map((start, number) => {
    const entries = root.entries.slice(start, starts[number + 1]);
    return { ...root, entries, start: entries[0]?.key.start ?? root.start, end: entries.at(-1)?.value.end ?? root.end };
  });
}

/** Gives whether the resource is one of ours. */
function readResource(context: FileContext, root: YamlMap, document: YamlDocument): boolean {
  const apiVersion = scalarAt(root, "apiVersion")?.text ?? "";
  const kind = scalarAt(root, "kind");
  const reader = readerFor(apiVersion, kind?.text ?? "");
  if (!reader && !apiVersion.startsWith(KUBEMOOT_GROUP)) return false;
  const manifest = manifestOf(context, root, document);
  if (reader === CONFIG_MAP_READER && !showsScenarioKeys(document.text)) {
    reader.read(context, manifest);
    return false;
  }
  context.ours = "yes";
  checkDocument(context, root === document.root ? document : { ...document, root }, reader?.schema);
  const metadata = nodeAt(root, "metadata");
  if (
    reader?.schema &&
    metadata?.kind === "map" &&
    !isOpen(metadata) &&
    !scalarAt(metadata, "name") &&
    !entryOf(metadata, "generateName")
  ) {
    context.report(invalidField, entryOf(root, "metadata")?.key ?? root, "metadata lacks the required field name");
  }
  // A reference may use the name that kustomize gives the resource.
  const isRenamed = context.environment.overlays.of(context.file.path)?.isRenamed;
  if (isRenamed && (reader?.kind === "module" || reader?.kind === "crew"))
    addUnknown(context, document, reader.kind, HOLE + manifest.base.name + HOLE);
  if (reader) reader.read(context, manifest);
  else if (!kind || hasHole(kind.text)) {
    if (!kind && !root.open)
      context.report(invalidField, root.entries[0]?.key ?? root, "the document lacks the required field kind");
    addUnknown(context, document, undefined, manifest.base.name);
  } else {
    const meant = closeTo(kind.text, [...KUBEMOOT_READERS.keys()]);
    if (meant === undefined) context.add("other", manifest.base, { apiKind: kind.text });
    else {
      context.report(
        invalidField,
        kind,
        `Kubemoot has no kind ${quote(kind.text)}, so the cluster refuses this document`,
        didYouMean(kind, meant),
      );
      addUnknown(context, document, KUBEMOOT_READERS.get(meant)?.kind, manifest.base.name);
    }
  }
  return true;
}
