import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  mkdirSync,
  renameSync,
  rmSync,
  writeFileSync,
  type Stats,
} from "node:fs";
import { folderOf, type SourceFile } from "@adl/checker";
import { errorCode, reasonOf, UsageError } from "./errors.ts";
import { ancestorsOf, realPathOf, relativePath, statOf } from "./paths.ts";
import { encodeSource, readSource } from "./read.ts";

/**
 * Writes a file whole or not at all, even on a full disk. An existing file keeps its mode, and a symbolic
 * link is written through. The folder must exist, and `path` must be absolute.
 */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  const target = realPathOf(path) ?? path;
  const existing = statOf(target);
  if (existing && !existing.isFile()) throw new Error("it is not a regular file");
  // A rename would replace a read-only file too.
  if (existing) accessSync(target, constants.W_OK);
  const temporary = `${folderOf(target)}/.adl-${crypto.randomUUID()}.tmp`;
  try {
    writeFileSync(temporary, content, { flag: "wx", mode: existing?.mode });
    if (existing) copyAttributes(existing, temporary);
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

function copyAttributes({ mode, uid, gid }: Stats, path: string): void {
  try {
    chownSync(path, uid, gid);
  } catch {
    // Only root may give a file away, as when a container works on a checkout of the host's. Others become its owner.
  }
  chmodSync(path, mode);
}

/** Gives a file that was read a new text, in its own encoding. Messages name it relative to `cwd`. */
export function rewriteSource(file: SourceFile, text: string, cwd: string): void {
  try {
    const current = readSource(file.path).text;
    // Two links may lead to one file.
    if (current === text) return;
    if (current !== file.text) throw new Error("it has changed since it was read");
    writeAtomically(file.path, encodeSource(file, text));
  } catch (error) {
    throw new UsageError(`cannot write ${relativePath(cwd, file.path)}: ${reasonOf(error)}`);
  }
}

/** A recursive `mkdirSync` never returns on a file system that answers every attempt with ENOENT. */
export function makeFolder(folder: string): void {
  for (const missing of [...ancestorsOf(folder)].filter((path) => !statOf(path)).reverse()) {
    try {
      mkdirSync(missing);
    } catch (error) {
      // Another build may have just made it.
      if (errorCode(error) !== "EEXIST") throw error;
    }
  }
}
