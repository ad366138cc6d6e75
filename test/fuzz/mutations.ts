// Small random changes to a text. Those of words, values and lines keep most files readable, and so reach further.
import type { seeded } from "../../bench/random.js";

export type Random = ReturnType<typeof seeded>;

const words = (text: string) => text.trim().split(/\s+/);

const PIECES = [
  ...words(`WHEN THEN ALWAYS NEVER ASSERT( DEFINE CONST COMPONENT AS INCLUDE FOREACH END DEFER STEP
    {{ }} {{- -}} {{end}} {{else}} ( ) [ ] { } " ' \` \`\`\` : # - | > &a *a <<: --- ... \\ \${ < , = ? ! %YAML
    null 0 __proto__ constructor * ** / ../ % %zz [!a- {a,b} $1 $& file:// @`),
  ...["\n", "\n  ", "\r\n", "\r", "\t", " ", ": ", "- "],
  ...["\uFEFF", "\u0085", "\u2028", "\uFDD0", "\ud83d", "😀", "é", "İ", "漢", "\0"],
  ...["{{ if .a }}", "{{ range .a }}", "{{ with .Values }}", '{{ define "a" }}', "{{ `a` }}", "{{/* a */}}"],
  ...['{{ include "a" . | nindent 2 }}', '{{ .Files.Get "a.md" | indent 4 }}', "{{ tpl .Values.a . }}"],
  ...["# adl-ignore missing-then\n", "# adl-ignore-file x\n"],
  ...["\n<!--\n", "\n-->\n", "\n<pre>\n", "</pre>", "\n> ```\n", "\n\n    "],
  ...["[a](b.md)", "![a](<b c.png>)", "\n[a]: ../b%20c.md#d\n", "`scripts/a.sh`"],
];

/** What the grammar of a rule's phrases gives a meaning to, and names that every JavaScript object has. */
const RULE_WORDS = [
  ...words(`AND OR NOT and or not no never always only unless except if when then before after without until either
    neither nor but is are isn't don't must may should the a all any it them first otherwise delete remove keep use
    > >= < <= == != between above below over under exceeds 0 1 -1 80% 1.5 1e999 1,000 two half 5m seconds GiB
    , ; . : ( ) " constructor toString valueOf __proto__`),
  ...["at least", "at most", "more than", "or more", "instead of", "do not", "no more than"],
];

const VALUES = [
  ...words(`null true 0 -1 1.5 1e999 "" " " [] {} [null] [[]] [{}] {"a":null} {"__proto__":{}} "__proto__" "constructor"
    "toString" "." ".." "../a" "*" "(" "[" "\\\\" "\\n" "\\u0000" "a/b" "{{" "\${A}"`),
  `"${"a".repeat(300)}"`,
];

function replaceMatch(text: string, pattern: RegExp, { pick }: Random, replace: (found: string) => string) {
  const found = pick([...text.matchAll(pattern)]);
  return found ? text.slice(0, found.index) + replace(found[0]) + text.slice(found.index + found[0].length) : text;
}

function changeCharacters(text: string, other: string, { below, pick }: Random) {
  const at = below(text.length + 1);
  const end = Math.min(text.length, at + below(pick([2, 10, 80])));
  const from = below(other.length);
  const insertion = pick([
    () => "",
    () => pick(PIECES),
    () => pick(PIECES),
    () => pick(PIECES).repeat(below(40)),
    () => text.slice(at, end).repeat(2),
    () => other.slice(from, from + below(120)),
  ])();
  return text.slice(0, at) + insertion + text.slice(pick([at, end]));
}

function changeWord(text: string, other: string, random: Random) {
  const { below, pick } = random;
  const phrase = () => Array.from({ length: 1 + below(4) }, () => pick(RULE_WORDS)).join(" ");
  return replaceMatch(text, /[\w%-]+/g, random, (word) =>
    pick([phrase, () => `${word} ${phrase()}`, () => pick(words(other)), () => pick(words(text))])(),
  );
}

/** In YAML or JSON. */
function changeValue(text: string, _other: string, random: Random) {
  return replaceMatch(text, /(?<=: ?|- |\[)(?:"[^"\n]*"|\[[^[\]\n]*\]|\{[^{}\n]*\}|\w[^\n,\]}]*)/g, random, () =>
    random.pick(VALUES),
  );
}

function changeLine(text: string, other: string, random: Random) {
  const { pick } = random;
  return replaceMatch(text, /.+\n?/g, random, (line) => {
    const margin = /^ */.exec(line)[0];
    return pick([
      () => "",
      () => line + line,
      () => `  ${line}`,
      () => line.slice(2),
      () => `${line}${pick(text.split("\n"))}\n`,
      () => `${line}${margin}${pick(other.split("\n")).trimStart()}\n`,
      // Two rules that differ in little are the ones that get compared.
      () => line + changeWord(line, other, random),
    ])();
  });
}

const CHANGES = [changeCharacters, changeCharacters, changeWord, changeValue, changeLine, changeLine];

/** `other` is a text to borrow from. */
export function mutate(text: string, other: string, random: Random): string {
  return random.pick(CHANGES)(text, other, random);
}
