import {
  addUnknown,
  closeTo,
  didYouMean,
  fileNameOf,
  folderOf,
  hasIgnoreComment,
  joinPath,
  quote,
  type FileKind,
  type ReadContext,
} from "@adl/model";
import {
  entryOf,
  FileSlice,
  hasHole,
  HOLE,
  isOpen,
  itemsOf,
  nodeAt,
  nodesUnder,
  outlineHelm,
  parseYamlDocument,
  parseYamlStream,
  scalarAt,
  sliceOf,
  stringLiteral,
  type YamlDocument,
  type YamlMap,
} from "@adl/parser";
import { withBlanks } from "../documents/blanks.ts";
import { anchorOf } from "../documents/constraints.ts";
import { checkDocument, honourYamlIgnores } from "../documents/documents.ts";
import { addLooseText, CHECK_RENDERED, templateTarget, valuesTarget } from "../helm/bodies.ts";
import { chartOf, isHelmIgnored } from "../helm/helmignore.ts";
import { namedTemplatesOf, outlineInner, withinOutline } from "../helm/inner-outline.ts";
import type { ApiGroups, Contents } from "./api-groups.ts";
import { askForConfigMaps, offerConfigMaps } from "./config-map.ts";
import { mayPatchPrompt, readPatchFile } from "./kustomization.ts";
import { manifestOf } from "./manifest.ts";

/** YAML and JSON files, Helm's templates among them. */
export function manifestFiles(apis: ApiGroups): FileKind {
  return {
    matches: (path) => /\.(?:ya?ml|json)$/i.test(path),
    read: (context) => readManifests(context, apis),
    ownership: ({ origin, text }) => (origin === "stdin" || apis.isOurs(text) ? "yes" : "no"),
    defines: "anything",
  };
}

function readManifests(context: ReadContext, apis: ApiGroups): void {
  const { file, environment } = context;
  if (file.origin === "stdin") context.ours = "yes";
  const contents = apis.contentsOf(file.text);
  if ((contents === "ours" || mayPatchPrompt(file.text)) && environment.overlays.isPatch(file.path)) {
    readPatchFile(context);
    return;
  }
  const isTemplate = isHelmTemplate(context);
  if (isTemplate && isHelmIgnored(environment, chartOf(context), file.path)) return;

  const valuesChart = isTemplate ? undefined : chartOfValues(context);
  if (valuesChart !== undefined) {
    context.offer(valuesTarget(valuesChart), { start: 0, end: file.text.length });
    readResourcesInValues(context, apis);
    return;
  }
  if (isTemplate && file.text.includes("define")) readNamedTemplates(context, apis, contents);
  if (contents === "other") {
    if (isTemplate && !isPartialTemplate(context) && printsWholeDocuments(file.text))
      addUnknown(context, { start: 0, end: 0 }, undefined, HOLE, true);
    return;
  }
  if (contents === "config-maps" && environment.reportsFrom && file.origin === "file") offerConfigMaps(context);
  else readDocuments(context, apis);
  askForConfigMaps(context, (holder) => readDocuments(holder, apis));
}

function isHelmTemplate({ file, environment, projectPath }: ReadContext): boolean {
  const isFromFile = file.origin !== "stdin" && file.origin !== "rendered";
  return isFromFile && projectPath.includes("/templates/") && !environment.overlays.of(file.path);
}

/** Helm prints nothing of such a file but what its named templates hold. */
function isPartialTemplate(context: ReadContext): boolean {
  return fileNameOf(context.file.path).startsWith("_") && isHelmTemplate(context);
}

function readDocuments(context: ReadContext, apis: ApiGroups): void {
  const { file, environment } = context;
  if (environment.overlays.isPatch(file.path)) return;
  const helm = isHelmTemplate(context) && file.text.includes("{{") ? outlineHelm(file.text) : undefined;
  context.helm = helm;
  if (helm?.problem) {
    if (apis.isOurs(file.text)) context.ours = "yes";
    context.report("invalid-template", helm.problem, `${helm.problem.message}, so Helm cannot render the chart`);
    for (const kind of apis.kindsNamedIn(file.text)) addUnknown(context, { start: 0, end: file.text.length }, kind);
    return;
  }
  for (const definition of helm?.definitions ?? []) addUnknownsOf(context, apis, definition);

  const hasIgnores = hasIgnoreComment(file.text);
  const documents: YamlDocument[] = [];
  for (const written of isPartialTemplate(context)
    ? []
    : parseYamlStream(file.text, helm, apis.isWanted, context.yamlEvents)) {
    const document = withBlanks(context, written);
    readDocument(context, apis, document);
    if (hasIgnores) documents.push(document);
  }
  if (hasIgnores) honourYamlIgnores(context, { start: 0, end: file.text.length }, documents, true);
  if (file.origin === "generated") keepOnlyNames(context);
}

