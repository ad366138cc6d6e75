// As much of a project's kustomizations as a check needs, which runs no program. A build runs kustomize instead.

import {
  compareText,
  CREW_LABEL,
  fileNameOf,
  folderOf,
  isWithin,
  joinPath,
  type Overlay,
  type Overlays,
  type SourceFile,
} from "@adl/model";
import {
  HOLE,
  itemsOf,
  nodeAt,
  parseYamlDocument,
  scalarAt,
  scalarsOf,
  type YamlNode,
  type YamlScalar,
} from "@adl/parser";
import { appendTo } from "@adl/util";

/** What one kustomization does. */
type Kustomization = Omit<Overlay, "roots"> & { readonly folder: string };

/** The keys under which a kustomization lists files, and the folders of other kustomizations. */
export const LISTING_KEYS = ["resources", "bases", "components"];

export function isKustomization(path: string): boolean {
  return /(?:^|\/)(?:kustomization\.ya?ml|Kustomization)$/.test(path);
}

/** An entry that ends in `..` lists a folder without naming it. */
const NAMELESS_ENTRY = /\.\.(?:\/\.?)*(?![\w./-])/;

/** A repository may have hundreds of kustomizations. Each is parsed only once a path that it could list is asked about. */
export class OverlayOutline implements Overlays {
  /** Those that are not parsed yet, by their folder. */
  private readonly unparsed = new Map<string, SourceFile[]>();
  /** Those of them that may list what is outside their folder. */
  private readonly reachingOut = new Set<SourceFile>();
  /** The kustomizations that list each file or folder. */
  private readonly listers = new Map<string, Kustomization[]>();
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
    const { root } = parseYamlDocument(text);
    const folder = folderOf(path);
    const pathOf = (relative: string): string => joinPath(folder, relative);
    const patches = patchesIn(root).map(({ file, inline }) => {
      if (file) this.patches.add(pathOf(file.text));
      return file ? this.read(pathOf(file.text)) : (inline?.text ?? "");
    });
    const isOpaque = ["components", "transformers", "replacements"].some(
      (key) => itemsOf(nodeAt(root, key)).length > 0,
    );
    const isRenamed = ["namePrefix", "nameSuffix"].some((key) => scalarAt(root, key)?.text);
    const labelSets = [
      nodeAt(root, "commonLabels"),
      ...itemsOf(nodeAt(root, "labels")).map((set) => nodeAt(set, "pairs")),
    ];
    const kustomization: Kustomization = {
      folder,
      crew: labelSets.map((set) => scalarAt(set, CREW_LABEL)?.text).find((crew) => crew !== undefined),
      namespace: scalarAt(root, "namespace")?.text || undefined,
      isTransformed: isOpaque || isRenamed || patches.some((body) => /\bdelete\b|\/metadata\/name/.test(body)),
      isRenamed,
      mayBeLabelled: isOpaque || patches.some((body) => /kubemoot\.ai(?:\/|~1)crew/.test(body)),
      patches,
    };
    this.patches.add(path);
    for (const item of LISTING_KEYS.flatMap((key) => scalarsOf(nodeAt(root, key))))
      appendTo(this.listers, pathOf(item.text), kustomization);
  }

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
      return {
        crew: outer?.crew ?? own.crew,
        namespace: outer?.namespace ?? own.namespace,
        roots: outer?.roots ?? [own.folder],
        isTransformed: own.isTransformed || outer?.isTransformed === true,
        isRenamed: own.isRenamed || outer?.isRenamed === true,
        mayBeLabelled: own.mayBeLabelled || outer?.mayBeLabelled === true,
        patches: [...own.patches, ...(outer?.patches ?? [])],
      };
    });
    const overlay: Overlay = {
      crew: agreed(overlays.map(({ crew }) => crew)),
      namespace: agreed(overlays.map(({ namespace }) => namespace)),
      roots: [...new Set(overlays.flatMap(({ roots }) => roots))],
      isTransformed: overlays.some(({ isTransformed }) => isTransformed),
      isRenamed: overlays.some(({ isRenamed }) => isRenamed),
      mayBeLabelled: overlays.some(({ mayBeLabelled }) => mayBeLabelled),
      patches: [...new Set(overlays.flatMap(({ patches }) => patches))],
    };
    this.resolved.set(path, overlay);
    return overlay;
  }
}

function agreed(values: readonly (string | undefined)[]): string | undefined {
  return new Set(values).size > 1 ? HOLE : values[0];
}

/** One of a kustomization's patches, which names a file or holds its own text. */
export interface KustomizePatch {
  readonly file: YamlScalar | undefined;
  readonly inline: YamlScalar | undefined;
}

export function patchesIn(kustomization: YamlNode | undefined): KustomizePatch[] {
  const nodes = ["patches", "patchesStrategicMerge", "patchesJson6902"].flatMap((key) =>
    itemsOf(nodeAt(kustomization, key)),
  );
  return nodes.map((node) => {
    if (node.kind !== "scalar") return { file: scalarAt(node, "path"), inline: scalarAt(node, "patch") };
    return /[\n{]/.test(node.text) ? { file: undefined, inline: node } : { file: node, inline: undefined };
  });
}
