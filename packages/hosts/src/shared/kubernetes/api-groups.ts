import { closeTo, type ManifestApi, type ManifestReader, type ResourceKind } from "@adl/model";
import { HOLE } from "@adl/parser";
import { configMapReader } from "./config-map.ts";

const CONFIG_MAP = /\bkind["']?[ \t]*:[ \t]*["']?ConfigMap\b/;
/** It looks for the word and then at what stands before it, since a large manifest has many more lines than these. */
const API_VERSION = /apiVersion(?<=^[ \t]*(?:- +)?[{"']*apiVersion)["']?[ \t]*:[ \t]*["']?([\w.-]+)/gm;
const TOP_KIND = /^kind:[ \t]*["']?(\w+)/gm;

/** The Kubernetes APIs of all hosts, with cheap tests that pass over other people's YAML and JSON. */
export class ApiGroups {
  readonly configMap: ManifestReader;
  private readonly apiVersion: RegExp;
  private readonly groups: readonly string[];

  constructor(private readonly apis: readonly ManifestApi[]) {
    const groups = `(?:${apis.map(({ group }) => group.replaceAll(".", "\\.")).join("|")})/`;
    this.apiVersion = new RegExp(
      String.raw`^(?![ \t]*#)[^\n]{0,200}?apiVersion["']?[ \t]*:\s*["']?${groups}|"apiVersion":"${groups}`,
      "m",
    );
    this.groups = apis.map(({ group }) => group);
    this.configMap = configMapReader(apis);
  }

  /** Whether a text is worth parsing. */
  readonly isWanted = (text: string): boolean => this.hasOurApi(text) || CONFIG_MAP.test(text);

  isOurs(text: string): boolean {
    return this.hasOurApi(text) || (CONFIG_MAP.test(text) && this.showsOurKeys(text));
  }

  showsOurKeys(configMap: string): boolean {
    return this.apis.some(({ configMaps }) => configMaps?.shows(configMap));
  }

  apiOf(apiVersion: string): ManifestApi | undefined {
    return this.apis.find(({ group, version }) =>
      version === undefined ? apiVersion.startsWith(`${group}/`) : apiVersion === `${group}/${version}`,
    );
  }

  /** The API that a document was meant for, if none takes its `apiVersion`. `text` is the document's. */
  meantBy(apiVersion: string, kind: string, text: string): ManifestApi | undefined {
    const [written = "", version] = apiVersion.split("/");
    const hasNoGroup = /^(?:v\d\w*)?$/.test(apiVersion) || apiVersion === HOLE;
    const group = hasNoGroup ? this.groups.find((name) => text.includes(`${name}/`)) : this.groupLike(written);
    const apis = this.apis.filter((api) => api.group === group && (!hasNoGroup || api.readers.has(kind)));
    return apis.find((api) => api.version === version) ?? apis[0];
  }

  /** One of our groups, or a slip away from one, or with another ending. */
  private groupLike(written: string): string | undefined {
    const [name, , more] = written.toLowerCase().split(".");
    const hasName = (group: string): boolean => more === undefined && group.startsWith(`${name ?? ""}.`);
    return closeTo(written, this.groups) ?? this.groups.find(hasName);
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

  private hasOurApi(text: string): boolean {
    const named = this.apis.filter(({ group }) => text.includes(`${group}/`));
    if (named.length > 0) {
      if (this.apiVersion.test(text)) return true;
      // A kind and a label of ours, with the apiVersion forgotten.
      for (const [, kind = ""] of text.matchAll(TOP_KIND))
        if (named.some(({ readers }) => readers.has(kind))) return true;
    }
    if (!text.includes("apiVersion")) return false;
    for (const [, group = ""] of text.matchAll(API_VERSION)) if (this.groupLike(group) !== undefined) return true;
    return false;
  }
}
