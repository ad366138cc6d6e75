import { matchesAt, type Span } from "@adl/parser";

export interface Secret extends Span {
  readonly kind: string;
}

/** Where a pattern has a group, that is the secret, and it ends the match. */
const PATTERNS: readonly (readonly [kind: string, pattern: RegExp])[] = [
  ["a GitHub token", /\b(?:gh[pousr]_[A-Za-z0-9]{30,255}|github_pat_\w{50,255})/g],
  ["a GitLab token", /\bglpat-[\w-]{20,255}/g],
  ["an AWS access key", /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g],
  ["an AWS secret key", /secret_?access_?key["']?\s{0,3}[:=]\s{0,3}["']?([A-Za-z0-9/+]{40})/gi],
  ["a Slack token", /\bxox[abeprs]-[A-Za-z0-9-]{20,255}/g],
  ["a Slack webhook", /hooks\.slack\.com\/services\/(T\w{6,12}\/B\w{6,12}\/\w{20,40})/g],
  ["an API key", /\b(?:sk-[\w-]{32,255}|[sr]k_live_[A-Za-z0-9]{20,255}|AIza[\w-]{35}|(?:hf|npm)_[A-Za-z0-9]{30,80})/g],
  ["a JSON web token", /\beyJ[\w-]{10,2000}\.eyJ[\w-]{10,4000}\.[\w-]{20,2000}/g],
  [
    "a private key",
    /PRIVATE KEY(?: BLOCK)?-----((?:\s|\\[rn]){1,40}[A-Za-z0-9+/=]{40}(?:[A-Za-z0-9+/=\s]|\\[rn]){0,8000})/g,
  ],
  ["a password in a URL", /:\/\/[^\s:/@?#]{0,64}:(?!\d{1,5}[?#])([^\s/@<>${}*]{6,128})(?=@[\w[])/g],
  ["a Vault, Grafana or SendGrid token", /\b(?:hv[sb]\.[\w-]{24,255}|glsa_\w{32,80}|SG\.[\w-]{16,32}\.[\w-]{32,64})/g],
  ["a password in a header", /\bAuthorization["']?: *["']?Basic +([A-Za-z0-9+/]{16,2000}={0,2})/g],
  [
    "a password in a command",
    /(?:\bcurl [^\n]{0,200}?(?:-u|--user) +["']?[\w.@-]{1,64}:|--(?:token|password|api-key) +["']?)([\w+/!#%^&@-]{12,255})(?![\w.(])/g,
  ],
  ["a bearer token", /\bBearer +([\w.~+/-]{24,2000})/g],
  [
    "a password or key",
    /(?:password|passwd|(?:api|account)[_-]?key|secret|(?<!(?:page|next|continuation|cursor|sync|resume)[_-]?)token)["']? ?[:=] ?["']?([\w+/!#%^&@-]{16,255})(?![\w.(])/gi,
  ],
];

/**
 * What clears nearly all text: each pattern above needs one of these words, or a separator that fits the one below. A
 * search for fixed text is several times quicker than a pattern's.
 */
const SUSPECT_WORDS = ["AKIA", "ASIA", "AIza", "Bearer", "Basic "];
const SEPARATORS = ["-", "_", ":", "=", "."];
const SUSPECT_SEPARATOR =
  /.(?:(?<=gh[pousr]_|_pat_|glpat-|xox.-|\bsk-|_live_|hf_|npm_|glsa_|hv[sb]\.|SG\.|KEY-|BLOCK-)|(?<=\.)(?:eyJ|slack)|(?<=-)(?:u|user|token|password|api-key) |(?<=[=:])\s{0,3}["']?[\w+/!#%^&@-]{16}|(?<=:)\/\/[^\s/]*@)/y;

function isSuspect(text: string): boolean {
  for (const separator of SEPARATORS) {
    for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1))
      if (matchesAt(SUSPECT_SEPARATOR, text, at)) return true;
  }
  return SUSPECT_WORDS.some((word) => text.includes(word));
}

const STAND_IN =
  /example|sample|dummy|fake|placeholder|redacted|change_?me|your|password|secret|(.)\1{5}|12345678|abcdefgh/i;

function looksReal(kind: string, value: string): boolean {
  if (kind === "a private key" || kind === "a JSON web token") return true;
  if (STAND_IN.test(value)) return false;
  if (kind === "a password in a URL") return /[a-z]/i.test(value) && /[^a-z]/i.test(value) && !/^[A-Z_%]+$/.test(value);
  if (kind === "an AWS access key" || kind === "a GitHub token") return true;
  // A name such as `cluster-admin-token-2` changes between letters and digits, or between cases, only now and then.
  return (value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0) >= 5 && /\d/.test(value);
}

const NO_SECRETS: readonly Secret[] = [];

/** The credentials in a text, in order. */
export function findSecrets(text: string): readonly Secret[] {
  if (!isSuspect(text)) return NO_SECRETS;
  const found: Secret[] = [];
  for (const [kind, pattern] of PATTERNS) {
    for (const { 0: whole, 1: value = whole, index } of text.matchAll(pattern)) {
      const start = index + whole.length - value.length;
      if (looksReal(kind, value)) found.push({ kind, start, end: start + value.trimEnd().length });
    }
  }
  found.sort((a, b) => a.start - b.start || b.end - a.end);
  let covered = 0;
  return found.filter(({ start, end }) => start >= covered && (covered = end));
}

/** The text with each credential turned into asterisks. Offsets and line breaks stay as they were. */
export function redactSecrets(text: string): string {
  let redacted = "";
  for (const { start, end } of findSecrets(text)) {
    redacted += text.slice(redacted.length, start) + text.slice(start, end).replace(/\S/g, "*");
  }
  return redacted === "" ? text : redacted + text.slice(redacted.length);
}
