// Finds the literals that stand beside a name which says secret. The name, the link and the literal are read apart, so
// each spelling of one goes with every spelling of the others.

import { matchesAt, type Span } from "@adl/parser";
import { rememberedByWord } from "@adl/util";

export interface Assignment extends Span {
  readonly name: string;
  readonly value: string;
  /** A sign or "is" links them, and not just a blank or a comma, as between any two words. */
  readonly isExplicit: boolean;
}

const SECRET_WORD =
  /^(?:\w*pass(?:word|wd|phrase)|pwd|(?:store|key)pass|authorization|\w*secret|credentials?|creds|\w*token|(?:api|access|secret|private|auth)key)s?\d*$/;
/** These say secret only after another word, as in `DB_PASS`. */
const SECRET_ENDING = /^(?:pass|pw|pat|auth)\d*$/;
const SECRET_KEYS =
  /^(?:api|account|access|secret|private|signing|encryption|license|master|auth|client|admin|app|subscription|shared|hmac|jwt|service|functions|openai|anthropic|gemini|groq|stripe|sendgrid|aws|azure|google|maps)$/;
/** Before `token` or `key`, these name a place in a list or a thing that is published. */
const OPENS_NOTHING = /^(?:page|next|continuation|cursor|sync|resume|pub(?:lic|lishable)?|idempotency|hashed)$/;
const OTHER_KEYS = /^(?:cache|sort|partition|primary|foreign|row|object|s3|project|site|kms|gpg|pgp|host|lock|anon)$/;
/** After the word, these make the name one of something about the secret, as in `secretName` or `access_key_id`. */
const ABOUT =
  /^(?:name|ids?|ref|file|path|dir|url|uri|endpoint|type|len|length|count|hash|digest|sha\d*|checksum|fingerprint|prefix|arn|version|commit|revision|address|contract|mint|label|field|provider|store|class|pattern|regex|stdin|policy|mode|method)$/;

/** Whether a name such as `X-API-Key`, `--db-password` or `apiTokenStaging` is that of a credential. */
export const saysSecret = rememberedByWord((name): boolean => {
  const words = name
    .replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, "$1$2 ")
    .toLowerCase()
    .split(/[\W_]+/)
    .filter(Boolean);
  // `STRIPE_KEY` in the environment is one, and `column_key` in a program is not.
  const isVariable = !/[a-z]/.test(name);
  const last = words.findLastIndex((word, at) => {
    const previous = words[at - 1] ?? "";
    if (/^(?:token|key)/.test(word) && OPENS_NOTHING.test(previous === "key" ? (words[at - 2] ?? "") : previous))
      return false;
    if (/^keys?\d*$/.test(word))
      return at > 0 && (SECRET_KEYS.test(previous) || (isVariable && !OTHER_KEYS.test(previous)));
    return (
      SECRET_WORD.test(word) || (SECRET_ENDING.test(word) && at === words.length - 1 && (at > 0 || word !== "pat"))
    );
  });
  // `--no-auth` is a switch, and `NO_REPLY_PASSWORD` is not.
  const isSwitch = last === 1 && /^(?:no|skip|disable)$/.test(words[0] ?? "");
  return last >= 0 && !isSwitch && words[0] !== "checksum" && !words.slice(last + 1).some((word) => ABOUT.test(word));
});

export const NAME_KEYWORDS = ["pass", "pw", "pat", "secret", "cred", "token", "key", "auth"];
/** The rest of a name, from the first word in it that may say secret. */
const NAME_END = /(?:p(?:ass|w|at(?![a-z]))|secret|cred|token|key|auth)[\w-]{0,60}(?:\.(?:value|\d+))?/iy;
/** "API key" is one name. */
const NAME_START =
  /(?<=(\b(?:api|access|secret|private|signing|encryption|license|master) |(?:checksum\/)?[\w-]{0,60}))/iy;

