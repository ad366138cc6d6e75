import { HOLE, itemsOf, nodeAt, parseYamlDocument, scalarAt, scalarsOf, type YamlNode } from "@adl/parser";
import type { SourceFile } from "../findings/source.ts";
import { fileNameOf, folderOf, joinPath } from "../util/paths.ts";
import { CREW_LABEL } from "./resources.ts";

/** What the kustomizations that list a file do to its resources. A value is a `HOLE` where overlays disagree. */
export interface Overlay {
  readonly crew: string | undefined;
  readonly namespace: string | undefined;
  /** The folders of the outermost kustomizations that reach the file. */
  readonly roots: readonly string[];
  /** One of them renames or patches resources, so only `kustomize build` knows the result. */
  readonly isTransformed: boolean;
  /** One of them puts a prefix or suffix on names. */
  readonly isRenamed: boolean;
  /** A component, transformer or patch may add the crew label. */
  readonly mayBeLabelled: boolean;
}

interface Kustomization {
  readonly folder: string;
  readonly crew: string | undefined;
  readonly namespace: string | undefined;
  readonly transforms: boolean;
  readonly renames: boolean;
  readonly mayLabel: boolean;
}

export function isKustomization(path: string): boolean {
  return /^kustomization\.ya?ml$|^Kustomization$/.test(fileNameOf(path));
}

export class Overlays {
  /** The kustomizations that list each file or folder. */
  private readonly listers = new Map<string, Kustomization[]>();
  private readonly patches = new Set<string>();
  private readonly resolved = new Map<string, Overlay | undefined>();

  constructor(files: readonly SourceFile[] = [], read: (path: string) => string = () => "") {
    for (const file of files) this.add(file, read);
  }

  private add({ path, text }: SourceFile, read: (path: string) => string): void {
    const { root } = parseYamlDocument(text);
    const folder = folderOf(path);
    const pathOf = (relative: string): string => joinPath(folder, relative);
    const patchNodes = ["patches", "patchesStrategicMerge", "patchesJson6902"].flatMap((key) =>
      itemsOf(nodeAt(root, key)),
    );
    const patchFiles = patchNodes
      .flatMap((patch) => (patch.kind === "scalar" ? patch : scalarAt(patch, "path"))?.text ?? [])
      .filter((name) => !name.includes("\n"))
      .map(pathOf);
    for (const patch of patchFiles) this.patches.add(patch);
    const patches = [...patchNodes.map(({ start, end }) => text.slice(start, end)), ...patchFiles.map(read)];
    const has = (...keys: string[]): boolean => keys.some((key) => nodeAt(root, key));
    const renames = has("namePrefix", "nameSuffix");
    const mayLabel =
      has("components", "transformers") || patches.some((patch) => /kubemoot\.ai(?:\/|~1)crew/.test(patch));
    const touchesOurs = patches.some((patch) => /kubemoot\.ai|\b(?:Skill|PromptModule|Agent)\b/.test(patch));
    const kustomization: Kustomization = {
      folder,
      crew: crewOf(root),
      namespace: scalarAt(root, "namespace")?.text,
      transforms: renames || mayLabel || touchesOurs || has("replacements"),
      renames,
      mayLabel,
    };
    this.patches.add(path);
    for (const { text: listed } of ["resources", "bases", "components"].flatMap((key) =>
      scalarsOf(nodeAt(root, key)),
    )) {
      this.listers.set(pathOf(listed), [...(this.listers.get(pathOf(listed)) ?? []), kustomization]);
    }
  }

  /** A patch, like a kustomization itself, names resources without being one. */
  isPatch(path: string): boolean {
    return this.patches.has(path) && !this.listers.has(path);
  }

  of(path: string): Overlay | undefined {
    const listers = this.listers.size > 0 ? this.listers.get(path) : undefined;
    if (!listers) return undefined;
    if (this.resolved.has(path)) return this.resolved.get(path);
    // Until it is known, a cycle of kustomizations finds nothing here.
    this.resolved.set(path, undefined);
    const overlays = listers.map((own): Overlay => {
      const outer = this.of(own.folder);
      return {
        crew: outer?.crew ?? own.crew,
        namespace: outer?.namespace ?? own.namespace,
        roots: outer?.roots ?? [own.folder],
        isTransformed: own.transforms || outer?.isTransformed === true,
        isRenamed: own.renames || outer?.isRenamed === true,
        mayBeLabelled: own.mayLabel || outer?.mayBeLabelled === true,
      };
    });
    const agreed = (values: (string | undefined)[]): string | undefined =>
      new Set(values).size > 1 ? HOLE : values[0];
    const overlay: Overlay = {
      crew: agreed(overlays.map(({ crew }) => crew)),
      namespace: agreed(overlays.map(({ namespace }) => namespace)),
      roots: [...new Set(overlays.flatMap(({ roots }) => roots))],
      isTransformed: overlays.some(({ isTransformed }) => isTransformed),
      isRenamed: overlays.some(({ isRenamed }) => isRenamed),
      mayBeLabelled: overlays.some(({ mayBeLabelled }) => mayBeLabelled),
    };
    this.resolved.set(path, overlay);
    return overlay;
  }
}

function crewOf(root: YamlNode | undefined): string | undefined {
  const sets = [nodeAt(root, "commonLabels"), ...itemsOf(nodeAt(root, "labels")).map((item) => nodeAt(item, "pairs"))];
  return sets.map((labels) => scalarAt(labels, CREW_LABEL)?.text).findLast((crew) => crew !== undefined);
}
