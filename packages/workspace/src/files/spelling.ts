import { fileNameOf } from "@adl/model";
import type { FileSystem } from "./file-system.ts";
import { absolutePath, childOf } from "./paths.ts";

/** These have disks that ignore case, unless they are set up otherwise. */
const IGNORES_CASE = process.platform === "win32" || process.platform === "darwin";

/** Gives paths as the disk spells them, so that one file has one name. Links are left as they are. */
export class PathSpeller {
  private readonly listings = new Map<string, ReadonlySet<string>>();

  constructor(private readonly fileSystem: FileSystem) {}

  spell(path: string): string {
    if (!IGNORES_CASE) return path;
    const parent = absolutePath(path, "..");
    if (parent === path) return path.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
    const [folder, name] = [this.spell(parent), fileNameOf(path)];
    const names = this.namesIn(folder);
    if (names.has(name) || !this.fileSystem.stat(path)) return childOf(folder, name);
    return childOf(folder, [...names].find((other) => other.toLowerCase() === name.toLowerCase()) ?? name);
  }

  private namesIn(folder: string): ReadonlySet<string> {
    let names = this.listings.get(folder);
    try {
      names ??= new Set(this.fileSystem.list(folder).map(({ name }) => name));
    } catch {
      // A folder that may be entered need not be listable, and an output folder need not exist.
      names = new Set();
    }
    this.listings.set(folder, names);
    return names;
  }
}
