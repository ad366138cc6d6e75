/** Keeps a hash within the integers that V8 holds without allocating. */
export const KEY_MASK = 0x3fff_ffff;

/** A hash extended by one character. */
export function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193) ^ (hash >>> 15);
}
