export interface BundledFile {
  /** From the skill's folder, with `/`. */
  readonly path: string;
  readonly executable: boolean;
  readonly read: () => Uint8Array;
}

/** The files that come with a SKILL.md. */
export interface Bundle {
  readonly files: readonly BundledFile[];
  /** Dot files, ignored files and whatever else is never packed. */
  readonly skipped: readonly string[];
  /** Symbolic links that lead out of the skill's folder, or nowhere. */
  readonly escaping: readonly { readonly path: string; readonly target: string; readonly dangles: boolean }[];
}
