import { escapeRegExp } from "../util/patterns.ts";
import { VENDOR_PATTERNS } from "./vendor-patterns.ts";

export interface SecretPattern {
  readonly kind: string;
  /** Where it has a group, that is the secret. */
  readonly pattern: RegExp;
  /** Tells a credential from a name or a placeholder of the same shape. */
  readonly isReal: (value: string) => boolean;
  readonly mayBeSample?: boolean;
}

interface GatedPattern extends SecretPattern {
  /** In lower case. A match has one of these, so a pattern is not even compiled before a text does. */
  readonly keywords: readonly string[];
}

const STAND_IN =
  /example|sample|dummy|fake|placeholder|redacted|change_?me|your|p[a@]ssw[o0]rd|secret|(.)\1{5}|1234567|abcdefg|abc123|a1b2c3|\.\.\.|…/i;

/** A name such as `cluster-admin-token-2` changes between letters and digits, or between cases, only now and then. */
function changesIn(value: string): number {
  return value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
}

/** For a value whose fixed start already says what it is. */
function isToken(value: string): boolean {
  return !STAND_IN.test(value) && (changesIn(value) >= 4 || /^(?:gh._)?[A-Za-z\d]+$/.test(value));
}

/** A Kubernetes name with its generated ending, or the public address of an Ethereum token. */
const PUBLIC_NAME = /^(?:(?:[a-z]{2,}-)+[a-z\d]{5,10}|0x[\da-fA-F]{40})$/;

/** For a value that only the words before it give away. */
function isRandom(value: string): boolean {
  return !STAND_IN.test(value) && !PUBLIC_NAME.test(value) && looksRandom(value);
}

/** Also true of any text around such a value. */
export function looksRandom(value: string): boolean {
  return /\d/.test(value) && changesIn(value) >= 5;
}

const SAMPLE_PASSWORD =
  /p(?:a|%40)ss|pwd|s[e3]cr[e3]t|hunter2|test|^(?:[A-Z_%]+|[a-z_-]+)$|^(?:admin|root|user|dev|postgres)/i;

/** One that a person chose is less random than a token. */
function isChosenPassword(value: string): boolean {
  return !STAND_IN.test(value) && !SAMPLE_PASSWORD.test(value) && /[a-z]/i.test(value);
}

const URL_PASSWORD = String.raw`://[^\s:/@?#]{0,64}:(?!\d{1,5}[?#])([^\s/@<>$\{}*[\]]{6,128})`;
const SAMPLE_HOST = String.raw`localhost|127\.|host\b|hostname|my-?\w|your|[\w.-]{0,80}example\b`;

/** The manuals of JSON web tokens share one sample, whose subject is 1234567890. */
function isWebToken(value: string): boolean {
  return !value.includes(".eyJzdWIiOiIxMjM0NTY3ODkw") && !STAND_IN.test(value.slice(value.lastIndexOf(".")));
}

/** Tokens that secretlint has no rule for, or knows in fewer lengths than are in use. */
const FURTHER_TOKENS: typeof VENDOR_PATTERNS = [
  [
    "a GitHub token",
    ["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"],
    /\b(?:gh[pousr]_[A-Za-z\d]{30,255}|github_pat_\w{50,255})/g,
  ],
  [
    "a GitLab token",
    ["gldt-", "glrt-", "glptt-", "glcbt-", "gloas-", "glagent-"],
    /\bgl(?:dt|rt|ptt|cbt|oas|agent)-[\w-]{20,255}/g,
  ],
  ["a Slack token", ["xox"], /\bxox[ces]-[A-Za-z\d-]{20,255}/g],
  ["a Stripe key", ["k_live_", "whsec_"], /\b(?:[sr]k_live|whsec)_[A-Za-z\d]{20,255}/g],
  ["a Google key", ["aiza", "gocspx-", "ya29."], /\b(?:AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{40,2000})/g],
  [
    "a Vault, Grafana or SendGrid token",
    ["hvs.", "hvb.", "glsa_", "sg."],
    /\b(?:hv[sb]\.[\w-]{24,255}|glsa_\w{32,80}|SG\.[\w-]{16,32}\.[\w-]{32,64})/g,
  ],
  [
    "an API key",
    ["sk-", "hf_", "npm_", "pypi-", "tskey-", "xai-", "pplx-", "_v1_"],
    /\b(?:sk-[\w-]{32,255}|(?:hf|npm)_[A-Za-z\d]{30,80}|(?:pypi|tskey|xai|pplx)-[\w-]{32,255}|do[por]_v1_\w{64})/g,
  ],
];

let tokenStart: RegExp | undefined;

/** Whether a word in lower case has the fixed start of some token. */
export function hasTokenStart(word: string): boolean {
  const starts = (): string[] => [...VENDOR_PATTERNS, ...FURTHER_TOKENS].flatMap(([, keywords]) => keywords);
  tokenStart ??= new RegExp([...starts().map(escapeRegExp), "\\.eyj"].join("|"));
  return tokenStart.test(word);
}

