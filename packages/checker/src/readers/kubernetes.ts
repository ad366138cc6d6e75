import { HOLE, isOpen, nodeAt, scalarAt, type YamlDocument, type YamlMap } from "@adl/parser";
import type { FileContext } from "../file/context.ts";
import { CREW_LABEL, type ResourceBase, type ResourceKind } from "../model/resources.ts";
import type { Located } from "../model/source.ts";
import {
  anything,
  object,
  text,
  unchecked,
  type ObjectSchema,
  type Schema,
  type TextSchema,
} from "../schema/schema.ts";
import { located } from "./documents.ts";

export const DNS_LABEL: NonNullable<TextSchema["pattern"]> = {
  test: /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?$/,
  expects: "lower-case letters, digits and hyphens, with a letter or digit at each end",
};

export const DNS_SUBDOMAIN: NonNullable<TextSchema["pattern"]> = {
  test: /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/,
  expects: "lower-case letters, digits, hyphens and dots, with a letter or digit at each end",
};

export const labelValue = text({
  max: 63,
  pattern: {
    test: /^(?:[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?)?$/,
    expects: "letters, digits, hyphens, underscores and dots, with a letter or digit at each end",
  },
});

const apiVersion = text({
  pattern: {
    test: /^[\w.]+\/v\d+(?:(?:alpha|beta)\d+)?$/,
    expects: "a group and a version, such as kubemoot.ai/v1alpha1",
  },
});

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
    { apiVersion, kind: text(), metadata, spec, status: anything },
    { required: spec.required ? ["metadata", "spec"] : ["metadata"] },
  );
}

/** One resource of a manifest file. */
export interface Manifest {
  readonly root: YamlMap;
  readonly spec: YamlMap | undefined;
  readonly base: ResourceBase;
}

/** How one `kind` is read. */
export interface ManifestReader {
  readonly kind: ResourceKind;
  readonly schema: Schema | undefined;
  readonly read: (context: FileContext, manifest: Manifest) => void;
}

export function manifestOf(context: FileContext, root: YamlMap, document: YamlDocument): Manifest {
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
    extent: { start, end },
    namespace: overlay?.namespace ?? (namespace?.text ? located(namespace).text : undefined),
    crew:
      overlay?.crew === undefined ? crewLabelOf(root, name, overlay?.mayBeLabelled) : { ...name, text: overlay.crew },
    branch: context.branchAt(name.start),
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
