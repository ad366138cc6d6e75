import { compareText } from "@adl/model";
import { UsageError } from "./errors.ts";
import type { FileSystem } from "./file-system.ts";
import { MemoryFileSystem } from "./memory-file-system.ts";

/** A view for reading, in which `path` holds these bytes. The file and its folders need not exist. */
export function withFileAt(base: FileSystem, path: string, bytes: Uint8Array): FileSystem {
  const real = base.realPath(path) ?? path;
  const added = new MemoryFileSystem({ [path]: bytes });
  const isFile = (at: string): boolean => at === path || at === real;
  const refuse = (): never => {
    throw new UsageError("nothing can be written while standard input stands for a file");
  };
  return {
    stat: (at) => (isFile(at) ? added.stat(path) : (base.stat(at) ?? added.stat(at))),
    lstat: (at) => base.lstat(at) ?? added.lstat(at),
    realPath: (at) => base.realPath(at) ?? added.realPath(at),
    list(folder) {
      const entries = base.stat(folder) || !added.stat(folder) ? base.list(folder) : [];
      const names = new Set(entries.map(({ name }) => name));
      const more = added.stat(folder) ? added.list(folder).filter(({ name }) => !names.has(name)) : [];
      return [...entries, ...more].sort((a, b) => compareText(a.name, b.name));
    },
    readBytes: (at, limit) => (isFile(at) ? bytes.slice(0, limit) : base.readBytes(at, limit)),
    readLink: (at) => base.readLink(at),
    repositoryAt: base.repositoryAt,
    createFile: refuse,
    replaceFile: refuse,
    makeFolder: refuse,
    rename: refuse,
    remove: refuse,
  };
}
