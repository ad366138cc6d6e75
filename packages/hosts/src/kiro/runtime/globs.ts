// Kiro's patterns for files, in which `*` stays in one segment and `**` crosses.

import picomatch from "picomatch";

const LONGEST_PATTERN = 500;
/** Enough for four wildcards and a path of 150 characters. */
const MOST_TRIES = 25_000_000;

/** Tests paths. A pattern matches none that it might take too long to try. */
export function globMatcher(glob: string): (path: string) => boolean {
  if (glob.length > LONGEST_PATTERN) return () => false;
  const pattern = picomatch.makeRe(glob, { dot: true, noextglob: true, nonegate: true });
  const stars = glob.match(/\*+/g)?.length ?? 0;
  const choices = (glob.match(/\{[^{}]*/g) ?? []).reduce((product, list) => product * list.split(",").length, 1);
  return (path) => path === glob || (choices * waysToShare(path.length, stars) <= MOST_TRIES && pattern.test(path));
}

/** At worst, a regular expression tries every way to share the characters out among the stars. */
function waysToShare(characters: number, stars: number): number {
  let ways = 1;
  for (let star = 1; star <= stars; star++) ways *= (characters + star) / star;
  return ways;
}
