// A difference as titled lists of lines, which the terminal and Markdown reports only dress differently.

import { EVERY_TOOL, type FieldChange, type MemberChange, type TokenChange, type ToolChange } from "@adl/compiler";
import { listOf } from "@adl/model";
import { appendTo } from "@adl/util";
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

const FILE_SIGNS = { added: "+", removed: "-", changed: "!" } as const;
const MOST_NAMES = 8;
/** Of a longer run of rules that moved together, only the first is shown. */
const MOST_MOVED = 4;

/** Those that are empty are left out. */
export function sectionsOf(diff: PromptDiff): DiffSection[] {
  const sections: DiffSection[] = [
    { title: "Tools", lines: diff.tools.map(toolLine) },
    { title: "Rights", lines: diff.fields.filter(({ areRights }) => areRights).flatMap(fieldLines) },
    { title: "Agents and skills", lines: diff.members.flatMap(memberLines) },
    {
      title: "Descriptions",
      lines: diff.descriptions.flatMap(({ kind, name, before, after }) => [
        ...marked(" ", `${kind} ${name}`),
        ...marked("-", before),
        ...marked("+", after),
      ]),
    },
    { title: "Fields", lines: diff.fields.filter(({ areRights }) => !areRights).flatMap(fieldLines) },
    {
      title: "Files",
      lines: diff.files.flatMap(({ change, name, path, isExecutable }) => {
        const mode = isExecutable === undefined ? "" : `, and is ${isExecutable ? "now" : "no longer"} executable`;
        return marked(FILE_SIGNS[change], `${path} of the skill ${name} is ${change}${mode}`);
      }),
    },
    {
      title: "Order",
      lines: diff.order.flatMap(({ kind, of, before, after }) => [
        ...marked(" ", `the ${kind} of ${listOf(of, "and", MOST_NAMES)}`),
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
    { title: "Not compared", lines: notComparedLines(diff.notCompared) },
    {
      title: "Not reviewed",
      lines: diff.unreviewed[0] ? marked("!", `changed since the last adl review: ${listOf(diff.unreviewed)}`) : [],
    },
  ];
  return sections.filter(({ lines }) => lines.length > 0);
}

export function diffSummary(diff: PromptDiff): string {
  const { differs, commit, rules, tools, fields, files, tokens, findings, notCompared } = diff;
  const since = `since ${commit.slice(0, 7)}`;
  if (!differs) return `No text that a model gets has changed ${since}.`;
  const countOf = (items: readonly { change: string }[], noun: string, change: string): [number, string] => {
    const { length } = items.filter((item) => item.change === change);
    return [length, `${counted(length, noun)} ${change}`];
  };
  const ownersOf = (rights: boolean): [number, string] => {
    const names = [...new Set(fields.flatMap(({ name, areRights }) => (areRights === rights ? name : [])))];
    return [names.length, `the ${rights ? "rights" : "fields"} of ${listOf(names, "and", MOST_NAMES)} changed`];
  };
  const counts: [number, string][] = [
    ...["gained", "lost"].map((change) => countOf(tools, "tool", change)),
    ownersOf(true),
    ...["added", "changed", "moved", "removed"].map((change) => countOf(rules, "rule", change)),
    ownersOf(false),
    ...["added", "changed", "removed"].map((change) => countOf(files, "file", change)),
    [findings.length, counted(findings.length, "new finding")],
    [notCompared.length, `${counted(notCompared.length, "changed file")} not compared`],
  ];
  const parts = counts.filter(([count]) => count > 0).map(([, words]) => words);
  return `${counted(tokens.length, "text")} changed ${since}${parts.length > 0 ? `: ${listOf(parts)}` : ""}.`;
}

function marked(sign: DiffLine["sign"], text: string): DiffLine[] {
  return text.split(/\r?\n/).map((line) => ({ sign, text: line }));
}

function toolLine({ change, tool, agents }: ToolChange): DiffLine {
  const name = tool === EVERY_TOOL ? "every tool that is not disabled" : tool;
  return { sign: change === "gained" ? "+" : "-", text: `${name}, ${change} by ${listOf(agents, "and", Infinity)}` };
}

function fieldLines({ kind, name, removed, added }: FieldChange): DiffLine[] {
  return [
    ...marked(" ", `${kind} ${name}`),
    ...removed.flatMap((field) => marked("-", field)),
    ...added.flatMap((field) => marked("+", field)),
  ];
}

function notComparedLines(files: PromptDiff["notCompared"]): DiffLine[] {
  const byReason = new Map<string, DiffLine[]>();
  for (const { file, lines, reason } of files) {
    const where = lines.length > 0 ? `, ${lines.length > 1 ? "lines" : "line"} ${listOf(lines.map(String))}` : "";
    appendTo(byReason, reason, { sign: "!", text: file + where });
  }
  return [...byReason].flatMap(([reason, lines]) => [...marked(" ", reason), ...lines]);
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
    const lines = runsOf(own).flatMap((run, place, runs): DiffLine[] => {
      const [change] = run as [LocatedRuleChange];
      const { before, after } = change;
      const { line, text } = ruleOf(change);
      const under = unshownParentOf(change, runs[place - 1]?.at(-1));
      const context = under === undefined ? [] : numbered(" ", "", `under ${under}`);
      if (change.change !== "moved")
        return [
          ...context,
          ...(before ? numbered("-", line, before.text) : []),
          ...(after ? numbered("+", line, after.text) : []),
        ];
      const others =
        run.length > 1 ? `, with ${run.length - 1} more, up to line ${ruleOf(run.at(-1) ?? change).line}` : "";
      return [...context, ...numbered(">", line, `${text}  (${moveOf(change)}${others})`)];
    });
    return [...(at > 0 ? marked(" ", "") : []), ...marked(" ", heading), ...lines];
  });
}

/** Each change alone, except in a long run of rules that moved by the same distance. */
function runsOf(changes: readonly LocatedRuleChange[]): LocatedRuleChange[][] {
  const distanceOf = ({ change, before, after, gainedBy, lostBy }: LocatedRuleChange): string | undefined =>
    change === "moved" && before && after
      ? JSON.stringify([before.file, after.line - before.line, gainedBy, lostBy])
      : undefined;
  const runs: LocatedRuleChange[][] = [];
  for (const change of changes) {
    const run = runs.at(-1);
    if (run?.[0] && distanceOf(change) !== undefined && distanceOf(run[0]) === distanceOf(change)) run.push(change);
    else runs.push([change]);
  }
  return runs.flatMap((run) => (run.length > MOST_MOVED ? [run] : run.map((change) => [change])));
}

/** The WHEN or the heading that a rule stands under, unless the lines above show it. */
function unshownParentOf(change: LocatedRuleChange, previous: LocatedRuleChange | undefined): string | undefined {
  const { under } = ruleOf(change);
  const above = previous && ruleOf(previous);
  return under === undefined || under.startsWith("DEFINE ") || above?.under === under || above?.text.startsWith(under)
    ? undefined
    : under;
}

function ruleOf({ before, after }: LocatedRuleChange): LocatedRule {
  return (after ?? before) as LocatedRule;
}

function reachOf({ agents, skills }: LocatedRuleChange): string {
  const names = listOf(agents, "and", MOST_NAMES);
  if (skills.length === 0) return names || "no agent here";
  return `${names && `${names}, `}with the skill ${listOf(skills, "or", MOST_NAMES)}`;
}

function moveOf({ before, after, gainedBy = [], lostBy = [] }: LocatedRuleChange): string {
  const readers = Object.entries({ gained: gainedBy, lost: lostBy })
    .map(([change, names]) => (names.length > 0 ? `; ${change} by ${listOf(names, "and", Infinity)}` : ""))
    .join("");
  if (!before || !after || (before.file === after.file && before.line === after.line))
    return readers ? `moved${readers}` : "moved in the prompt";
  const from = before.file === after.file ? `line ${before.line}` : `${before.file}:${before.line}`;
  return `moved from ${from}${before.under === after.under || before.under === undefined ? "" : `, under ${before.under}`}${readers}`;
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
