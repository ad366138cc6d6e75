import { fileNameOf, folderOf, isWithin } from "@adl/model";
import type { LiveWorkspace } from "@adl/workspace";
import {
  DidChangeWatchedFilesNotification,
  type ClientCapabilities,
  type Connection,
  type GlobPattern,
} from "vscode-languageserver/node";
import { uriOf } from "./positions.ts";

/** Any file may be the target of a link, and a folder that is deleted has no extension. */
const EVERYTHING = "**/*";

/** Asks the client to report changes on the disk. */
export class Watchers {
  private readonly watched = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly support: NonNullable<ClientCapabilities["workspace"]>["didChangeWatchedFiles"],
  ) {}

  watchFolders(): void {
    this.watch(EVERYTHING);
  }

  /** A project's root, sources, configuration, tool lists and repository may lie outside the client's folders. */
  watchOutside(folders: readonly string[], workspace: LiveWorkspace): void {
    if (!this.support?.relativePatternSupport) return;
    const isOutside = (path: string): boolean => !folders.some((folder) => isWithin(folder, path));
    for (const loaded of workspace.loaded) {
      const { root, sourceFolders, project } = loaded;
      const trees = project.paths().next().done ? [] : [root, ...sourceFolders];
      for (const tree of trees.filter(isOutside)) this.watch({ baseUri: uriOf(tree), pattern: EVERYTHING });
      for (const input of workspace.inputsOf(loaded).filter(isOutside))
        this.watch({ baseUri: uriOf(folderOf(input)), pattern: fileNameOf(input) });
    }
  }

  private watch(globPattern: GlobPattern): void {
    const key = JSON.stringify(globPattern);
    if (!this.support?.dynamicRegistration || this.watched.has(key)) return;
    this.watched.add(key);
    this.connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern }] })
      .catch(() => this.connection.console.warn(`The editor refused to watch ${key}.`));
  }
}
