import { addUnknown, fileNameOf, hasIgnoreComment, type FileKind, type ReadContext } from "@adl/model";
import { HOLE, outlineHelm, parseYamlStream, type YamlDocument } from "@adl/parser";
import { withBlanks } from "../documents/blanks.ts";
import { honourYamlIgnores } from "../documents/documents.ts";
import { valuesTarget } from "../helm/bodies.ts";
import { chartOf, isHelmIgnored } from "../helm/helmignore.ts";
import type { ApiGroups } from "./api-groups.ts";
import {
  addUnknownsOf,
  chartOfValues,
  printsWholeDocuments,
  readNamedTemplates,
  readResourcesInValues,
} from "./chart-parts.ts";
import { askForConfigMaps, provideConfigMaps } from "./config-map.ts";
import { mayPatchPrompt, readPatchFile } from "./kustomization.ts";
import { readDocument } from "./resources.ts";

/** YAML and JSON files, Helm's templates among them. */
export function manifestFiles(apis: ApiGroups): FileKind {
  return {
    matches: (path) => /\.(?:ya?ml|json)$/i.test(path),
    read: (context) => readManifests(context, apis),
    checkedIfUnreadable: ({ origin, text }) => (origin === "stdin" || apis.isKnown(text) ? "yes" : "no"),
    defines: "anything",
  };
}

function readManifests(context: ReadContext, apis: ApiGroups): void {
  const { file, environment } = context;
  if (file.origin === "stdin") context.checked = "yes";
  const contents = apis.contentsOf(file.text);
  if ((contents === "known" || mayPatchPrompt(file.text)) && environment.overlays.isPatch(file.path)) {
    readPatchFile(context);
    return;
  }
  const isTemplate = isHelmTemplate(context);
  if (isTemplate && isHelmIgnored(environment, chartOf(context), file.path)) return;

  const valuesChart = isTemplate ? undefined : chartOfValues(context);
  if (valuesChart !== undefined) {
    context.provide(valuesTarget(valuesChart), { start: 0, end: file.text.length });
    readResourcesInValues(context, apis);
    return;
  }
  if (isTemplate && file.text.includes("define")) readNamedTemplates(context, apis, contents);
  if (contents === "other") {
    if (isTemplate && !isPartialTemplate(context) && printsWholeDocuments(file.text))
      addUnknown(context, { start: 0, end: 0 }, undefined, HOLE, true);
    return;
  }
  if (contents === "config-maps" && environment.onlyFindings && file.origin === "file") provideConfigMaps(context);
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
    if (apis.isKnown(file.text)) context.checked = "yes";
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

function keepOnlyNames(context: ReadContext): void {
  context.checked = "no";
  for (const { extent, kind, name } of context.resources.splice(0))
    addUnknown(context, extent, kind === "unknown" ? undefined : kind, name);
}
