/** What Go's `unicode.IsSpace` accepts: U+0085 is a space, and a byte order mark is not. */
const GO_SPACES =
  "\t\n\v\f\r \u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";
const GO_SPACE_RUN = new RegExp(`[${GO_SPACES}]+`);

export function trimStartOf(text: string, characters: string): string {
  let start = 0;
  while (start < text.length && characters.includes(text.charAt(start))) start++;
  return text.slice(start);
}

export function trimEndOf(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export function goTrim(text: string): string {
  return trimStartOf(trimEndOf(text, GO_SPACES), GO_SPACES);
}

export function goFields(text: string): string[] {
  return text.split(GO_SPACE_RUN).filter((word) => word !== "");
}

/** The first word that is all digits, else 0. */
export function firstInteger(text: string): number {
  return Number(goFields(text).find((word) => /^\d+$/.test(word)) ?? 0);
}

const UNIT_SECONDS: Readonly<Record<string, number>> = {
  ns: 1e-9,
  us: 1e-6,
  µs: 1e-6,
  μs: 1e-6,
  ms: 1e-3,
  s: 1,
  m: 60,
  h: 3600,
};
const DURATION_PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/gy;

/** Seconds, by Go's `time.ParseDuration`. */
export function parseGoDuration(text: string): number | undefined {
  const unsigned = text.replace(/^[-+]/, "");
  if (unsigned === "0") return 0;
  let seconds = 0;
  let length = 0;
  for (const [part, amount, unit = ""] of unsigned.matchAll(DURATION_PART)) {
    seconds += Number(amount) * (UNIT_SECONDS[unit] ?? 0);
    length += part.length;
  }
  if (length === 0 || length < unsigned.length) return undefined;
  return text.startsWith("-") ? -seconds : seconds;
}
