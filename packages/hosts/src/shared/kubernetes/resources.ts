// Gives each resource of a parsed document to the host that has its API group.

import { addUnknown, closeTo, didYouMean, listOf, quote, type ReadContext } from "@adl/model";
import {
  entryOf,
  hasHole,
  HOLE,
  isOpen,
  itemsOf,
  nodeAt,
  scalarAt,
  type YamlDocument,
  type YamlMap,
} from "@adl/parser";
import { anchorOf } from "../documents/constraints.ts";
import { checkDocument } from "../documents/documents.ts";
import { hostNameIn, type ApiGroups } from "./api-groups.ts";
import { API_VERSION, manifestOf } from "./manifest.ts";

export function readDocument(context: ReadContext, apis: ApiGroups, document: YamlDocument): void {
  const { root } = document;
  if (!root) {
    if (apis.isKnown(document.text)) {
      context.checked = "yes";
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

/** Gives whether the document was meant for one of our hosts, with an `apiVersion` that is a slip, or newer than adl. */
function reportNearMiss(context: ReadContext, apis: ApiGroups, root: YamlMap, document: YamlDocument): boolean {
  const written = scalarAt(root, "apiVersion");
  const kind = scalarAt(root, "kind")?.text ?? "";
  const candidates = apis.meantBy(written?.text ?? "", kind, document.text);
  const [api] = candidates;
  if (!api || (!written && !entryOf(root, "metadata"))) return false;
  const known = candidates.map(({ group, version }) => `${group}/${version}`);
  const [meant = ""] = known;
  const [group = "", version = ""] = written?.text.split("/") ?? [];
  const isOpenVersion = written ? written.templated : root.open;
  // Helm decides the version, and there is only one that it can be.
  if (isOpenVersion && (known.length === 1 || version === api.version))
    return readResource(context, apis, root, document, meant);
  context.checked = "yes";
  const labels = group.split(".");
  const isOfHost = group === api.group || (labels.length > 2 && labels.includes(hostNameIn(api.group)));
  const mayBeNewer = isOfHost && API_VERSION.test(written?.text ?? "") && !api.mistakenVersions?.includes(version);
  const at = written ?? anchorOf(root);
  if (isOpenVersion || mayBeNewer) {
    const fault = isOpenVersion
      ? "another tool decides the API"
      : `adl does not know the API ${quote(written?.text ?? "")}`;
    context.report("unread-text", at, `${fault}, so this is not checked`, { help: `it reads ${listOf(known)}` });
  } else {
    const fault = written ? `${api.title} has no API ${quote(written.text)}` : "the apiVersion is missing";
    const details = written ? didYouMean(written, meant) : { help: `write apiVersion: ${meant}` };
    context.report("invalid-field", at, `${fault}, so the cluster refuses this document`, details);
  }
  addUnknown(
    context,
    root,
    api.readers.get(kind)?.kind ?? (kind ? "other" : undefined),
    scalarAt(root, "metadata", "name")?.text,
  );
  return true;
}

/** Gives whether the resource is one of ours. */
export function readResource(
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
  context.checked = "yes";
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
