// On Linux each folder needs a watch of its own, and VS Code sets none for those inside a folder that is moved in. It
// also folds any further request into the watcher that it has. So the server watches such folders itself.

import { watch, type FSWatcher } from "node:fs";
import { isWithin } from "@adl/model";
import { childOf, nodeFileSystem } from "@adl/workspace";

const UNREAD = /\/(?:\.git|node_modules)(?:\/|$)/;
/** One save makes several events. */
const BATCH_MS = 50;

export class NewFolders {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly changed = new Set<string>();

  constructor(private readonly onChange: (paths: readonly string[]) => void) {}

  /** Takes paths that were made, moved or deleted. */
  follow(paths: readonly string[]): void {
    if (process.platform !== "linux") return;
    for (const path of paths.filter((each) => !UNREAD.test(each))) {
      // A watch stays with its folder wherever that goes, and would report it under the old path.
      if (this.watchers.has(path)) this.forget(path);
      if (nodeFileSystem.lstat(path)?.type === "folder") this.watchTree(path);
      else if (!nodeFileSystem.lstat(path)) this.forget(path);
    }
  }

  private forget(tree: string): void {
    for (const [folder, watcher] of this.watchers)
      if (isWithin(tree, folder) && this.watchers.delete(folder)) watcher.close();
  }

  private watchTree(folder: string): void {
    if (UNREAD.test(folder) || this.watchers.has(folder)) return;
    try {
      const watcher = watch(folder, { persistent: false }, (_, name) => this.note(childOf(folder, name ?? "")));
      this.watchers.set(
        folder,
        watcher.on("error", () => this.forget(folder)),
      );
      for (const { name, type } of nodeFileSystem.list(folder))
        if (type === "folder") this.watchTree(childOf(folder, name));
    } catch {
      // The folder has gone again, or the system has no watch left, of which the editor warns.
    }
  }

  private note(path: string): void {
    if (this.changed.size === 0) setTimeout(() => this.flush(), BATCH_MS);
    this.changed.add(path);
  }

  private flush(): void {
    const paths = [...this.changed];
    this.changed.clear();
    this.follow(paths);
    this.onChange(paths);
  }
}
