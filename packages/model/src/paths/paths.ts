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
  if (!/(?:^|\/)\.{0,2}(?:\/|$)/.test(relative) && !folder.endsWith("/")) return `${folder}/${relative}`;
  const [top = "", ...segments] = folder.replace(/\/$/, "").split("/");
  for (const segment of relative.split("/")) {
    if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return [top, ...segments].join("/");
}

export interface RootFolder {
  readonly root: string;
  /** It is the top of a repository or a chart, which people call what they like, so its name says nothing. */
  readonly isFreelyNamed?: boolean | undefined;
}

/** A host's own folder, such as `~/.claude/skills`, or one skill in it. Either may be all that a user checks. */
const DOT_FOLDER = /\/\.[^/]+\/(?:agents|skills)$/;

/**
 * All that a file's kind may depend on: its path from the project's own folder on, as in `/crew/fitness/smoke.adl`.
 * Folders above the project say nothing about its files. One of `sources` starts where it parts from the root.
 */
export function projectPath({ root, isFreelyNamed }: RootFolder, path: string): string {
  if (!isWithin(root, path))
    return `/${path
      .split("/")
      .slice(sharedDepth(`${root}/`, path))
      .join("/")}`;
  const home =
    root.includes("/.") && (DOT_FOLDER.exec(root) ?? (path === `${root}/SKILL.md` && DOT_FOLDER.exec(folderOf(root))));
  if (home) return path.slice(home.index);
  const skipsName = isFreelyNamed === true && !fileNameOf(root).startsWith(".") && root !== "/";
  return path.slice(skipsName ? root.length : folderOf(root).length);
}

/** The folder such as `.claude` or `.agents` in whose `skills` a file lies, if it lies in one. */
export function codingAgentFolderOf(root: RootFolder, path: string): string | undefined {
  const inner = /\/\.[^/]+(\/(?:[^/]+\/)*?skills?\/.*)/.exec(projectPath(root, path))?.[1];
  return inner === undefined ? undefined : path.slice(0, -inner.length);
}

/** In small letters and with its dot, as in `.adl`. Systems that ignore case open `a.ADL` as that too. */
export function extensionOf(path: string): string {
  return /\.[^./]*$/.exec(fileNameOf(path))?.[0].toLowerCase() ?? "";
}

export function isMarkdownPath(path: string): boolean {
  return /\.(?:md|markdown)$/i.test(path);
}

/** Such a file is one text, where YAML is a stream of documents. */
export function mayHaveFrontMatter(path: string): boolean {
  return extensionOf(path) === ".adl" || isMarkdownPath(path);
}
