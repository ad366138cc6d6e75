function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

/** Whether one changed, added, dropped or swapped character, never a digit, turns one word into the other. */
export function isSlip(a: string, b: string): boolean {
  if (a.length < b.length) return isSlip(b, a);
  if (a.length - b.length > 1) return false;
  let at = 0;
  while (at < b.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  if (at === a.length || isDigit(a.charCodeAt(at))) return false;
  if (a.length > b.length) return a.endsWith(b.slice(at));
  if (isDigit(b.charCodeAt(at))) return false;
  if (a.endsWith(b.slice(at + 1))) return true;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.endsWith(b.slice(at + 2));
}

export function findSlip(word: string, candidates: Iterable<string>): string | undefined {
  for (const candidate of candidates) if (isSlip(word, candidate)) return candidate;
  return undefined;
}
