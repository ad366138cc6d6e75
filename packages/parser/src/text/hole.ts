/** Stands for the unknown output of a Helm action. Unicode reserves this code point for a program's own use. */
export const HOLE = "\uFDD0";

export function hasHole(text: string): boolean {
  return text.includes(HOLE);
}

/** Whether some values for the holes in `pattern` would give `text`. */
export function mayEqual(pattern: string, text: string): boolean {
  const [first = "", ...rest] = pattern.split(HOLE);
  const last = rest.pop();
  if (last === undefined) return pattern === text;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}
