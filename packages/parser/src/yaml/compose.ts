import {
  COLLECTION_STYLE,
  EVENT_ID,
  type Event,
  type MappingEvent,
  type ScalarEvent,
  type SequenceEvent,
} from "js-yaml";
import { LIMITS } from "../limits.ts";
import { branchesMeet } from "../template/branches.ts";
import type { HelmOutline } from "../template/helm.ts";
import type { MappedText } from "../text/mapped.ts";
import type { Span } from "../text/span.ts";
import { entriesOf, itemsOf, type YamlEntry, type YamlList, type YamlMap, type YamlNode } from "./nodes.ts";
import { YamlScalar } from "./scalar.ts";

export interface YamlProblem extends Span {
  /** `unread` is a part of a template that has no shape as YAML until Helm has rendered it. */
  readonly kind: "syntax" | "duplicate-key" | "limit" | "unread";
  readonly message: string;
  /** The earlier of two equal keys. */
  readonly first?: Span;
}

const SMALL_MAP = 12;

/** Builds nodes from js-yaml's events. An alias shares its anchor's node, so nothing is expanded. */
export class Composer {
  readonly problems: YamlProblem[] = [];
  private index = 0;
  private anchors: Map<string, { node: YamlNode; size: number }> | undefined;
  /** Nodes so far, counting each alias as a copy, and how many of those came from aliases. */
  private size = 0;
  private aliased = 0;
  /** The file offset after the last node, which is where an empty value stands. */
  private position: number;

  constructor(
    private readonly source: MappedText,
    private readonly events: readonly Event[],
    private readonly helm: HelmOutline | undefined,
  ) {
    this.position = source.fileStart(0);
  }

  compose(): YamlNode | undefined {
    this.index = 1;
    const root = this.node();
    return this.aliased > LIMITS.aliasedNodes ? undefined : root;
  }

  /** The next node, or nothing at the end of a collection. */
  private node(): YamlNode | undefined {
    const event = this.events[this.index++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return undefined;
    if (event.type === EVENT_ID.ALIAS) return this.alias(event.anchorStart, event.anchorEnd);
    const before = this.size++;
    const node =
      event.type === EVENT_ID.SCALAR
        ? this.scalar(event)
        : event.type === EVENT_ID.MAPPING
          ? this.map(event)
          : this.list(event);
    if (event.anchorStart >= 0) {
      const name = this.source.text.slice(event.anchorStart, event.anchorEnd);
      (this.anchors ??= new Map()).set(name, { node, size: this.size - before });
    }
    return node;
  }

  private alias(nameStart: number, nameEnd: number): YamlNode {
    const name = this.source.text.slice(nameStart, nameEnd);
    const span = { start: this.source.fileStart(nameStart - 1), end: this.source.fileEnd(nameEnd) };
    const anchor = this.anchors?.get(name);
    this.position = span.end;
    if (!anchor) {
      this.problems.push({ ...span, kind: "syntax", message: `no anchor &${name} comes before this alias` });
      return { ...span, kind: "map", entries: [], open: true, flow: true };
    }
    const wasWithinLimit = this.aliased <= LIMITS.aliasedNodes;
    this.size += anchor.size;
    this.aliased += anchor.size;
    if (wasWithinLimit && this.aliased > LIMITS.aliasedNodes) {
      this.problems.push({
        ...span,
        kind: "limit",
        message: `aliases expand to more than ${LIMITS.aliasedNodes} nodes`,
      });
    }
    return anchor.node;
  }

  private scalar(event: ScalarEvent): YamlScalar {
    const start = event.valueStart < 0 ? this.position : this.source.fileStart(event.valueStart);
    const end = event.valueEnd > event.valueStart ? this.source.fileEnd(event.valueEnd) : start;
    // A scalar with no action in it is read from the file, so that keeping its text does not keep the whole outline.
    const file = this.helm?.file;
    const isVerbatim =
      file !== undefined &&
      end > start &&
      end - start === event.valueEnd - event.valueStart &&
      !file.text.slice(start, end).includes("{{");
    if (isVerbatim) {
      event.valueStart = start;
      event.valueEnd = end;
    }
    const scalar = new YamlScalar(isVerbatim ? file : this.source, event, start, end);
    if (!isVerbatim && this.helm?.branches.changesWithin(start, end)) scalar.templated = true;
    this.position = end;
    return scalar;
  }

  private list(event: SequenceEvent): YamlList {
    const start = this.source.fileStart(event.start);
    const items: YamlNode[] = [];
    this.position = start;
    for (let item = this.node(); item; item = this.node()) items.push(item);
    return { kind: "list", start, end: this.position, open: false, flow: event.style === COLLECTION_STYLE.FLOW, items };
  }

  private map(event: MappingEvent): YamlMap {
    const start = this.source.fileStart(event.start);
    const entries: YamlEntry[] = [];
    let merged: YamlNode | undefined;
    let open = false;
    this.position = start;
    for (let key = this.node(); key; key = this.node()) {
      const value = this.node();
      if (!value || key.kind !== "scalar") continue;
      if (key.templated) open = true;
      if (key.text === "<<" && key.style === "plain") merged = value;
      else entries.push({ key, value });
    }
    this.findDuplicates(entries);
    if (merged && this.aliased <= LIMITS.aliasedNodes) merge(entries, merged);
    return { kind: "map", start, end: this.position, open, flow: event.style === COLLECTION_STYLE.FLOW, entries };
  }

  private findDuplicates(entries: readonly YamlEntry[]): void {
    const seen = entries.length > SMALL_MAP ? new Map<string, YamlEntry>() : undefined;
    for (const entry of entries) {
      const { key } = entry;
      const first = seen ? (seen.get(key.text) ?? entry) : firstWithKey(entries, key.text);
      seen?.set(key.text, first ?? entry);
      if (!first || first === entry || key.templated) continue;
      if (!branchesMeet(this.helm?.branches.at(first.key.start), this.helm?.branches.at(key.start))) continue;
      this.problems.push({
        start: key.start,
        end: key.end,
        kind: "duplicate-key",
        message: key.text,
        first: first.key,
      });
    }
  }
}

function firstWithKey(entries: readonly YamlEntry[], key: string): YamlEntry | undefined {
  for (const entry of entries) if (entry.key.text === key) return entry;
  return undefined;
}

function merge(entries: YamlEntry[], merged: YamlNode): void {
  const keys = new Set(entries.map(({ key }) => key.text));
  for (const entry of [merged, ...itemsOf(merged)].flatMap(entriesOf)) {
    if (!keys.has(entry.key.text)) entries.push(entry);
    keys.add(entry.key.text);
  }
  entries.sort((a, b) => a.key.start - b.key.start);
}