/** The chart that a file holds values for, by its name or by the configuration. */
function chartOfValues({ file, environment }: ReadContext): string | undefined {
  const { root, config, configFolder = root, files } = environment;
  if (file.origin !== "file") return undefined;
  const isNamed = /^(?:values(?:[-._].*)?|.*[-._]values)\.ya?ml$/.test(fileNameOf(file.path));
  if (isNamed && files.exists(`${folderOf(file.path)}/Chart.yaml`)) return folderOf(file.path);
  return [config.helm?.values ?? []].flat().some((path) => joinPath(configFolder, path) === file.path)
    ? root
    : undefined;
}

/** Such as those under `extraObjects`, which a template prints whole, often through `tpl`. */
function readResourcesInValues(context: ReadContext, apis: ApiGroups): void {
  if (!apis.isOurs(context.file.text)) return;
  const document = parseYamlDocument(context.file.text);
  const nodes = [...nodesUnder(document.root)];
  for (const node of nodes) if (node.kind === "scalar" && node.text.includes("{{")) node.templated = true;
  const roots = nodes.filter((node): node is YamlMap =>
    ["apiVersion", "kind", "spec"].every((key) => entryOf(node, key)),
  );
  readParts(context, apis, roots, document);
}

const TEMPLATE_NAME = /\bdefine\s+("(?:[^"\\]|\\.)*"|`[^`]*`)/g;

function readNamedTemplates(context: ReadContext, apis: ApiGroups, contents: Contents): void {
  const { text } = context.file;
  const targets = Array.from(text.matchAll(TEMPLATE_NAME), ([, name = ""]) =>
    templateTarget(stringLiteral(name) ?? ""),
  );
  // Only our manifests and the prompts that include them make a chart's helpers worth reading.
  if (contents !== "ours" && !targets.some((target) => context.isAskedFor(target))) {
    context.excerpts.offered.push(...targets);
    return;
  }
  for (const named of namedTemplatesOf(outlineHelm(text))) {
    const inner = new FileSlice(sliceOf(text, named), named.start);
    if (!apis.isOurs(inner.text) || !/^apiVersion:/m.test(inner.text.trimStart())) {
      context.offer(templateTarget(named.name), named);
      continue;
    }
    const outline = outlineInner(text, inner);
    withinOutline(context, outline, () => {
      for (const document of parseYamlStream(text, outline, apis.isWanted)) {
        if (document.root?.kind === "map") readParts(context, apis, [document.root], document);
        else {
          context.ours = "yes";
          context.report(
            "unread-text",
            document.problems[0] ?? document,
            "this has no shape as YAML until Helm has rendered it, so it is not checked",
            { help: CHECK_RENDERED },
          );
        }
      }
    });
  }
}

/** Checks resources that some template may print and add to. Only Helm knows whether they are deployed. */
function readParts(context: ReadContext, apis: ApiGroups, roots: readonly YamlMap[], document: YamlDocument): void {
  const before = context.resources.length;
  for (const root of roots) {
    for (const node of [root, nodeAt(root, "metadata"), nodeAt(root, "metadata", "labels")])
      if (node?.kind === "map") node.open = true;
    readResource(context, apis, root, { ...document, problems: [] });
  }
  for (const resource of context.resources.splice(before)) {
    if (resource.kind !== "unknown")
      addUnknown(
        context,
        resource.extent,
        resource.kind,
        context.helm ? HOLE : resource.name.replace(/\{\{.*\}\}/, HOLE),
        true,
      );
    if ("body" in resource && resource.body) addLooseText(context, resource.body);
  }
}

