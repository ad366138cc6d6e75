// Shorthands for the code that still works on the disk alone.
import { statSync, type Stats } from "node:fs";
import type { SourceFile } from "@adl/model";
import { nodeFileSystem } from "./node-file-system.ts";
import { readSourceFile } from "./read.ts";

export const statOf = (path: string): Stats | undefined => nodeFileSystem.stat(path) && statSync(path);
export const readSource = (path: string): SourceFile => readSourceFile(nodeFileSystem, path);
export const makeFolder = (folder: string): void => nodeFileSystem.makeFolder(folder);
export const writeAtomically = (path: string, content: string | Uint8Array): void =>
  nodeFileSystem.replaceFile(path, content);
