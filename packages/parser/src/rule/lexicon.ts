// What part of speech a word can be, and which word it is a form of. lexicon.json is compiled from Princeton's WordNet by
// scripts/lexicon.js. What WordNet lacks is judged by its affixes.

import WORDNET from "./lexicon.json";

/** How often a word is a verb: `only` is ten times in eleven or more. `unknown` is one that the lexicon lacks, and that may be anything. */
export type VerbUse = "never" | "unknown" | "rarely" | "mostly" | "only";

/** `s` is a plural or a third person, `ed` a past or a participle, and `owner` a possessive. */
export type WordForm = "base" | "s" | "ed" | "ing" | "owner";

export interface Entry {
  readonly verb: VerbUse;
  /** What it mostly is, when it is no verb. */
  readonly part: "noun" | "adjective" | "adverb";
}

export interface Inflection extends Entry {
  readonly base: string;
  readonly form: WordForm;
}

const ENTRIES = {
  o: { verb: "only", part: "noun" },
  m: { verb: "mostly", part: "noun" },
  r: { verb: "rarely", part: "noun" },
  j: { verb: "rarely", part: "adjective" },
  a: { verb: "never", part: "adjective" },
  n: { verb: "never", part: "noun" },
  d: { verb: "never", part: "adverb" },
  u: { verb: "unknown", part: "noun" },
} as const satisfies Record<string, Entry>;

/** Words that work with computers has made, or uses otherwise than WordNet's texts did. */
const TRADE_WORDS = new Map(
  Object.entries({
    o: "skip refactor rebase hardcode deduplicate dedupe lint mock allowlist whitelist rerun backfill sanitize",
    m: `filter query cache route log flag label sort rank group list name check test report review request install
      deploy merge fetch store display quote state note count escalate page forward archive document cordon reference default`,
    r: "pod proxy cluster commit build release rollback backup checkout login setup ticket output input token script",
    j: "live",
    a: "more less fewer production staging stale secret internal external runnable temporary",
    n: "data people news series alias database metadata namespace api url id repo",
  }).flatMap(([code, words]) => words.split(/\s+/).map((word) => [word, code] as const)),
);

const VERB_PREFIX = /^(?:re|un|de|pre|over|under|auto|co|mis|hard|double|cross|force)-?(?=[a-z]{3})/;
const SUFFIXES: readonly (readonly [RegExp, Entry])[] = [
  [/..ly$/, ENTRIES.d],
  [/...(?:ize|ify)$/, ENTRIES.o],
  [/..(?:able|ible|ous|ful|less|ive|ic|al|est)$/, ENTRIES.a],
  [/..(?:ion|ness|ment|ity|ance|ence|ship|ism|er|or|cy)$/, ENTRIES.n],
];

function codeOf(word: string): string | undefined {
  const text = (WORDNET as Record<string, string | undefined>)[word.slice(0, 3)] ?? "";
  const key = ` ${word.slice(3)}:`;
  const start = text.indexOf(key) + key.length;
  return TRADE_WORDS.get(word) ?? (start < key.length ? undefined : text.slice(start, text.indexOf(" ", start)));
}

function listed(word: string): Entry | undefined {
  return (ENTRIES as Record<string, Entry | undefined>)[codeOf(word) ?? ""];
}

export function canBeVerb({ verb }: Pick<Entry, "verb">): boolean {
  return verb !== "never" && verb !== "unknown";
}

/** Also for a verb that is made of another, as `re-check` and `force-push` are. */
function entryOf(word: string): Entry | undefined {
  const own = listed(word);
  const root = own ? word : word.replace(VERB_PREFIX, "");
  const entry = root === word ? undefined : listed(root);
  return own ?? (entry && canBeVerb(entry) ? ENTRIES[entry.verb === "rarely" ? "r" : "m"] : undefined);
}

/** The words that this one may be a regular form of, the likeliest first. */
function basesOf(word: string, form: WordForm): string[] {
  if (form === "s") return [word.slice(0, -1), word.replace(/ies$/, "y"), word.replace(/(?<=[sxzho])es$/, "")];
  const stem = word.slice(0, -form.length);
  // `hoping` is from "hope", since "hop" would have doubled its last letter.
  const bases = /^[^aeiou]*[aeiou][^aeiouwxy]$/.test(stem) ? [`${stem}e`, stem] : [stem, `${stem}e`];
  return [...bases, stem.replace(/(.)\1$/, "$1"), stem.replace(/i$/, "y")];
}

function formBySuffix(word: string): WordForm {
  if (/..ing$/.test(word)) return "ing";
  if (/..ed$/.test(word)) return "ed";
  return /.[^s]s$/.test(word) ? "s" : "base";
}

/** `written` is in lower case. Spellings with and without a hyphen, and with -ise and -ize, have one base. */
export function inflectionOf(written: string): Inflection {
  if (written.endsWith("'s")) return { ...inflectionOf(written.slice(0, -2)), verb: "never", form: "owner" };
  const joined = written.replaceAll("-", "");
  const whole = joined === written ? undefined : inflectionOf(joined);
  if (whole && listed(whole.base)) return whole;
  const american = written.replace(/(?<=...[iy])s(?=e[sd]?$|ing$|ations?$)/, "z");
  const word = american === written || (listed(written) && !listed(american)) ? written : american;
  const inflection = (base: string, form: WordForm, { verb, part }: Entry): Inflection => ({
    verb,
    part,
    base: base.replaceAll("-", ""),
    form,
  });
  const code = codeOf(word) ?? "";
  if (code.length > 1)
    return inflection(code.slice(1), code[0] === "s" ? "s" : "ed", listed(code.slice(1)) ?? ENTRIES.u);
  const own = entryOf(word);
  const form = formBySuffix(word);
  const isOwnWord = own && (canBeVerb(own) || (form === "s" && (TRADE_WORDS.has(word) || /[ui]s$/.test(word))));
  if (form !== "base" && !isOwnWord)
    for (const lookUp of [listed, entryOf])
      for (const base of word === written ? basesOf(word, form) : [...basesOf(word, form), ...basesOf(written, form)]) {
        const entry = lookUp(base);
        if (entry && base !== word && base !== written && (form === "s" || canBeVerb(entry)))
          return inflection(form === "s" && base.endsWith("ing") ? inflectionOf(base).base : base, form, entry);
      }
  if (own) return inflection(word, "base", own);
  if (form === "s" && !word.endsWith("us")) {
    const base = word.replace(/ies$/, "y").replace(/(?<=ch|sh|x|ss)es$|s$/, "");
    const singular = inflectionOf(base.replace(/s+$/, ""));
    return inflection(base.endsWith("ing") ? singular.base : base, form, singular);
  }
  const entry = SUFFIXES.find(([suffix]) => suffix.test(word))?.[1] ?? ENTRIES.u;
  return inflection(word, form === "s" ? "base" : form, entry);
}
