import { realpathSync, statSync, type Stats } from "node:fs";
import { relative, resolve, sep } from "node:path";

/** The form that every path in a project has: absolute, with `/`. */
export function absolutePath(...parts: string[]): string {
  return withSlashes(resolve(...parts));
}

function withSlashes(path: string): string {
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

/** Nothing for a path that is missing, cannot be entered or is a loop of links. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function realPathOf(path: string): string | undefined {
  return statOf(path) && withSlashes(realpathSync.native(path));
}
