import type { SourceFile } from "@adl/model";
import { reasonOf, UsageError } from "./errors.ts";
import type { FileSystem } from "./file-system.ts";
import { relativePath } from "./paths.ts";
import { encodeSource, readSourceFile } from "./read.ts";

export interface Rewrite {
  readonly file: SourceFile;
  readonly text: string;
}

/** Gives a file that was read a new text, in its own encoding. Messages name it relative to `cwd`. */
export function rewriteSource(fileSystem: FileSystem, file: SourceFile, text: string, cwd: string): void {
  try {
    const current = readSourceFile(fileSystem, file.path);
    // Two links may lead to one file.
    if (current.text === text && current.bom === file.bom) return;
    if (current.text !== file.text) throw new Error("it has changed since it was read");
    fileSystem.replaceFile(file.path, encodeSource(file, text));
  } catch (error) {
    throw new UsageError(`cannot write ${relativePath(cwd, file.path)}: ${reasonOf(error)}`);
  }
}
