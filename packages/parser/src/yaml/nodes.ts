import { countLeading, type Span } from "../text/span.ts";
import type { YamlScalar } from "./scalar.ts";

/** Spans of YAML nodes are offsets in the file, also in a Helm template. */
export type YamlNode = YamlScalar | YamlList | YamlMap;

interface Collection extends Span {
  end: number;
  /** A Helm action may add more. */
  open: boolean;
  readonly flow: boolean;
}

export interface YamlList extends Collection {
  readonly kind: "list";
  readonly items: YamlNode[];
}

export interface YamlEntry {
  readonly key: YamlScalar;
  value: YamlNode;
}

export interface YamlMap extends Collection {
  readonly kind: "map";
  /** A key may stand twice, in different branches of a template. */
  readonly entries: YamlEntry[];
}

export function entryOf(node: YamlNode | undefined, key: string): YamlEntry | undefined {
  if (node?.kind !== "map") return undefined;
  for (const entry of node.entries) if (entry.key.text === key) return entry;
  return undefined;
}

export function nodeAt(node: YamlNode | undefined, ...path: string[]): YamlNode | undefined {
  for (const key of path) node = entryOf(node, key)?.value;
  return node;
}

/** The scalar at a path, unless it is null. */
export function scalarAt(node: YamlNode | undefined, ...path: string[]): YamlScalar | undefined {
  const found = nodeAt(node, ...path);
  return found?.kind === "scalar" && found.type !== "null" ? found : undefined;
}

/** The value of a key in every branch that sets it. */
export function valuesOf(node: YamlNode | undefined, key: string): YamlNode[] {
  return entriesOf(node)
    .filter((entry) => entry.key.text === key)
    .map(({ value }) => value);
}

export function entriesOf(node: YamlNode | undefined): readonly YamlEntry[] {
  return node?.kind === "map" ? node.entries : [];
}

export function itemsOf(node: YamlNode | undefined): readonly YamlNode[] {
  return node?.kind === "list" ? node.items : [];
}

export function scalarsOf(node: YamlNode | undefined): YamlScalar[] {
  return itemsOf(node).filter((item): item is YamlScalar => item.kind === "scalar" && item.type !== "null");
}

/** The last entry or item that starts before an offset. An item stands as both `key` and `value`. */
export function childBefore(
  node: YamlNode | undefined,
  offset: number,
): { key: YamlNode; value: YamlNode } | undefined {
  if (node?.kind === "map") return node.entries[countLeading(node.entries, ({ key }) => key.start < offset) - 1];
  const items = itemsOf(node);
  const item = items[countLeading(items, ({ start }) => start < offset) - 1];
  return item && { key: item, value: item };
}

/** Whether a Helm action may give the node other content than it shows. */
export function isOpen(node: YamlNode | undefined): boolean {
  return node !== undefined && (node.kind === "scalar" ? node.templated : node.open);
}

/** The node as plain data, as Kubernetes reads it. */
export function toData(node: YamlNode): unknown {
  if (node.kind === "scalar") return node.value;
  if (node.kind === "list") return node.items.map(toData);
  return Object.fromEntries(node.entries.map(({ key, value }) => [key.text, toData(value)]));
}

/** A node and all the keys, values and items under it. One that an alias repeats comes once. */
export function nodesUnder(root: YamlNode | undefined): Set<YamlNode> {
  const nodes = new Set(root ? [root] : []);
  for (const node of nodes) {
    for (const { key, value } of entriesOf(node)) nodes.add(key).add(value);
    for (const item of itemsOf(node)) nodes.add(item);
  }
  return nodes;
}
