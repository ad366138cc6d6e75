// Which files each of a project's kustomizations is made from. What it makes of them is for kustomize to say.

import { LISTING_KEYS } from "@adl/hosts";
import { folderOf, joinPath } from "@adl/model";
import {
  nodeAt,
  nodesUnder,
  parseYamlDocument,
  parseYamlStream,
  scalarAt,
  scalarsOf,
  type YamlNode,
} from "@adl/parser";
import { getOrCompute } from "@adl/util";
import { childOf } from "../files/paths.ts";
import { readSourceFile } from "../files/read.ts";
import type { LoadedProject } from "./loaded-project.ts";

/** With all those that it lists, at any depth. */
export interface Kustomization {
  readonly path: string;
  /** Its own, and those of its bases and components. */
  readonly folders: ReadonlySet<string>;
  /** The files that it lists as resources. */
  readonly resources: ReadonlySet<string>;
  /** Every file that it names, such as patches and what generators read, and the kustomization files themselves. */
  readonly inputs: ReadonlySet<string>;
  /** It lists something that is not on the disk, and may hold anything. */
  readonly hasRemote: boolean;
}

const FILE_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
/** The files under these keys name further files. */
const PLUGIN_KEYS = ["generators", "transformers", "validators"];

export function kustomizationsOf({ fileSystem, discovery }: LoadedProject): Kustomization[] {
  const isFile = (path: string): boolean => fileSystem.stat(path)?.type === "file";
  const fileIn = (folder: string): string | undefined => FILE_NAMES.map((name) => childOf(folder, name)).find(isFile);
  const textOf = (path: string): string => readSourceFile(fileSystem, path).text;
  const parsed = new Map<string, Record<"listed" | "named", string[]>>();
  const parse = (path: string): Record<"listed" | "named", string[]> => {
    const { root } = parseYamlDocument(textOf(path));
    const pathOf = (written: string): string => joinPath(folderOf(path), written);
    const under = (keys: readonly string[]): string[] =>
      keys.flatMap((key) => scalarsOf(nodeAt(root, key))).map(({ text }) => pathOf(text));
    // Any value may be a path, or `key=path`. That holds for fields which kustomize has yet to get, too.
    const namedIn = (node: YamlNode | undefined): string[] =>
      [...nodesUnder(node)].flatMap((each) => (each.kind === "scalar" ? pathOf(each.text.replace(/^.*=/, "")) : []));
    const plugins = under(PLUGIN_KEYS);
    const settings = plugins.filter(isFile).flatMap((file) => [...parseYamlStream(textOf(file), undefined)]);
    // One that seems to list nothing may be broken. It must still be run, or its manifests would be built without it.
    const guessed = (): string[] =>
      (textOf(path).match(/[\w./-]*[a-z][\w./-]*/gi) ?? [])
        .map(pathOf)
        .filter((each) => (/\.(?:ya?ml|json)$/.test(each) ? isFile(each) : fileIn(each)));
    const listed = under(LISTING_KEYS);
    return {
      listed: [
        ...(listed.length > 0 || scalarAt(root, "kind")?.text === "Component" ? listed : guessed()),
        ...plugins.filter(fileIn),
      ],
      named: [root, ...settings.map((document) => document.root)].flatMap(namedIn).filter(isFile),
    };
  };
  return [...discovery.kustomizations].sort().map((path) => {
    const [files, resources, inputs] = [new Set([path]), new Set<string>(), new Set<string>()];
    let hasRemote = false;
    for (const file of files) {
      const { listed, named } = getOrCompute(parsed, file, () => parse(file));
      for (const input of [file, ...named, ...listed.filter(isFile)]) inputs.add(input);
      for (const entry of listed) {
        const inner = fileIn(entry);
        if (inner !== undefined) files.add(inner);
        else if (isFile(entry)) resources.add(entry);
        else hasRemote = true;
      }
    }
    return { path, folders: new Set([...files].map(folderOf)), resources, inputs, hasRemote };
  });
}

/** Those that none of the others lists. */
export function outermostAmong(kustomizations: readonly Kustomization[]): Kustomization[] {
  const lists = (outer: Kustomization, { path }: Kustomization): boolean => outer.folders.has(folderOf(path));
  // Of a loop, all stay, for kustomize to refuse.
  return kustomizations.filter((own) => !kustomizations.some((other) => lists(other, own) && !lists(own, other)));
}
