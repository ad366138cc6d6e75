// Tells a credential from a placeholder, a name or a manual's sample, by the value alone.

const STAND_IN =
  /example|sample|dummy|fake|placeholder|redacted|change_?me|your|p[a@]ssw[o0]rd|secret|(.)\1{5}|1234567|abcdefg|abc123|a1b2c3|\.\.\.|…/i;

/** A name such as `cluster-admin-token-2` changes between letters and digits, or between cases, only now and then. */
export function changesIn(value: string): number {
  return value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
}

/** For a value whose fixed start already says what it is. */
export function isToken(value: string): boolean {
  return !STAND_IN.test(value) && (changesIn(value) >= 4 || /^(?:gh._)?[A-Za-z\d]+$/.test(value));
}

/** The manuals of JSON web tokens share one sample, whose subject is 1234567890. */
export function isWebToken(value: string): boolean {
  return !value.includes(".eyJzdWIiOiIxMjM0NTY3ODkw") && !STAND_IN.test(value.slice(value.lastIndexOf(".")));
}

/** A digest, the public address of an Ethereum token, a reference to a vault, a URL, a path, or a blank to fill in. */
const PUBLIC_FORM =
  /^(?:sha\d+[:-]|md5:|\$(?:2[aby]|argon2|apr1|[156]\$)|pbkdf2|0x[\da-fA-F]{40}$|arn:|ENC\[|[\w+]+:\/\/|[~.]*\/[a-z.]+\/|\$[A-Za-z_]\w*$|\$\(|[<[{].*[>\]}]$)|\$\{|\{\{|\[a-z|\.[a-z]{2,4}$/;
/** The keys that RFCs and vendors print, by their starts. */
const TEXTBOOK =
  /^(?:550e8400-|123e4567-|dGhlIHNhbXBsZ|QWxhZGRpbjpv|JBSWY3DPEHPK3PXP|Eby8vdM02xNO|2YotnFZFEjr1|tGzv3JOkF0XG|7Fjfp0ZBr1Kt|gX1fBat3bV|mF_9\.B5f|eyJhbGci[\w-]*\.?$|[sp]k_test_|pk_live_)/;

/** Such as `s3-backup-e2e-k8s-v1beta1`: short parts in one case. A UUID is all hex, and a licence key has even parts. */
function isResourceName(value: string): boolean {
  const parts = value.split(/[-_./]/);
  const hasShape = /^(?:[a-z\d./_-]+|[A-Z\d_]+)$/.test(value) && /[g-z]/i.test(value);
  return (
    hasShape &&
    new Set(parts.map(({ length }) => length)).size > 1 &&
    parts.every((part) => /^(?:.{0,10}|[a-z]+\d{0,3})$/.test(part))
  );
}

/** Such as `oauth2AccessTokenV2`: most of its letters are in runs that could be words. */
function isIdentifier(value: string): boolean {
  const words = value.match(/[A-Z][a-z]{2,}|[a-z]{4,}/g)?.filter((word) => /^(?!.*[^aeiouy]{4}).*[aeiouy]/i.test(word));
  return (words ?? []).join("").length >= 0.7 * value.replace(/[\W_]/g, "").length;
}

function looksRandom(value: string): boolean {
  return changesIn(value) >= (/\d/.test(value) ? (value.length < 16 ? 5 : 3) : Math.max(5, value.length / 5));
}

/** Nothing unless the value is base64, as in a Secret's manifest. */
function decoded(value: string): string {
  return value.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(value) ? atob(value) : "";
}

/** For a value that only the words before it give away. */
export function isRandom(value: string): boolean {
  const isKnown = [STAND_IN, PUBLIC_FORM, TEXTBOOK].some((pattern) => pattern.test(value));
  return (
    looksRandom(value) && !isKnown && !STAND_IN.test(decoded(value)) && !isResourceName(value) && !isIdentifier(value)
  );
}

/** As in a header, where a manual's `user:password` is encoded. */
export function isEncodedLogin(value: string): boolean {
  const password = /^[\w.@-]+:([!-~]+)$/.exec(decoded(value))?.[1];
  return password === undefined ? isRandom(value) : isRandom(password) || isChosenPassword(password);
}

const SAMPLE_PASSWORD =
  /p(?:a|%40)ss|pwd|s[e3]cr[e3]t|hunter2|test|^(?:[A-Z_%]+|[a-z_-]+)$|^(?:admin|root|user|dev|postgres|redis|mongo|mysql|rabbit|minio|guest)|^[a-z_-]+@?123\d*!?$/i;

/** One that a person chose is less random than a token. */
export function isChosenPassword(value: string): boolean {
  return !STAND_IN.test(value + decoded(value)) && !SAMPLE_PASSWORD.test(value) && /[a-z]/i.test(value);
}

/** What manuals choose, and the names of types and algorithms, as in `password: varchar255`. */
const NO_REAL_PASSWORD =
  /123|p[a@4][s$5]{2}|s[e3]cur|str[o0]ng|wrong|valid|c[o0]mpl|demo|^(?:my|new|old|foo|base|sha\d|aes|utf|u?int|pbkdf|argon|[bs]crypt|hash|(?:var)?char|string|bytes)/i;

/** `Winter2031`, `Tr0ub4dor&3` and `x7Kq2vXw`, but not the name of a variable or a Secret. */
export function isTypedPassword(value: string): boolean {
  const hasShape =
    /^(?=.*\d)[a-z\d][\w!#%^&@*?$+-]{6,63}$/i.test(value) &&
    (/[!#%^&@*?$]|^[a-z]{4,}\d{2,}$/i.test(value) || (looksRandom(value) && !isIdentifier(value)));
  return hasShape && isChosenPassword(value) && !NO_REAL_PASSWORD.test(value) && !isResourceName(value);
}

/** As a password manager makes them: letters of both cases, digits, and signs of several kinds, as in `k9(Vb]2@x;Lm4^Tq`. */
export function isGeneratedPassword(value: string): boolean {
  const hasShape = value.length >= 10 && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(value));
  const isScrambled = new Set(value.match(/[^\w./:-]/g)).size >= 3 || (/^\$\w+$/.test(value) && changesIn(value) >= 5);
  const isCode = /\$[{(]|\{\{|%\(|a-z|0-9|^\^|^\$(?:2[aby]|argon2|apr1|[156])\$|[A-Za-z]{6}/i.test(value);
  return hasShape && isScrambled && !isCode && !STAND_IN.test(value) && !NO_REAL_PASSWORD.test(value);
}

/** These make it a sentence about a password, or a blank to fill in. */
const NO_PHRASE =
  /\b(?:an?|the|an[dy]|or|of|to|in|for|from|with|is|are|be|must|not|see|use|enter|as|at)\b|\$[\w({]|[{}<>()[\]]|[,.:] /i;

/** With blanks: `violet Tractor88 moon`, or the groups of four that a mail provider gives out. */
export function isPassphrase(value: string): boolean {
  const words = value.split(" ");
  const isMixed = (word: string): boolean => /[a-z]{4}\d|[a-z]\d[a-z]{2}/i.test(word);
  const hasShape = /^(?:\w{4} ){3,}\w{4}$/.test(value) ? !isIdentifier(value) : words.some(isMixed);
  const isSample =
    STAND_IN.test(words.join("")) || words.some((word) => /\d/.test(word) && NO_REAL_PASSWORD.test(word));
  return hasShape && !isSample && !NO_PHRASE.test(value) && !/pass/i.test(value);
}
