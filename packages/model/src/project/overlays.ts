import {
  entriesOf,
  HOLE,
  itemsOf,
  nodeAt,
  parseYamlDocument,
  scalarAt,
  scalarsOf,
  toData,
  type YamlNode,
  type YamlScalar,
} from "@adl/parser";
import { compareText, type SourceFile } from "../findings/source.ts";
import { appendTo } from "../util/collections.ts";
import { fileNameOf, folderOf, isWithin, joinPath } from "../util/paths.ts";
import { CREW_LABEL } from "./resources.ts";

/** What the kustomizations that list a file do to its resources. A value is a `HOLE` where overlays disagree. */
export interface Overlay {
  readonly crew: string | undefined;
  readonly namespace: string | undefined;
  readonly labels: Pairs;
  readonly annotations: Pairs;
  /** The folders of the outermost kustomizations that reach the file. */
  readonly roots: readonly string[];
  /** One of them renames or patches resources, so only `kustomize build` knows the result. */
  readonly isTransformed: boolean;
  /** One of them may patch a ConfigMap. */
  readonly patchesConfigMaps: boolean;
  /** One of them puts a prefix or suffix on names. */
  readonly isRenamed: boolean;
  /** A component, transformer or patch may add the crew label. */
  readonly mayBeLabelled: boolean;
}

type Pairs = Readonly<Record<string, string>>;

/** What one kustomization does. */
type Kustomization = Omit<Overlay, "crew" | "roots"> & { readonly folder: string };

/** Whatever else a kustomization has may change what a model gets. */
const UNDERSTOOD = new Set(
  [
    "apiVersion kind metadata resources bases namespace labels commonLabels commonAnnotations sortOptions",
    "patches patchesStrategicMerge patchesJson6902 configMapGenerator secretGenerator generatorOptions images replicas",
  ].flatMap((keys) => keys.split(" ")),
);

const CREW_KINDS = ["Skill", "PromptModule", "Agent", "SandboxAgent", "Crew"];

export function isKustomization(path: string): boolean {
  return /(?:^|\/)(?:kustomization\.ya?ml|Kustomization)$/.test(path);
}

/** An entry that ends in `..` lists a folder without naming it. */
const NAMELESS_ENTRY = /\.\.(?:\/\.?)*(?![\w./-])/;

/** A repository may have hundreds of kustomizations. Each is parsed only once a path that it could list is asked about. */
export class Overlays {
  /** Those that are not parsed yet, by their folder. */
  private readonly unparsed = new Map<string, SourceFile[]>();
  /** Those of them that may list what is outside their folder. */
  private readonly reachingOut = new Set<SourceFile>();
  /** The kustomizations that list each file or folder. */
  private readonly listers = new Map<string, Kustomization[]>();
  private readonly listed = new Map<string, string[]>();
  private readonly patches = new Set<string>();
  private readonly resolved = new Map<string, Overlay | undefined>();

  constructor(
    files: readonly SourceFile[] = [],
    private readonly read: (path: string) => string = () => "",
  ) {
    for (const file of files) {
      appendTo(this.unparsed, folderOf(file.path), file);
      if (file.text.includes("..")) this.reachingOut.add(file);
    }
  }

  private parseListersOf(path: string): void {
    if (this.unparsed.size === 0) return;
    for (let folder = path; folder !== ""; folder = folderOf(folder)) this.parseIn(folder);
    this.parseIn("");
    const name = fileNameOf(path);
    for (const { path: own, text } of this.reachingOut)
      if (text.includes(name) || (isWithin(path, own) && NAMELESS_ENTRY.test(text))) this.parseIn(folderOf(own));
  }

  private parseIn(folder: string): void {
    for (const file of this.unparsed.get(folder) ?? []) {
      this.reachingOut.delete(file);
      this.add(file);
    }
    this.unparsed.delete(folder);
  }

  private add({ path, text }: SourceFile): void {
    const { root, problems } = parseYamlDocument(text);
    const folder = folderOf(path);
    const pathOf = (relative: string): string => joinPath(folder, relative);
    const patches = patchesIn(root).map(({ node, file, inline }) => {
      if (file) this.patches.add(pathOf(file.text));
      const body = file ? this.read(pathOf(file.text)) : (inline?.text ?? "");
      return { body, target: nodeAt(node, "target") };
    });
    const keys = entriesOf(root).filter(
      ({ value }) => toData(value) !== null && JSON.stringify(toData(value)) !== "[]",
    );
    const has = (...names: string[]): boolean => keys.some(({ key }) => names.includes(key.text));
    const labelSets = itemsOf(nodeAt(root, "labels"));
    const isOpaque =
      problems.length > 0 ||
      keys.some(({ key }) => !UNDERSTOOD.has(key.text)) ||
      labelSets.some((set) => nodeAt(set, "fields"));
    const mayBeLabelled =
      has("components", "transformers") || patches.some(({ body }) => /kubemoot\.ai(?:\/|~1)crew/.test(body));
    const kustomization: Kustomization = {
      folder,
      namespace: scalarAt(root, "namespace")?.text || undefined,
      labels: pairsOf(...labelSets.map((set) => nodeAt(set, "pairs")), nodeAt(root, "commonLabels")),
      annotations: pairsOf(nodeAt(root, "commonAnnotations")),
      isTransformed: isOpaque || patches.some((patch) => CREW_KINDS.some((kind) => mayPatch(patch, kind))),
      patchesConfigMaps: has("configMapGenerator") || patches.some((patch) => mayPatch(patch, "ConfigMap")),
      isRenamed: has("namePrefix", "nameSuffix"),
      mayBeLabelled,
    };
    this.patches.add(path);
    const listed = ["resources", "bases", "components"].flatMap((key) => scalarsOf(nodeAt(root, key)));
    this.listed.set(
      folder,
      listed.map((item) => pathOf(item.text)),
    );
    for (const item of listed) appendTo(this.listers, pathOf(item.text), kustomization);
  }

