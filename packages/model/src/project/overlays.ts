/** What the kustomizations that list a file do to its resources. A value is a `HOLE` where overlays disagree. */
export interface Overlay {
  readonly crew: string | undefined;
  readonly namespace: string | undefined;
  /** The folders of the outermost kustomizations that reach the file. */
  readonly roots: readonly string[];
  /** One of them may rename or delete resources, so two of one name need not clash. */
  readonly isTransformed: boolean;
  /** One of them puts a prefix or suffix on names. */
  readonly isRenamed: boolean;
  /** A component, transformer or patch may add the crew label. */
  readonly mayBeLabelled: boolean;
  /** The texts of their patches. */
  readonly patches: readonly string[];
}

/** What a project's kustomizations say of its files. */
export interface Overlays {
  of(path: string): Overlay | undefined;
  /** A patch, like a kustomization itself, names resources without being one. */
  isPatch(path: string): boolean;
}
