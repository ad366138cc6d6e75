import type { SourceFile } from "@adl/checker";
import { absolutePath, nodeFileSystem, reasonOf, rewriteSource, UsageError } from "@adl/workspace";
import { progressMeter } from "./output.ts";

/** Writes a file that the user named, and the folders that it needs. */
export function saveFile(name: string, text: string): void {
  try {
    nodeFileSystem.makeFolder(absolutePath(name, ".."));
    nodeFileSystem.replaceFile(absolutePath(name), text);
  } catch (error) {
    throw new UsageError(`cannot write ${name}: ${reasonOf(error)}`);
  }
}

export interface Rewrite {
  readonly file: SourceFile;
  readonly text: string;
}

/** Gives files their new texts. One that cannot be written does not keep the others from it. */
export function rewriteAll(rewrites: readonly Rewrite[], cwd: string): void {
  const progress = progressMeter("Writing");
  const failures: string[] = [];
  for (const [index, { file, text }] of rewrites.entries()) {
    try {
      rewriteSource(nodeFileSystem, file, text, cwd);
    } catch (error) {
      failures.push(reasonOf(error));
    }
    progress?.(index + 1, rewrites.length);
  }
  if (failures.length > 0) throw new UsageError(failures.join("\n"));
}