const QUOTE = String.raw`(?:\\?["'\`]|[“”‘’]|\*\*)?`;
/** A token that marks a place in a list, or names a .NET assembly's publisher, opens nothing. */
const TOKEN = String.raw`(?<!(?:page|next|continuation|cursor|sync|resume|public_?key|idempotency)[_-]?)token`;
const LABEL = String.raw`(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd)|\bpwd|secret|credentials?|${TOKEN}|(?:api|account|access|secret|private|signing|encryption|license|master|auth)[ _-]?key)`;
/** `key: value` and `key=value`, ADL's `KEY AS value`, English, and a variable's `name` with its `value` below. */
const LINK = String.raw`(?:[_-](?:value|prod|\d))?${QUOTE}(?:\s{0,40}(?::=|=>|[:=])${QUOTE}\s{0,40}|\s{1,40}(?:AS|is)\s{1,40}|,?\s{1,40}"?value"?: {0,3}|\s{1,40})`;
/** A full stop may end the sentence. One that a word follows, or a parenthesis, makes it code. */
const VALUE = String.raw`([\w+/!#%^&@~*?-][\w+/!#%^&@~*?$-]{11,254}={0,2})(?![\w(+/-]|\.\w)`;
const FLAG = String.raw`--[a-z-]{0,30}?(?:${TOKEN}|password|secret|api-?key)${QUOTE}(?:,\s{0,40}|\s{1,40}(?:- )?)`;

function labelled(before: string): RegExp {
  return new RegExp(`${before}${QUOTE}${VALUE}`, "gi");
}

/** Of two that find the same value, the first names it. */
export function secretPatterns(): GatedPattern[] {
  return [
    ...[...VENDOR_PATTERNS, ...FURTHER_TOKENS].map(([kind, keywords, pattern]) => ({
      kind,
      keywords,
      pattern,
      isReal: isToken,
    })),
    {
      kind: "a JSON web token",
      keywords: [".eyj"],
      pattern: /\beyJ[\w-]{10,2000}\.eyJ[\w-]{10,4000}\.[\w-]{20,2000}/g,
      isReal: isWebToken,
    },
    {
      kind: "a private key",
      keywords: ["private key"],
      pattern:
        /PRIVATE KEY(?: BLOCK)?-----(?:\s{1,40}[\w-]{1,20}: [^\n]{1,80}){0,3}(?:\s|\\[rn]){1,80}([A-Za-z\d+/=]{40}(?:[A-Za-z\d+/=\s]|\\[rn]){0,8000})/g,
      isReal: (value) => changesIn(value) >= 5,
    },
    {
      kind: "a password in a URL",
      keywords: ["@"],
      pattern: new RegExp(`${URL_PASSWORD}(?=@)`, "g"),
      isReal: isRandom,
    },
    {
      kind: "a password in a URL",
      keywords: ["@"],
      pattern: new RegExp(`${URL_PASSWORD}(?=@(?!${SAMPLE_HOST})[\\w[])`, "g"),
      isReal: isChosenPassword,
    },
    {
      kind: "a password in a header",
      keywords: ["authorization"],
      pattern: /\bAuthorization["']?: *["']?Basic\s{1,40}([A-Za-z\d+/]{16,2000}={0,2})/g,
      isReal: isRandom,
    },
    {
      kind: "a bearer token",
      keywords: ["bearer"],
      pattern: /\bBearer\s{1,40}(?!eyJ[\w-]+\.)([\w.~+/-]{23,2000}\w)/g,
      isReal: isRandom,
    },
    {
      kind: "a password in a command",
      keywords: ["curl ", "--"],
      pattern: labelled(String.raw`(?:\bcurl [^\n]{0,200}?(?:-u|--user) +["']?[\w.@-]{1,64}:|${FLAG})`),
      isReal: isRandom,
    },
    {
      kind: "a password or key",
      keywords: ["pass", "pwd", "secret", "credential", "token", "key"],
      pattern: labelled(LABEL + LINK),
      isReal: isRandom,
    },
  ];
}

/** What manuals choose, and the names of types and algorithms, as in `password: varchar255`. */
const NO_REAL_PASSWORD =
  /123|p[a@4][s$5]{2}|s[e3]cur|str[o0]ng|wrong|valid|c[o0]mpl|demo|^(?:my|new|old|foo|base|sha\d|aes|utf|u?int|pbkdf|argon|[bs]crypt|hash|(?:var)?char|string|bytes)/i;

/** `Winter2031`, `Tr0ub4dor&3` and `x7Kq2vXw`, but not the name of a variable or a Secret. */
function isTypedPassword(value: string): boolean {
  const hasShape = /\d/.test(value) && (/[!#%^&@*?$]|^[a-z]{4,}\d{2,}$/i.test(value) || looksRandom(value));
  return hasShape && isChosenPassword(value) && !NO_REAL_PASSWORD.test(value) && !PUBLIC_NAME.test(value);
}

/** Its value can be as short and plain as any word, so this one is tried on all of a text. */
export const TYPED_PASSWORD: SecretPattern = {
  kind: "a password",
  mayBeSample: true,
  pattern: new RegExp(
    String.raw`pass(?:word|wd|phrase)${QUOTE}(?: {0,40}[:=]${QUOTE} {0,40}| (?:AS|is) )${QUOTE}([a-z\d][\w!#%^&@*?$+-]{5,62}[\w!#%^&@$])(?![\w!#%^&@$+(/:=[{<-]|[.*?]+\w)`,
    "gi",
  ),
  isReal: isTypedPassword,
};

let patterns: readonly GatedPattern[] | undefined;

/** The patterns whose keywords a text has. */
export function patternsFor(text: string): readonly SecretPattern[] {
  const folded = text.toLowerCase();
  // One search stands in for the keywords of all tokens.
  const mayHaveToken = hasTokenStart(folded);
  return (patterns ??= secretPatterns()).filter(
    ({ keywords, isReal }) => (mayHaveToken || isReal !== isToken) && keywords.some((word) => folded.includes(word)),
  );
}
