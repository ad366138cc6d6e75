// Output gets committed and checked out anywhere, so each of its paths must suit every file system.

import { fileNameOf, folderOf } from "@adl/model";

/** A device's name even before an extension, a character that names cannot hold, or a dot or space at the end. */
const RESERVED_ON_WINDOWS =
  /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[1-9¹²³]) *(?:\.|$)|[<>:"|?*\p{Cc}]|[. ]$/iu;

/** Whether a path stays below the folder that it starts from, on every platform. */
export function isSafePath(path: string): boolean {
  return !/(?:^|\/)\.{0,2}(?:\/|$)|[\\\0]/.test(path);
}

/** The paths of one output. */
export class OutputPaths {
  /** Each file and folder, by the form in which Windows and macOS compare names. */
  private readonly spellings = new Map<string, string>();
  /** The paths that differ from one of those only in case or form. */
  private readonly twins = new Set<string>();

  /** Takes a file's path, and says why the output cannot have it. A folder's fault is given once. */
  add(file: string): string | undefined {
    if (!isSafePath(file)) return `${JSON.stringify(file)} cannot be a path in the output`;
    let fault: string | undefined;
    for (let path = file; path !== ""; path = folderOf(path)) {
      const key = path.normalize().toLowerCase();
      const twin = this.spellings.get(key);
      if (twin === path || this.twins.has(path)) break;
      if (twin === undefined) this.spellings.set(key, path);
      else this.twins.add(path);
      if (RESERVED_ON_WINDOWS.test(fileNameOf(path)))
        fault = `the output would have ${JSON.stringify(path)}, a name that Windows does not allow`;
      else if (twin !== undefined)
        fault = `the output would have ${JSON.stringify(twin)} and ${JSON.stringify(path)}, which differ only in case or Unicode form, and are one name on Windows or macOS`;
    }
    return fault;
  }
}
