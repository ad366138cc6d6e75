import { posix } from "node:path";
import { MemoryFileSystem } from "../src/files/memory-file-system.ts";
import { checkPaths } from "../src/operations/check.ts";
import { Workspace } from "../src/projects/workspace.ts";

/** A workspace at `cwd` with these files. A text such as `-> ../other` makes a link. */
export function workspaceWith(files: Record<string, string>, cwd = "/project") {
  const fileSystem = new MemoryFileSystem();
  for (const [name, text] of Object.entries(files)) {
    const path = posix.resolve(cwd, name);
    fileSystem.makeFolder(posix.dirname(path));
    if (text.startsWith("-> ")) fileSystem.createLink(path, text.slice(3));
    else fileSystem.createFile(path, text);
  }
  return new Workspace({ cwd, fileSystem });
}

/** As `file rule`. */
export function findingsIn(workspace: Workspace, ...paths: string[]) {
  const { diagnostics } = checkPaths(workspace, paths);
  return diagnostics.map(({ file, rule }) => `${posix.relative(workspace.cwd, file.path)} ${rule.id}`);
}

export function textAt({ fileSystem, cwd }: Workspace, path: string) {
  return new TextDecoder().decode(fileSystem.readBytes(posix.resolve(cwd, path)));
}
