/** These run for every file, and all paths here are already absolute and normal, so they only cut strings. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function isWithin(folder: string, path: string): boolean {
  return (
    path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/" || folder.endsWith("/"))
  );
}

/** How many leading folders two paths share. */
export function sharedDepth(a: string, b: string): number {
  let depth = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === "/") depth++;
  return depth;
}

/** The normal path that `relative` leads to from a folder. */
export function joinPath(folder: string, relative: string): string {
  const [top = "", ...segments] = folder.replace(/\/$/, "").split("/");
  for (const segment of relative.split("/")) {
    if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return [top, ...segments].join("/");
}

/**
 * All that a file's kind may depend on: its path from the project's own folder on, as in `/crew/fitness/smoke.adl`.
 * Folders above the project say nothing about its files.
 */
export function projectPath(root: string, path: string): string {
  return path.startsWith(root) ? path.slice(Math.max(0, root.lastIndexOf("/"))) : path;
}
