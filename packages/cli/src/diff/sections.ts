// A difference as titled lists of lines, which the terminal and Markdown reports only dress differently.

import { EVERY_TOOL, type MemberChange, type TokenChange, type ToolChange } from "@adl/compiler";
import { appendTo, listOf } from "@adl/model";
import type { LocatedRule, LocatedRuleChange, PromptDiff } from "@adl/workspace";
import { counted, grouped } from "../reports/paint.ts";

export interface DiffLine {
  /** `>` is for what has moved, and a blank for what only explains. */
  readonly sign: "+" | "-" | ">" | "!" | " ";
  readonly text: string;
}

export interface DiffSection {
  readonly title: string;
  readonly lines: readonly DiffLine[];
}

const MOST_NAMES = 8;
/** Of a longer run of rules that moved together, only the first and the last are shown. */
const MOST_MOVED = 4;

/** Those that are empty are left out. */
export function sectionsOf(diff: PromptDiff): DiffSection[] {
  const sections: DiffSection[] = [
    { title: "Tools", lines: diff.tools.map(toolLine) },
    { title: "Agents and skills", lines: diff.members.flatMap(memberLines) },
    {
      title: "Descriptions",
      lines: diff.descriptions.flatMap(({ kind, name, before, after }) => [
        ...marked(" ", `${kind} ${name}`),
        ...marked("-", before),
        ...marked("+", after),
      ]),
    },
    {
      title: "Order of skills",
      lines: diff.order.flatMap(({ crew, before, after }) => [
        ...marked(" ", `crew ${crew}`),
        ...marked("-", before.join(", ")),
        ...marked("+", after.join(", ")),
      ]),
    },
    { title: "Rules", lines: ruleLines(diff.rules) },
    { title: "Tokens", lines: tokenLines(diff.tokens) },
    {
      title: "New findings",
      lines: diff.findings.flatMap(({ file, line, severity, rule, message }) =>
        marked("!", `${file}:${line}: ${severity} ${rule}: ${message}`),
      ),
    },
  ];
  return sections.filter(({ lines }) => lines.length > 0);
}

export function diffSummary({ differs, commit, rules, tools, tokens, findings }: PromptDiff): string {
  const since = `since ${commit.slice(0, 7)}`;
  if (!differs) return `No text that a model gets has changed ${since}.`;
  const countOf = (items: readonly { change: string }[], noun: string, change: string): [number, string] => {
    const { length } = items.filter((item) => item.change === change);
    return [length, `${counted(length, noun)} ${change}`];
  };
  const counts: [number, string][] = [
    ...["gained", "lost"].map((change) => countOf(tools, "tool", change)),
    ...["added", "changed", "moved", "removed"].map((change) => countOf(rules, "rule", change)),
    [findings.length, counted(findings.length, "new finding")],
  ];
  const parts = counts.filter(([count]) => count > 0).map(([, words]) => words);
  return `${counted(tokens.length, "text")} changed ${since}${parts.length > 0 ? `: ${listOf(parts)}` : ""}.`;
}

function marked(sign: DiffLine["sign"], text: string): DiffLine[] {
  return text.split(/\r?\n/).map((line) => ({ sign, text: line }));
}

function toolLine({ change, tool, agents }: ToolChange): DiffLine {
  const name = tool === EVERY_TOOL ? "every tool that is not disabled" : tool;
  return { sign: change === "gained" ? "+" : "-", text: `${name}, ${change} by ${listOf(agents, "and", MOST_NAMES)}` };
}

function memberLines({ change, kind, name, description, modules }: MemberChange): DiffLine[] {
  const loads = modules.length > 0 ? ` (loads ${listOf(modules)})` : "";
  return marked(change === "added" ? "+" : "-", `${kind} ${name}${loads}${description && `: ${description}`}`);
}

/** Neighbours that share a file and reach the same agents stand under one heading. */
function ruleLines(changes: readonly LocatedRuleChange[]): DiffLine[] {
  const groups = new Map<string, LocatedRuleChange[]>();
  for (const change of changes) appendTo(groups, `${ruleOf(change).file} → ${reachOf(change)}`, change);
  return [...groups].flatMap(([heading, own], at) => {
    const width = own.reduce((most, change) => Math.max(most, `${ruleOf(change).line}`.length), 0);
    const numbered = (sign: DiffLine["sign"], line: number | "", text: string): DiffLine[] =>
      marked(sign, text).map((part, row) => ({
        sign,
        text: `${(row === 0 ? `${line}` : "").padStart(width + 2)}  ${part.text}`,
      }));
    const lines = own.flatMap((change, place): DiffLine[] => {
      const { before, after } = change;
      const { line, text, under } = ruleOf(change);
      const isShown =
        under === undefined ||
        under.startsWith("DEFINE ") ||
        own
          .slice(Math.max(0, place - 1), place)
          .some((above) => ruleOf(above).under === under || ruleOf(above).text.startsWith(under));
      const context = isShown ? [] : numbered(" ", "", `under ${under}`);
      if (change.change !== "moved")
        return [
          ...context,
          ...(before ? numbered("-", after ? line : before.line, before.text) : []),
          ...(after ? numbered("+", line, after.text) : []),
        ];
      const run = own.slice(Math.max(0, place - 1), place + 2).filter((other) => other.change === "moved");
      if (run.length === 3 && own.length > MOST_MOVED)
        return own[place - 2]?.change === "moved" ? [] : numbered(">", "", "…");
      return [...context, ...numbered(">", line, `${text}  (${moveOf(change)})`)];
    });
    return [...(at > 0 ? marked(" ", "") : []), ...marked(" ", heading), ...lines];
  });
}

function ruleOf({ before, after }: LocatedRuleChange): LocatedRule {
  return (after ?? before) as LocatedRule;
}

function reachOf({ agents, skills }: LocatedRuleChange): string {
  const names = listOf(agents, "and", MOST_NAMES);
  if (skills.length === 0) return names;
  return `${names && `${names}, `}with the skill ${listOf(skills, "or", MOST_NAMES)}`;
}

function moveOf({ before, after }: LocatedRuleChange): string {
  if (!before || !after || (before.file === after.file && before.line === after.line && before.under === after.under))
    return "moved in the prompt";
  const from = before.file === after.file ? `line ${before.line}` : `${before.file}:${before.line}`;
  return `moved from ${from}${before.under === after.under || before.under === undefined ? "" : `, under ${before.under}`}`;
}

function tokenLines(changes: readonly TokenChange[]): DiffLine[] {
  const rows = changes.map(({ kind, name, before, after }) => {
    const growth = (after ?? 0) - (before ?? 0);
    const count = (tokens: number | null): string => (tokens === null ? "none" : grouped(tokens)).padStart(7);
    return {
      label: `${kind} ${name}`,
      counts: `${count(before)} → ${count(after)}  ${growth > 0 ? "+" : ""}${grouped(growth)}`,
    };
  });
  const width = rows.reduce((most, { label }) => Math.max(most, label.length), 0);
  return rows.map(({ label, counts }) => ({ sign: " ", text: `${label.padEnd(width)} ${counts}` }));
}
