// Resources that a chart keeps outside its manifests: in its values, and in named templates.

import { addUnknown, fileNameOf, folderOf, joinPath, type ReadContext } from "@adl/model";
import {
  entryOf,
  FileSlice,
  HOLE,
  nodeAt,
  nodesUnder,
  outlineHelm,
  parseYamlDocument,
  parseYamlStream,
  sliceOf,
  stringLiteral,
  type YamlDocument,
  type YamlMap,
} from "@adl/parser";
import { addLooseText, CHECK_RENDERED, templateTarget } from "../helm/bodies.ts";
import { namedTemplatesOf, outlineInner, withinOutline } from "../helm/inner-outline.ts";
import type { ApiGroups, Contents } from "./api-groups.ts";
import { readResource } from "./resources.ts";

/** The chart that a file holds values for, by its name or by the configuration. */
export function chartOfValues({ file, environment }: ReadContext): string | undefined {
  const { root, config, configFolder = root, files } = environment;
  if (file.origin !== "file") return undefined;
  const isNamed = /^(?:values(?:[-._].*)?|.*[-._]values)\.ya?ml$/.test(fileNameOf(file.path));
  if (isNamed && files.exists(`${folderOf(file.path)}/Chart.yaml`)) return folderOf(file.path);
  return [config.helm?.values ?? []].flat().some((path) => joinPath(configFolder, path) === file.path)
    ? root
    : undefined;
}

/** Such as those under `extraObjects`, which a template prints whole, often through `tpl`. */
export function readResourcesInValues(context: ReadContext, apis: ApiGroups): void {
  if (!apis.isKnown(context.file.text)) return;
  const document = parseYamlDocument(context.file.text);
  const nodes = [...nodesUnder(document.root)];
  for (const node of nodes) if (node.kind === "scalar" && node.text.includes("{{")) node.templated = true;
  const roots = nodes.filter((node): node is YamlMap =>
    ["apiVersion", "kind", "spec"].every((key) => entryOf(node, key)),
  );
  readParts(context, apis, roots, document);
}

const TEMPLATE_NAME = /\bdefine\s+("(?:[^"\\]|\\.)*"|`[^`]*`)/g;

export function readNamedTemplates(context: ReadContext, apis: ApiGroups, contents: Contents): void {
  const { text } = context.file;
  const targets = Array.from(text.matchAll(TEMPLATE_NAME), ([, name = ""]) =>
    templateTarget(stringLiteral(name) ?? ""),
  );
  // Only our manifests and the prompts that include them make a chart's helpers worth reading.
  if (contents !== "known" && !targets.some((target) => context.isAskedFor(target))) {
    context.excerpts.provided.push(...targets);
    return;
  }
  for (const named of namedTemplatesOf(outlineHelm(text))) {
    const inner = new FileSlice(sliceOf(text, named), named.start);
    if (!apis.isKnown(inner.text) || !/^apiVersion:/m.test(inner.text.trimStart())) {
      context.provide(templateTarget(named.name), named);
      continue;
    }
    const outline = outlineInner(text, inner);
    withinOutline(context, outline, () => {
      for (const document of parseYamlStream(text, outline, apis.isWanted)) {
        if (document.root?.kind === "map") readParts(context, apis, [document.root], document);
        else {
          context.checked = "yes";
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
export function printsWholeDocuments(text: string): boolean {
  if (!text.includes("{{") || /^\w+:/m.test(text)) return false;
  const { yaml, splices } = outlineHelm(text);
  return splices.length > 0 && !/^[ \t]*[^\s#-]/m.test(yaml.text);
}

export function addUnknownsOf(context: ReadContext, apis: ApiGroups, span: { start: number; end: number }): void {
  const text = sliceOf(context.file.text, span);
  if (apis.isWanted(text)) for (const kind of apis.kindsNamedIn(text)) addUnknown(context, span, kind);
}
