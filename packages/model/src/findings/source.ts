import type { Span } from "@adl/parser";

export interface SourceFile {
  /** Absolute, with `/` on every platform. */
  readonly path: string;
  /** Decoded, without a byte order mark. */
  readonly text: string;
  readonly encoding: "utf-8" | "utf-16le" | "utf-16be";
  readonly bom: boolean;
  /**
   * `stdin` and `rendered` (by Helm) are plain YAML whatever their path. `generated` is a file that a build wrote into a
   * chart: only its names count.
   */
  readonly origin: "file" | "stdin" | "rendered" | "generated";
  /** Why the file could not be read whole. `text` then holds as much as shows what kind of file it is. */
  readonly unreadable?: string;
  /** It is a symbolic link to this, which is not there. */
  readonly danglesTo?: string | undefined;
}

export function sourceOf(path: string, text: string, origin: SourceFile["origin"] = "file"): SourceFile {
  const bom = text.startsWith("\uFEFF");
  return { path, text: bom ? text.slice(1) : text, encoding: "utf-8", bom, origin };
}

export interface Location extends Span {
  readonly file: SourceFile;
}

/** A value and where it stands in its file. The text holds a `HOLE` where Helm decides it. */
export interface Located extends Span {
  readonly text: string;
}

export function locationOf(file: SourceFile, { start, end }: Span): Location {
  return { file, start, end };
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function compareLocations(a: Location, b: Location): number {
  return compareText(a.file.path, b.file.path) || a.start - b.start;
}
