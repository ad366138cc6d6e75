import { closeTo, type ManifestApi, type ManifestReader, type ResourceKind } from "@adl/model";
import { HOLE, matchesAt } from "@adl/parser";
import { getOrCompute } from "@adl/util";
import { configMapReader } from "./config-map.ts";

/** One search finds both keys, with their values. What stands before a key is looked at only if its value matters. */
const TYPE_KEY = /(apiVersion|kind)["']?[ \t]*:(\s*)["']?([\w.-]+)(\/?)/g;
const STARTS_ENTRY = /(?<=^[ \t]*(?:- +)?[{"']*)/my;
const IN_UNCOMMENTED_LINE = /(?<=^(?![ \t]*#)[^\n]{0,200})|(?<=")apiVersion":"/my;

/** What a search of a text, with no parse, shows it to hold. `known` is a resource of one of the hosts. */
export type Contents = "known" | "config-maps" | "other";

/** The Kubernetes APIs of all hosts, with cheap tests that pass over other people's YAML and JSON. */
export class ApiGroups {
  readonly configMap: ManifestReader;
  private readonly nearGroups = new Map<string, string | undefined>();
  private readonly groups: readonly string[];

  constructor(private readonly apis: readonly ManifestApi[]) {
    this.groups = apis.map(({ group }) => group);
    this.configMap = configMapReader(apis);
  }

  /** Whether a text is worth parsing. */
  readonly isWanted = (text: string): boolean => this.contentsOf(text) !== "other";

  isKnown(text: string): boolean {
    return this.contentsOf(text) === "known";
  }

  contentsOf(text: string): Contents {
    let hasConfigMap = false;
    TYPE_KEY.lastIndex = 0;
    for (let match; (match = TYPE_KEY.exec(text));) {
      const { 1: key, 2: gap = "", 3: value = "", 4: slash, index } = match;
      const isOnOneLine = !gap.includes("\n");
      if (key === "apiVersion") {
        if (this.groupLike(value) === undefined) continue;
        if (slash && this.groups.includes(value) && matchesAt(IN_UNCOMMENTED_LINE, text, index)) return "known";
        if (isOnOneLine && matchesAt(STARTS_ENTRY, text, index)) return "known";
      } else if (value === "ConfigMap") hasConfigMap = true;
      // A kind and a label of ours, with the apiVersion forgotten.
      else if (isOnOneLine && (index === 0 || text[index - 1] === "\n")) {
        if (this.apis.some(({ readers, group }) => readers.has(value) && text.includes(`${group}/`))) return "known";
      }
    }
    if (!hasConfigMap) return "other";
    return this.showsOurKeys(text) ? "known" : "config-maps";
  }

  showsOurKeys(configMap: string): boolean {
    return this.apis.some(({ configMaps }) => configMaps?.shows(configMap));
  }

  apiOf(apiVersion: string): ManifestApi | undefined {
    return this.apis.find(({ group, version }) => apiVersion === `${group}/${version}`);
  }

  /** The APIs that a document may be meant for, if none takes its `apiVersion`; the likeliest first. `text` is the document's. */
  meantBy(apiVersion: string, kind: string, text: string): ManifestApi[] {
    const [written = "", version] = apiVersion.split("/");
    const hasNoGroup = /^(?:v\d\w*)?$/.test(apiVersion) || apiVersion === HOLE;
    const group = hasNoGroup ? this.groups.find((name) => text.includes(`${name}/`)) : this.groupLike(written);
    const apis = this.apis.filter((api) => api.group === group && (!hasNoGroup || api.readers.has(kind)));
    return apis.sort((a, b) => Number(b.version === version) - Number(a.version === version));
  }

  /** One of our groups, or the one that it is a slip of, or whose host it names: `kagent.io`, `agents.kagent.dev`. */
  private groupLike(written: string): string | undefined {
    return getOrCompute(this.nearGroups, written, () => {
      const labels = written.toLowerCase().split(".");
      return closeTo(written, this.groups) ?? this.groups.find((group) => labels.includes(hostNameIn(group)));
    });
  }

  readerFor(apiVersion: string, kind: string): ManifestReader | undefined {
    return apiVersion === "v1" && kind === "ConfigMap" ? this.configMap : this.apiOf(apiVersion)?.readers.get(kind);
  }

  /** The kinds of ours that a text which cannot be parsed may define. */
  kindsNamedIn(text: string): (ResourceKind | undefined)[] {
    const kinds = [...text.matchAll(/\bkind["']?[ \t]*:[ \t]*["']?(\w*)/g)].map(([, kind = ""]) => kind);
    if (kinds.length === 0 || kinds.includes("")) return [undefined];
    const api = this.apis.findLast(({ group }) => text.includes(`${group}/`)) ?? this.apis[0];
    return [
      ...new Set(kinds.flatMap((kind) => (kind === "ConfigMap" ? this.configMap : api?.readers.get(kind))?.kind ?? [])),
    ];
  }
}

export function hostNameIn(group: string): string {
  return group.split(".").at(-2) ?? group;
}
