import { relative, resolve, sep } from "node:path";

/** The form that every path in a project has: absolute, with `/`. */
export function absolutePath(...parts: string[]): string {
  return withSlashes(resolve(...(sep === "/" ? parts : parts.map(withoutLongPathPrefix))));
}

/** To Windows, `\\?\C:\a` is `C:\a`, and `\\?\UNC\host\share` is `\\host\share`. */
function withoutLongPathPrefix(path: string): string {
  return withSlashes(path).replace(/^\/\/[?.]\/(?=[a-z]:)|(?<=^\/\/)[?.]\/UNC\//i, "");
}

export function withSlashes(path: string): string {
  return sep === "/" ? path : path.replaceAll(sep, "/");
}

export function relativePath(from: string, path: string): string {
  return path.startsWith(`${from}/`) ? path.slice(from.length + 1) : withSlashes(relative(from, path)) || ".";
}

/** The folder and those above it, nearest first. */
export function* ancestorsOf(folder: string): Generator<string> {
  for (let current = folder, parent; ; current = parent) {
    yield current;
    parent = absolutePath(current, "..");
    if (parent === current) return;
  }
}

export function childOf(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}
