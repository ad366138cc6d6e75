// Credentials that their own shape gives away, or their place in a URL, a header or a command.

import { matchesAt } from "@adl/parser";
import { escapeRegExp } from "@adl/util";
import {
  changesIn,
  isChosenPassword,
  isEncodedLogin,
  isRandom,
  isToken,
  isTypedPassword,
  isWebToken,
} from "./values.ts";
import { VENDOR_PATTERNS } from "./vendor-patterns.ts";

export interface SecretPattern {
  readonly kind: string;
  /** Where it has groups, the last is the secret. */
  readonly pattern: RegExp;
  /** Tells a credential from a name or a placeholder of the same shape. */
  readonly isReal: (value: string) => boolean;
  /** In lower case. A match has one of these, so a pattern is not even compiled before a text does. */
  readonly keywords: readonly string[];
}

const URL_PASSWORD = String.raw`://([^\s:/@?#]{0,64}):(?!\d{1,5}[?#]|\1\d{0,4}@)([^\s/@<>$\{}*[\]]{6,128})(?!@sha\d+:)`;
const SAMPLE_HOST = String.raw`localhost|127\.|host\b|hostname|my-?\w|your|[\w.-]{0,80}example\b`;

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

/** What stands before a password in the commands and calls that take one by its place. */
const LOGINS: readonly (readonly [keywords: string[], before: string])[] = [
  [["curl "], String.raw`\bcurl [^\n]{0,200}?(?:-u|--user)[ =]*["']?[\w.@-]{0,64}:`],
  // To MySQL, the word after a lone -p is the database.
  [[" -p"], String.raw` -p(?<=\b(?:mysql\w*|mariadb)\b[^\n|;&]{0,200})["']?`],
  [[" -p"], String.raw` -p(?<=\b(?:mongo\w*|sqlcmd|sshpass|login)\b[^\n|;&]{0,200}) *["']?`],
  [["vault login"], String.raw`\bvault login +["']?`],
  [["cookie:"], String.raw`\bcookie: ?(?:[^\n;]{0,100}; ){0,8}[\w.-]{0,20}(?:session|sid)\w{0,10}=`],
  [
    ["jwt.sign(", "jwt.verify(", "jwt.encode(", "jwt.decode("],
    String.raw`\bjwt\.\w{4,6}\((?:\w{1,40}|\{[^\n]{0,200}?\}), ?["']`,
  ],
  [["redis-cli"], String.raw`\bredis-cli\b[^\n|;&]{0,200}? -a +["']?`],
  [
    ["-stdin", "--with-token"],
    String.raw`\b(?:echo|printf) (?:-n )?["']?(?=\S+ *\|[^\n]{0,200}(?:-stdin|--with-token))`,
  ],
  [["identified by"], String.raw`\bidentified by ["']`],
  [["auth=(", "auth = (", "auth(", "login("], String.raw`(?:auth ?=? ?|login)\( ?["'][\w.@-]*["'], ?["']`],
];

/** Of two that find the same value, the first names it. */
export function secretPatterns(): SecretPattern[] {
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
      keywords: ["://"],
      pattern: new RegExp(`${URL_PASSWORD}(?=@)`, "g"),
      isReal: isRandom,
    },
    {
      kind: "a password in a URL",
      keywords: ["://"],
      pattern: new RegExp(`${URL_PASSWORD}(?=@(?!${SAMPLE_HOST})[\\w[])`, "g"),
      isReal: isChosenPassword,
    },
    {
      kind: "a password in a URL",
      keywords: ["://"],
      // It stands in the user's place, or has a sign that should have been escaped.
      pattern:
        /:\/\/(?:[\w.-]{1,64}:(?!\d{1,5}[/?#]))?([\w!%^~+=-][\w!%^~+=#?-]{4,64}(?:(?<=:\/\/[\w.-]{1,64}:\S*)\/[\w!%^~+=#?/-]{1,64})?)(?=@[\w[])/g,
      isReal: (value) => value.length >= 12 && isRandom(value) && !/^[\da-f]{32}$/.test(value),
    },
    {
      kind: "a key in a URL",
      keywords: ["?key=", "&key="],
      pattern: /[?&]key=([\w-]{16,255})/g,
      isReal: (value) => isRandom(value) && /[A-Z]/.test(value),
    },
    {
      kind: "a password in a connection string",
      keywords: ["@tcp("],
      pattern: /:([^\s:@"']{6,128})(?=@tcp\()/g,
      isReal: (value) => isRandom(value) || isTypedPassword(value),
    },
    {
      kind: "a password in a header",
      keywords: ["basic"],
      pattern: /\bAuthorization\W{1,6}Basic\s{1,40}([A-Za-z\d+/]{16,2000}={0,2})/gi,
      isReal: isEncodedLogin,
    },
    {
      kind: "a bearer token",
      keywords: ["bearer"],
      pattern: /\b[Bb]earer\s{1,40}(?!eyJ[\w-]+\.)([\w.~+/-]{15,2000}\w)/g,
      isReal: isRandom,
    },
    ...LOGINS.map(([keywords, before]) => ({
      kind: "a password in a command",
      keywords,
      pattern: new RegExp(String.raw`${before}([\w+/!#%^&@~*?-][^\s"'\`;|)]{6,254})`, "gi"),
      isReal: (value: string) => (value.length >= 12 && isRandom(value)) || isTypedPassword(value),
    })),
  ];
}

/** Picks the patterns that are worth trying on a text. */
export class PatternGate {
  private readonly patterns = secretPatterns();
  /** The longest come first, since a match then holds any other that starts at its place. */
  readonly keywords = this.patterns.flatMap(({ keywords }) => keywords).sort((a, b) => b.length - a.length);
  private readonly anyKeyword = new RegExp(this.keywords.map(escapeRegExp).join("|"), "iy");

  /** Those with a keyword at one of the offsets. */
  patternsAt(text: string, offsets: readonly number[]): readonly SecretPattern[] {
    const found = new Set<string>();
    for (const offset of offsets)
      if (matchesAt(this.anyKeyword, text, offset)) found.add(text.slice(offset, this.anyKeyword.lastIndex));
    if (found.size === 0) return [];
    const words = [...found].join("\n").toLowerCase();
    return this.patterns.filter(({ keywords }) => keywords.some((word) => words.includes(word)));
  }
}