const QUOTE = String.raw`(?:\\?["'\`]|[“”‘’]|\*\*)`;
const GAP = String.raw`\s{0,60}`;
/** What may close the name, as in `os.environ["KEY"]`, `getenv("KEY")` or `char key[]`. */
const CLOSE = String.raw`${QUOTE}?(?:\[\d*\]|[\])]{0,2})`;
const TYPE = String.raw`(?: *: *[&A-Za-z][\w.[\]<>|' ]{0,40}?| string)`;
const SIGNS = [
  String.raw`${TYPE}? {0,40}(?:[?:|+!=]{0,2}=>?)`,
  // YAML may put a tag, an anchor or a block's sign before the value. The shell's `:-` gives a default.
  String.raw` {0,40}:(?:-|${QUOTE}(?= )|(?: +(?:!!\w+|&\w+|[|>][+-]?(?=\r?\n)))*(?:\s+-(?= ))?)`,
  String.raw`\s{1,40}(?:AS|is|or|\|\||\?\?)(?=\s)`,
  // A `name` with its `value`, in YAML, JSON or XML's attributes.
  String.raw`(?:,|: ?\{)?${GAP}(?:type\W{1,4}\w+\W{0,2}${GAP})?${QUOTE}?(?:value|default)${QUOTE}? ?[:=](?: [|>][+-]?)?`,
  // The text of an element, or of the one after it, as in a property list.
  String.raw`(?<!</[\w:.-]{1,80})(?: [\w:]+="[^"]*"){0,4}>(?:${GAP}<(?:value|string)>)?(?:${GAP}<!\[CDATA\[)?|</(?:key|name)>${GAP}<(?:string|value)>`,
];
/** The next argument of a call or a command, or the only one, as in `setPassword(`. */
const NEIGHBOURS = [String.raw`,|(?=\()|\s{1,60}-(?= )| \\(?=\r?\n)| (?:--body|-b|\|)(?= )|(?=\s)`];
/** What leads to a literal, as in `env.X ?? "…"`, `getenv("X", "…")` or `SecretStr(b"…")`. */
const WRAPPER = String.raw`(?:[\w.]{1,60}(?:[([][\w"' ]{1,60}[)\]])? (?:\|\||\?\?|or) |[\w.]{1,40}\(["']\w{1,60}["'], ?(?:default=)?)?(?:(?:new )?[\w.:]{0,40}\(${GAP}(?:default ?= ?)?){0,2}(?:[bfru@]{1,2}(?=["']))?(?:""(?=")|''(?='))?`;
/** The shell prints a literal to encode it, as in `$(echo -n … | base64)`. */
const ECHO = String.raw`(?:"?\$\((?:echo(?: -n)?|printf(?: ["']?%s["']?)?) )?`;
/** A full stop may end the sentence. One that a word follows, or a parenthesis, makes it code. */
const BARE = String.raw`([\w+/!#%^&@~*?-][\w+/!#%^&@~*?$-]{5,2000}(?:[.:][\w+/-]{6,2000}){0,3}={0,2})(?:(?=&\w+=)|(?![\w(+/!#%^&@$:=[{-]|[.<]\w))`;
const LITERAL = String.raw`${ECHO}(?:(?:\[${GAP})?${WRAPPER}${QUOTE}((?:[^\s"'\`“”‘’\\]|\\(?![nrtxu"'\`\s])){6,2000}?)(?=${QUOTE})|${QUOTE}?${BARE})`;
/** Each link is tried in turn, since the first that fits may lead to a type's name. */
const LINKS = [...SIGNS, ...NEIGHBOURS].map((link) => new RegExp(`${CLOSE}(?:${link})${GAP}${LITERAL}`, "y"));
/** Only a password may have blanks. */
const PHRASE = new RegExp(
  String.raw`${CLOSE}(?:${SIGNS.join("|")}|(?<=--[\w-]{1,60}) )${GAP}${WRAPPER}${QUOTE}((?:[^\s"'\`“”‘’\\]{1,40} ){1,7}[^\s"'\`“”‘’\\]{1,40})(?=${QUOTE})`,
  "y",
);
/** `{ value: …, name: KEY }`, up to the name. */
const VALUE_FIRST = new RegExp(
  String.raw`\bvalue${QUOTE}? ?[:=] ?${QUOTE}?${BARE}(?=${QUOTE}?,?${GAP}${QUOTE}?(?:name|key)${QUOTE}? ?[:=] ?${QUOTE}?$)`,
);

/** How far before its name a value may stand. */
const REACH = 200;

/** Those whose name has one of the keywords at one of the offsets. */
export function* assignmentsAt(text: string, offsets: readonly number[]): Generator<Assignment> {
  let end = 0;
  for (const offset of offsets) {
    if (offset < end || !matchesAt(NAME_END, text, offset)) continue;
    end = NAME_END.lastIndex;
    const name = nameUpTo(text, offset, end);
    if (!saysSecret(name)) continue;
    for (const [at, link] of LINKS.entries()) {
      link.lastIndex = end;
      const match = link.exec(text);
      const value = match?.[1] ?? match?.[2];
      if (value) yield assignmentOf(name, value, link.lastIndex, at < SIGNS.length);
    }
    PHRASE.lastIndex = end;
    const phrase = /(?:pass(?:word|wd|phrase)?|pwd)$/i.test(name) ? PHRASE.exec(text)?.[1] : undefined;
    if (phrase) yield assignmentOf(name, phrase, PHRASE.lastIndex, true);
    const from = Math.max(0, end - name.length - REACH);
    const first = VALUE_FIRST.exec(text.slice(from, end - name.length));
    if (first?.[1]) yield assignmentOf(name, first[1], from + first.index + first[0].length, true);
  }
}

function nameUpTo(text: string, middle: number, end: number): string {
  NAME_START.lastIndex = middle;
  return (NAME_START.exec(text)?.[1] ?? "") + text.slice(middle, end);
}

function assignmentOf(name: string, value: string, end: number, isExplicit: boolean): Assignment {
  return { name, value, start: end - value.length, end, isExplicit };
}
