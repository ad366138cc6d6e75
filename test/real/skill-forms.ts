// SKILL.md files as people write and misplace them. NAME stands for the form's own name.

const SAYS = "Reconcile a ledger.";
const BODY = "Total each account.\n";

const fields = (...lines: string[]) => ["---", ...lines, "---", BODY].join("\n");
const described = (...lines: string[]) => fields("name: NAME", ...lines);
const plus = (...lines: string[]) => described(`description: ${SAYS}`, ...lines);
const named = (name: string) => fields(`name: ${name}`, `description: ${SAYS}`);
const PLAIN = plus();

const TEXTS: Record<string, string> = {
  plain: PLAIN,
  "blank-line": `\n${PLAIN}`,
  "comment-above": `<!-- Ours. -->\n${PLAIN}`,
  "indented-opening": ` ${PLAIN}`,
  "space-after-opening": PLAIN.replace("---", "--- "),
  "space-after-closing": PLAIN.replace("\n---", "\n--- "),
  "no-front-matter": BODY,
  "empty-front-matter": fields(),
  unclosed: PLAIN.replace("\n---", ""),
  bom: `\ufeff${PLAIN}`,
  crlf: PLAIN.replaceAll("\n", "\r\n"),
  "empty-body": PLAIN.replace(BODY, ""),
  "no-final-newline": PLAIN.replace(`\n${BODY}`, ""),
  "no-name": fields(`description: ${SAYS}`),
  "empty-name": named('""'),
  "null-name": named(""),
  "name-of-64": named("NAME".padEnd(58, "x")),
  "name-of-70": named("NAME".padEnd(70, "x")),
  "other-name": named("NAME-too"),
  "odd-name": named("My NAME_v2:x"),
  "accented-name": named("NAME-café"),
  "number-name": named("123"),
  "list-name": named("[NAME]"),
  "no-description": described(),
  "empty-description": described('description: ""'),
  "blank-description": described('description: " "'),
  "null-description": described("description:"),
  "number-description": described("description: 42"),
  "yes-description": described("description: yes"),
  "true-description": described("description: true"),
  "list-description": described("description:", "  - Reconcile.", "  - Total."),
  "bracket-description": described("description: [Reconcile a ledger]"),
  "map-description": described("description:", "  when: totals disagree"),
  "long-description": described(`description: ${"Reconcile it. ".repeat(100)}`),
  colon: described("description: Use when: totals disagree"),
  "colon-at-end": described("description: Use when:"),
  "colon-and-quotes": described('description: Use when: they say "it won\'t add up"'),
  "colon-wrapped": described("description: Use when: totals", "  disagree"),
  "colon-on-second-line": described("description: Reconcile a ledger.", "  Use when: totals disagree"),
  "colon-in-other-field": plus("compatibility: Needs: git"),
  "colon-in-hyphenated-field": plus("argument-hint: Give: a year"),
  "colon-in-metadata": plus("metadata:", "  note: Needs: git"),
  folded: described("description: >", `  ${SAYS}`),
  literal: described("description: |", `  ${SAYS}`, "  Total it."),
  wrapped: described(`description: ${SAYS}`, "  Total it."),
  "next-line": described("description:", `  ${SAYS}`),
  "runs-on": plus("Total it."),
  "quoted-runs-on": described(`description: "${SAYS}`, 'Total it."'),
  "quoted-word": described('description: "Ledger" work'),
  "inner-quotes": described('description: "Say "hi" first"'),
  "inner-apostrophe": described("description: 'It won't add up'"),
  "open-quote": described(`description: "${SAYS}`),
  "bad-escape": described('description: "Match \\d+ digits"'),
  escapes: described('description: "Say \\"hi\\" if it won\'t"'),
  "starts-with-at": described("description: @ledger work"),
  "starts-with-backtick": described("description: `ledger` work"),
  "starts-with-star": described("description: **Ledger** work"),
  "starts-with-bracket": described("description: [beta] Ledger work"),
  "starts-with-percent": described("description: % of a ledger"),
  angles: described("description: Reconcile <ledger> when a > b"),
  dashes: described("description: Reconcile --- a ledger"),
  hash: described("description: Reconcile ledger #1"),
  "duplicate-key": plus("description: Again."),
  "duplicate-other-key": plus("license: MIT", "license: MIT"),
  "capital-keys": fields("Name: NAME", `Description: ${SAYS}`),
  "tab-indent": plus("metadata:", "\tauthor: us"),
  "unknown-keys": plus("origin: ours", "tags: [a, b]"),
  "text-metadata": plus("metadata: ours"),
  "list-metadata": plus("metadata:", "  - ours"),
  "null-metadata": plus("metadata:"),
  "nested-metadata": plus("metadata:", "  team:", "    size: 3"),
  "list-license": plus("license: [MIT]"),
  "map-compatibility": plus("compatibility:", "  git: 2"),
  "tool-list": plus("allowed-tools:", "  - Read"),
  "hint-list": plus("argument-hint: [year]"),
  "hint-twice": plus("argument-hint: [year] [month]"),
  "star-in-other-field": plus("paths: **/*.csv"),
  "at-in-other-field": plus("author: @us"),
  restricted: plus("disable-model-invocation: true", "disallowed-tools: Bash"),
};

const PLACES: Record<string, string> = {
  "lower-case": ".agents/skills/NAME/skill.md",
  "mixed-case": ".agents/skills/NAME/Skill.md",
  "lone-file": ".agents/skills/NAME.md",
  grouped: ".agents/skills/group/NAME/SKILL.md",
  "grouped-twice": ".agents/skills/group/inner/NAME/SKILL.md",
};

const textOf = (name: string, text = PLAIN) => text.replaceAll("NAME", name);
const pathOf = (name: string) => `.agents/skills/${name}/SKILL.md`;

/** By path. */
export const SKILL_FORMS: Record<string, string | Uint8Array> = Object.fromEntries([
  ...Object.entries(TEXTS).map(([name, text]) => [pathOf(name), textOf(name, text)]),
  ...Object.entries(PLACES).map(([name, path]) => [textOf(name, path), textOf(name)]),
  [pathOf("latin-1"), Buffer.from(`${textOf("latin-1")}Café.\n`, "latin1")],
  [pathOf("utf-16"), Buffer.from(`\ufeff${textOf("utf-16")}`, "utf16le")],
]);
