import type { ManifestApi, ManifestReader, ResourceKind } from "@adl/model";
import { configMapReader } from "./config-map.ts";

const CONFIG_MAP = /\bkind["']?[ \t]*:[ \t]*["']?ConfigMap\b/;

/** The Kubernetes APIs of all hosts, with cheap tests that pass over other people's YAML and JSON. */
export class ApiGroups {
  readonly configMap: ManifestReader;
  private readonly apiVersion: RegExp;

  constructor(private readonly apis: readonly ManifestApi[]) {
    const groups = `(?:${apis.map(({ group }) => group.replaceAll(".", "\\.")).join("|")})/`;
    this.apiVersion = new RegExp(
      String.raw`^(?![ \t]*#)[^\n]{0,200}?apiVersion["']?[ \t]*:\s*["']?${groups}|"apiVersion":"${groups}`,
      "m",
    );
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
    return this.apis.some(({ group }) => text.includes(`${group}/`)) && this.apiVersion.test(text);
  }
}