/** A template that is nothing but actions, such as one that prints `.Values.extraObjects`. */
function printsWholeDocuments(text: string): boolean {
  if (!text.includes("{{") || /^\w+:/m.test(text)) return false;
  const { yaml, splices } = outlineHelm(text);
  return splices.length > 0 && !/^[ \t]*[^\s#-]/m.test(yaml.text);
}

function addUnknownsOf(context: ReadContext, apis: ApiGroups, span: { start: number; end: number }): void {
  const text = sliceOf(context.file.text, span);
  if (apis.isWanted(text)) for (const kind of apis.kindsNamedIn(text)) addUnknown(context, span, kind);
}

function keepOnlyNames(context: ReadContext): void {
  context.ours = "no";
  for (const { extent, kind, name } of context.resources.splice(0))
    addUnknown(context, extent, kind === "unknown" ? undefined : kind, name);
}

function readDocument(context: ReadContext, apis: ApiGroups, document: YamlDocument): void {
  const { root } = document;
  if (!root) {
    if (apis.isOurs(document.text)) {
      context.ours = "yes";
      checkDocument(context, document, undefined);
    }
    for (const kind of apis.kindsNamedIn(document.text)) addUnknown(context, document, kind);
    return;
  }
  const isList = scalarAt(root, "kind")?.text.endsWith("List") === true && entryOf(root, "items") !== undefined;
  if (!isList && root.kind === "map") {
    const [only, ...others] = context.helm ? alternativesOf(root) : [root];
    readResource(context, apis, only ?? root, document);
    for (const other of others) readResource(context, apis, other, { ...document, problems: [] });
    return;
  }
  const items = itemsOf(isList ? nodeAt(root, "items") : root).filter((item) => item.kind === "map");
  const found = items.map((item) => readResource(context, apis, item, { ...document, problems: [] }));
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

/** Gives whether the document was meant to be one of ours, with an `apiVersion` that no cluster has. */
function reportNearMiss(context: ReadContext, apis: ApiGroups, root: YamlMap, document: YamlDocument): boolean {
  const written = scalarAt(root, "apiVersion");
  const kind = scalarAt(root, "kind")?.text ?? "";
  const api = apis.meantBy(written?.text ?? "", kind, document.text);
  if (!api || (!written && !entryOf(root, "metadata"))) return false;
  const meant = `${api.group}/${api.version ?? ""}`;
  if (written?.templated || (!written && root.open)) {
    // Helm decides the version, which is taken to be right.
    return readResource(context, apis, root, document, meant);
  }
  context.ours = "yes";
  const fault = written ? `${api.title} has no API ${quote(written.text)}` : "the apiVersion is missing";
  const details = written ? didYouMean(written, meant) : { help: `write apiVersion: ${meant}` };
  context.report("invalid-field", written ?? anchorOf(root), `${fault}, so the cluster refuses this document`, details);
  addUnknown(context, root, api.readers.get(kind)?.kind, scalarAt(root, "metadata", "name")?.text);
  return true;
}

/** Gives whether the resource is one of ours. */
function readResource(
  context: ReadContext,
  apis: ApiGroups,
  root: YamlMap,
  document: YamlDocument,
  apiVersion = scalarAt(root, "apiVersion")?.text ?? "",
): boolean {
  const kind = scalarAt(root, "kind");
  const reader = apis.readerFor(apiVersion, kind?.text ?? "");
  const api = apis.apiOf(apiVersion);
  if (!reader && !api) return reportNearMiss(context, apis, root, document);
  const manifest = manifestOf(context, root, document);
  if (reader === apis.configMap && !apis.showsOurKeys(document.text)) {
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
    context.report("invalid-field", entryOf(root, "metadata")?.key ?? root, "metadata lacks the required field name");
  }
  // A reference may use the name that kustomize gives the resource.
  const isRenamed = context.environment.overlays.of(context.file.path)?.isRenamed;
  if (isRenamed && (reader?.kind === "module" || reader?.kind === "crew"))
    addUnknown(context, document, reader.kind, HOLE + manifest.base.name + HOLE);
  if (reader) reader.read(context, manifest);
  else if (!kind || hasHole(kind.text)) {
    if (!kind && !root.open)
      context.report("invalid-field", root.entries[0]?.key ?? root, "the document lacks the required field kind");
    addUnknown(context, document, undefined, manifest.base.name);
  } else {
    const meant = closeTo(kind.text, [...(api?.readers.keys() ?? [])]);
    if (meant === undefined) context.add("other", manifest.base, {});
    else {
      context.report(
        "invalid-field",
        kind,
        `${api?.title ?? ""} has no kind ${quote(kind.text)}, so the cluster refuses this document`,
        didYouMean(kind, meant),
      );
      addUnknown(context, document, api?.readers.get(meant)?.kind, manifest.base.name);
    }
  }
  return true;
}
