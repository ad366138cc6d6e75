// `--stdin-filename`: text from a pipe, taken as a file of its project.

import { UsageError } from "../files/errors.ts";
import { isFolderAt } from "../files/file-system.ts";
import { readProcessInput } from "../files/node-file-system.ts";
import { StagedFileSystem } from "../files/staged-file-system.ts";
import type { Workspace } from "../projects/workspace.ts";

export interface PipedFile {
  /** Reads the text wherever it would read the file. */
  readonly workspace: Workspace;
  readonly path: string;
  readonly bytes: Uint8Array;
}

export function pipedFile(
  workspace: Workspace,
  name: string,
  given: readonly string[],
  read = readProcessInput,
): PipedFile {
  if (given.some((path) => path !== "-")) throw new UsageError("give either --stdin-filename or paths, not both");
  const path = workspace.resolve(name);
  if (isFolderAt(workspace.fileSystem, path))
    throw new UsageError(`--stdin-filename needs a file's path, and ${name} is a folder`);
  const bytes = read();
  const fileSystem = new StagedFileSystem(workspace.fileSystem);
  for (const each of [path, workspace.fileSystem.realPath(path) ?? path]) fileSystem.replaceFile(each, bytes);
  return { workspace: workspace.with({ fileSystem }), path, bytes };
}
