import { seeded } from "../../bench/random.js";

/** One planted mistake: the file's new lines, the line (from 1) that must be reported, and the rules that may report it. */
export interface Mutant {
  kind: string;
  lines: string[];
  line: number;
  rules: string[];
}

type Random = ReturnType<typeof seeded>;
type Mutation = (lines: string[], at: number, random: Random, tools: Set<string>) => Omit<Mutant, "kind"> | undefined;

const replacing = (lines: string[], at: number, text: string, ...rules: string[]) => ({
  lines: lines.with(at, text),
  line: at + 1,
  rules,
});

function slip(word: string, { below, pick }: Random) {
  const letters = [...(word === word.toUpperCase() ? "ABCDEFGHIJKLMNOPQRSTUVWXYZ" : "abcdefghijklmnopqrstuvwxyz")];
  for (;;) {
    const at = below(word.length);
    const [before, own, after] = [word.slice(0, at), word[at], word.slice(at + 1)];
    const changed = pick([
      before + after,
      before + pick(letters) + after,
      before + own + pick(letters) + after,
      before + after.slice(0, 1) + own + after.slice(1),
    ]);
    if (changed !== word && /[a-z]/i.test(own) && !/^[\d-]/.test(after)) return changed;
  }
}

/** A keyword turned into one of these is legal ADL: prose. */
const ENGLISH =
  /^(?:[TW]?HEN|WEN|TEN|THE[MYE]?|TH[AI]N|TEEN|THEW|WREN|WHE[TYWE]|[FLS]?EVER|NEWER|ASSE[NR]?TS?|ASSORT|[DR]EFINE[DSR]?|DEFILE|DESCRIPTIONS|COMPONENTS|DOMAINS|CO[AN]?STS?|CONS)$/;

/** So is a name such as CHEN or REVER. Its first letter is not beside the keyword's on a keyboard, so it is no slip. */
const NAME = /^(?:[^QWERTYASFG]HEN|[^NBMHJ]EVER)$/;

/** The lines of the statement that starts at a line: up to the next one that is not indented deeper and continues nothing. */
function statementEnd(lines: string[], at: number) {
  const indent = lines[at].search(/\S/);
  let end = at + 1;
  const continues = (line = "") =>
    line.search(/\S/) > indent || (line.search(/\S/) === indent && /^\s*(?:THEN\b|AND\b|[a-z"])/.test(line));
  while (continues(lines[end])) end++;
  return end;
}

function inserting(lines: string[], at: number, change: (first: string) => string, rule: string) {
  const end = statementEnd(lines, at);
  const copy = lines.slice(at, end);
  if (copy.some((line) => line.includes("{{"))) return undefined;
  return { lines: lines.toSpliced(end, 0, change(copy[0]), ...copy.slice(1)), line: end + 1, rules: [rule] };
}

const MUTATIONS: Record<string, Mutation> = {
  "drop a THEN"(lines, at) {
    // With a colon or a second THEN in it, what is left is a rule of another form.
    const rest = lines.slice(at, statementEnd(lines, at)).join("\n").replace(" THEN", "");
    if (!/^\s*WHEN .* THEN\b/.test(lines[at]) || /:(?:\s|$)|\bTHEN\b|\{\{/.test(rest.replace(/"[^"\n]*"/g, "")))
      return undefined;
    return replacing(lines, at, lines[at].replace(" THEN", ""), "missing-then");
  },
  "misspell a keyword"(lines, at, random) {
    const keywords = [
      ...lines[at].matchAll(
        /(?<=^\s*)(?:WHEN|THEN|ALWAYS|NEVER|ASSERT|DEFINE|DESCRIPTION)\b|(?<=^\s*DEFINE )[A-Z]+|(?<=^\s*WHEN (?:(?!THEN).)*)THEN/g,
      ),
    ];
    if (keywords.length === 0) return undefined;
    const { 0: keyword, index } = random.pick(keywords);
    const wrong = slip(keyword, random);
    return ENGLISH.test(wrong) || NAME.test(wrong)
      ? undefined
      : replacing(
          lines,
          at,
          lines[at].slice(0, index) + wrong + lines[at].slice(index + keyword.length),
          "misspelled-keyword",
        );
  },
  "repeat a rule": (lines, at) =>
    /^\s*(?:WHEN|ALWAYS|NEVER|ASSERT)\b(?!\(DEFER)/.test(lines[at])
      ? inserting(lines, at, (first) => first, "duplicate-rule")
      : undefined,
  "add the opposite of a rule": (lines, at) =>
    /^\s*(?:ALWAYS|NEVER)\b.*[^:]$/.test(lines[at])
      ? inserting(
          lines,
          at,
          (first) => first.replace(/ALWAYS|NEVER/, (word) => (word === "NEVER" ? "ALWAYS" : "NEVER")),
          "conflicting-rules",
        )
      : undefined,
  "break a reference"(lines, at, random) {
    const isListed =
      /^\s*- /.test(lines[at]) &&
      lines
        .slice(0, at)
        .findLast((line) => !/^\s*- /.test(line))
        ?.includes("promptRefs:");
    const names =
      isListed || /promptRefs: \[/.test(lines[at]) ? lines[at].match(/(?<=[[ ])[a-z][\w-]+(?=[,\]]|$)/g) : null;
    const name = names && random.pick(names);
    return name ? replacing(lines, at, lines[at].replace(name, slip(name, random)), "unknown-reference") : undefined;
  },
  "misname a tool argument"(lines, at, random, tools) {
    const found = [...lines[at].matchAll(/(?<=\b(\w+)\((?:[^()]*, )?)\w+(?==)/g)].filter(([, tool]) => tools.has(tool));
    if (found.length === 0) return undefined;
    const { 0: name, index } = random.pick(found);
    return replacing(
      lines,
      at,
      lines[at].slice(0, index) + slip(name, random) + lines[at].slice(index + name.length),
      "unknown-argument",
    );
  },
};

/** Every mistake of every kind that can be planted in a file, one at a time. */
export function mutantsOf(text: string, seed: number, tools: Set<string>): Mutant[] {
  const random = seeded(seed);
  const lines = text.split("\n");
  return Object.entries(MUTATIONS).flatMap(([kind, mutate]) =>
    lines.flatMap((_, at) => {
      const mutant = mutate(lines, at, random, tools);
      return mutant ? [{ kind, ...mutant }] : [];
    }),
  );
}