  /** The files and folders that the kustomization of a folder lists; nothing if it has none. */
  listedBy(folder: string): readonly string[] | undefined {
    this.parseIn(folder);
    return this.listed.get(folder);
  }

  /** A patch, like a kustomization itself, names resources without being one. */
  isPatch(path: string): boolean {
    this.parseListersOf(path);
    return this.patches.has(path) && !this.listers.has(path);
  }

  of(path: string): Overlay | undefined {
    this.parseListersOf(path);
    const listers = this.listers.size > 0 ? this.listers.get(path) : undefined;
    if (!listers) return undefined;
    if (this.resolved.has(path)) return this.resolved.get(path);
    // Until it is known, a cycle of kustomizations finds nothing here.
    this.resolved.set(path, undefined);
    const inOrder = listers.toSorted((a, b) => compareText(a.folder, b.folder));
    const overlays = inOrder.map((own): Overlay => {
      const outer = this.of(own.folder);
      const labels = { ...own.labels, ...outer?.labels };
      return {
        crew: labels[CREW_LABEL],
        labels,
        annotations: { ...own.annotations, ...outer?.annotations },
        patchesConfigMaps: own.patchesConfigMaps || outer?.patchesConfigMaps === true,
        namespace: outer?.namespace ?? own.namespace,
        roots: outer?.roots ?? [own.folder],
        isTransformed: own.isTransformed || outer?.isTransformed === true,
        isRenamed: own.isRenamed || outer?.isRenamed === true,
        mayBeLabelled: own.mayBeLabelled || outer?.mayBeLabelled === true,
      };
    });
    const overlay: Overlay = {
      crew: agreed(overlays.map(({ crew }) => crew)),
      namespace: agreed(overlays.map(({ namespace }) => namespace)),
      labels: agreedPairs(overlays.map(({ labels }) => labels)),
      annotations: agreedPairs(overlays.map(({ annotations }) => annotations)),
      patchesConfigMaps: overlays.some(({ patchesConfigMaps }) => patchesConfigMaps),
      roots: [...new Set(overlays.flatMap(({ roots }) => roots))],
      isTransformed: overlays.some(({ isTransformed }) => isTransformed),
      isRenamed: overlays.some(({ isRenamed }) => isRenamed),
      mayBeLabelled: overlays.some(({ mayBeLabelled }) => mayBeLabelled),
    };
    this.resolved.set(path, overlay);
    return overlay;
  }
}

function agreed(values: readonly (string | undefined)[]): string | undefined {
  return new Set(values).size > 1 ? HOLE : values[0];
}

function agreedPairs(sets: readonly Pairs[]): Pairs {
  return Object.fromEntries(sets.flatMap(Object.keys).map((key) => [key, agreed(sets.map((set) => set[key])) ?? HOLE]));
}

function pairsOf(...maps: (YamlNode | undefined)[]): Pairs {
  const entries = maps.flatMap(entriesOf);
  return Object.fromEntries(entries.map(({ key, value }) => [key.text, value.kind === "scalar" ? value.text : HOLE]));
}

/** One of a kustomization's patches, which names a file or holds its own text. */
export interface KustomizePatch {
  readonly node: YamlNode;
  readonly file: YamlScalar | undefined;
  readonly inline: YamlScalar | undefined;
}

export function patchesIn(kustomization: YamlNode | undefined): KustomizePatch[] {
  const nodes = ["patches", "patchesStrategicMerge", "patchesJson6902"].flatMap((key) =>
    itemsOf(nodeAt(kustomization, key)),
  );
  return nodes.map((node) => {
    if (node.kind !== "scalar") return { node, file: scalarAt(node, "path"), inline: scalarAt(node, "patch") };
    return /[\n{]/.test(node.text) ? { node, file: undefined, inline: node } : { node, file: node, inline: undefined };
  });
}

/** A target's kind is a regular expression, and one that names no kind takes all. Without a target, the patch names it. */
function mayPatch({ body, target }: { body: string; target: YamlNode | undefined }, kind: string): boolean {
  if (!target) return new RegExp(`\\b${kind}\\b`).test(body) || !body.includes("kind");
  const wanted = scalarAt(target, "kind")?.text ?? "";
  return wanted === kind || !/^\w+$/.test(wanted);
}
