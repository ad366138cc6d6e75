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

/** Up to this many comparisons cost less than an index. */
const MOST_SCANNED = 32;

/** Finds among many names those that a word is a slip of, in time that does not grow with their number. */
export class SlipIndex {
  private places: Map<number, number[]> | undefined;
  private searches = 0;

  constructor(private readonly names: readonly string[]) {}

  /** The first such name that `accepts` takes. */
  find(word: string, accepts: (name: string) => boolean = () => true): string | undefined {
    const { names } = this;
    const isMeant = (name: string | undefined): boolean => name !== undefined && isSlip(word, name) && accepts(name);
    if (names.length <= MOST_SCANNED || ++this.searches <= MOST_SCANNED) return names.find(isMeant);
    const places = (this.places ??= placesByKey(names));
    let first = names.length;
    for (const key of deletionKeys(word))
      first = Math.min(first, places.get(key)?.find((at) => isMeant(names[at])) ?? first);
    return names[first];
  }
}

function placesByKey(names: readonly string[]): Map<number, number[]> {
  const places = new Map<number, number[]>();
  names.forEach((name, at) => {
    for (const key of deletionKeys(name)) {
      const sharing = places.get(key);
      if (!sharing) places.set(key, [at]);
      else if (sharing.at(-1) !== at) sharing.push(at);
    }
  });
  return places;
}

/** Hashes of a word, whole and without each of its characters but the digits. A word and its slip share one. */
function deletionKeys(word: string): number[] {
  const base = 0x01000193;
  const prefixes = [1];
  for (let at = 0; at < word.length; at++)
    prefixes.push((Math.imul(prefixes[at] ?? 0, base) + word.charCodeAt(at)) | 0);
  const keys = prefixes.slice(-1);
  for (let at = word.length - 1, suffix = 0, weight = 1; at >= 0; at--) {
    const code = word.charCodeAt(at);
    if (!isDigit(code)) keys.push((Math.imul(prefixes[at] ?? 0, weight) + suffix) | 0);
    suffix = (suffix + Math.imul(code, weight)) | 0;
    weight = Math.imul(weight, base);
  }
  return keys;
}
