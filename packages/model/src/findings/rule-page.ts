import { redactSecrets } from "@adl/secrets";
import type { Example, RuleInfo } from "./rule-info.ts";

/** One file of a rule's example, ready to be shown. The body of a skill has no path. */
export interface ExampleFile {
  readonly path: string | undefined;
  readonly text: string;
}

const MOST_LINES = 40;
const MOST_COLUMNS = 200;

/** Cuts a huge example short, masks a credential that would alarm a scanner, and shows hidden characters by code. */
function presentable(text: string): string {
  const lines = redactSecrets(text).trimEnd().split("\n");
  return (lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES / 4), "…"] : lines)
    .map((line) => (line.length > MOST_COLUMNS ? `${line.slice(0, MOST_COLUMNS / 2)}…` : line))
    .join("\n")
    .replace(/[^\P{C}\n\t]/gu, (hidden) => {
      const code = (hidden.codePointAt(0) ?? 0).toString(16).toUpperCase();
      return `<U+${code.padStart(4, "0")}>`;
    });
}

function filesOf(example: Example): ExampleFile[] {
  if (typeof example === "string") return [{ path: undefined, text: presentable(example) }];
  return Object.entries(example).map(([path, text]) => ({ path, text: presentable(text) }));
}

/** The good example leaves out the files that are the same in the bad one. */
export function examplesOf(rule: RuleInfo): { readonly bad: ExampleFile[]; readonly good: ExampleFile[] } {
  const bad = filesOf(rule.bad);
  const good = filesOf(rule.good);
  const changed = good.filter((file) => !bad.some(({ path, text }) => path === file.path && text === file.text));
  return { bad, good: changed.length > 0 ? changed : good };
}

/** Plain text as Markdown that shows the same characters. Code spans stay code spans. */
export function escapeMarkdown(text: string): string {
  return text.replace(/`[^`]*`|[\\*_<>[\]|$]/g, (found) => (found.length > 1 ? found : `\\${found}`));
}

/** A Markdown code block that no text in it can close. */
export function fenced(text: string, language: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

function codeBlock({ path, text }: ExampleFile): string {
  const block = fenced(text, path?.split(".").at(-1) ?? "adl");
  return path === undefined ? block : `\`${path}\`\n\n${block}`;
}

/** What a rule finds and why, with a bad and a good example, as Markdown under a `## rule-id` heading. */
export function rulePage(rule: RuleInfo): string {
  const { bad, good } = examplesOf(rule);
  const blocks = [
    `## ${rule.id}`,
    `${escapeMarkdown(rule.finds)}. Default level: **${rule.severity}**.`,
    escapeMarkdown(rule.why),
    "**Reported**",
    ...bad.map(codeBlock),
    "**Write instead**",
    ...good.map(codeBlock),
  ];
  return `${blocks.join("\n\n")}\n`;
}
