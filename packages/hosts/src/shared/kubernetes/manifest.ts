import {
  anything,
  CREW_LABEL,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  labelValue,
  object,
  text,
  unchecked,
  type Located,
  type Manifest,
  type ObjectSchema,
  type ReadContext,
  type ResourceBase,
  type Schema,
  type TextSchema,
} from "@adl/model";
import { HOLE, isOpen, nodeAt, scalarAt, type YamlDocument, type YamlMap } from "@adl/parser";
import { located } from "../documents/documents.ts";

export const API_VERSION = /^[a-z\d.-]+\/v\d+(?:(?:alpha|beta)\d+)?$/;

export function manifestSchema(
  spec: ObjectSchema,
  name: TextSchema = text({ max: 253, pattern: DNS_SUBDOMAIN }),
): Schema {
  const metadata = object({
    name,
    namespace: text({ max: 63, pattern: { ...DNS_LABEL, test: new RegExp(`^$|${DNS_LABEL.test.source}`) } }),
    labels: object({}, { others: labelValue }),
    annotations: object({}, { others: text() }),
    ...unchecked("generateName", "finalizers", "ownerReferences"),
  });
  return object(
    { apiVersion: text(), kind: text(), metadata, spec, status: anything },
    { required: spec.required ? ["metadata", "spec"] : ["metadata"] },
  );
}

export function manifestOf(context: ReadContext, root: YamlMap, document: YamlDocument): Manifest {
  const { file } = context;
  const metadata = nodeAt(root, "metadata");
  const spec = nodeAt(root, "spec");
  const nameNode = scalarAt(metadata, "name");
  const name = nameNode ? located(nameNode) : { text: HOLE, start: root.start, end: root.start };
  const overlay = context.environment.overlays.of(file.path);
  const namespace = scalarAt(metadata, "namespace");
  const { start, end } = root === document.root ? document : root;
  const base: ResourceBase = {
    file,
    start: name.start,
    end: name.end,
    name: name.text,
    format: "manifest",
    typeName: scalarAt(root, "kind")?.text,
    extent: { start, end },
    namespace: overlay?.namespace ?? (namespace?.text ? located(namespace).text : undefined),
    crew:
      overlay?.crew === undefined ? crewLabelOf(root, name, overlay?.mayBeLabelled) : { ...name, text: overlay.crew },
    branch: context.branchAt(name.start),
    isOutline: context.helm !== undefined || overlay !== undefined,
    document: context.kept(root),
  };
  return { root, spec: spec?.kind === "map" ? spec : undefined, base };
}

function crewLabelOf(root: YamlMap, name: Located, mayBeLabelled = false): Located | undefined {
  const metadata = nodeAt(root, "metadata");
  const labels = nodeAt(metadata, "labels");
  const label = scalarAt(labels, CREW_LABEL);
  if (label) return label.text === "" && !label.templated ? undefined : located(label);
  return mayBeLabelled || isOpen(labels ?? metadata ?? root) ? { ...name, text: HOLE } : undefined;
}
