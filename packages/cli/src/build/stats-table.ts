import type { AgentStats, CrewStats, Size, Stats } from "@adl/compiler";
import { shownText } from "../output.ts";
import { grouped, type Paint } from "../reports/paint.ts";

const BAR_WIDTH = 30;
const MOST_NAME_WIDTH = 40;
const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

function bar(share: number): string {
  const eighths = share > 0 ? Math.max(1, Math.round(Math.min(share, 1) * BAR_WIDTH * 8)) : 0;
  return "█".repeat(eighths >> 3) + (EIGHTHS[eighths % 8] ?? "");
}

export function* statsTable({ tokenizer, crews }: Stats, paint: Paint): Generator<string> {
  for (const crew of crews) yield* crewTable(crew, paint);
  yield tokenizerNote(tokenizer);
}

/** The largest comes first in each part, and all of a crew's bars have one scale. */
function* crewTable(
  { name, namespace, agents, skills, catalog, configMap }: CrewStats,
  paint: Paint,
): Generator<string> {
  const counted = agents.filter((agent) => "tokens" in agent);
  const parts: [title: string, rows: readonly (Size & { readonly name: string })[]][] = [
    ["Agents: tokens in every call", counted],
    ["Skills: tokens when selected", skills],
    [
      name === null ? "Listing of skills: tokens in every session" : "Coordinator: tokens in every selection",
      catalog ? [{ name: "catalog", ...catalog }] : [],
    ],
  ];
  const rows = parts.flatMap(([, own]) => own);
  const largest = rows.reduce((most, { tokens }) => Math.max(most, tokens), 1);
  const width = Math.min(
    MOST_NAME_WIDTH,
    rows.reduce((most, row) => Math.max(most, row.name.length), "skills".length),
  );
  const line = (label: string, count: number, rest: string): string =>
    `    ${shownText(label).padEnd(width)} ${grouped(count).padStart(9)}  ${rest}`.trimEnd() + "\n";

  const title = name === null ? "No crew" : `Crew ${name}`;
  yield `${paint("strong", shownText(namespace === undefined ? title : `${title} in ${namespace}`))}\n`;
  for (const [heading, own] of parts) {
    if (own.length > 0) yield `\n  ${heading}\n`;
    for (const { name: label, tokens, budget = Infinity } of own.toSorted((a, b) => b.tokens - a.tokens)) {
      const drawn = bar(tokens / largest);
      yield line(
        label,
        tokens,
        tokens > budget ? paint("warning", `${drawn} over the budget of ${grouped(budget)}`) : paint("info", drawn),
      );
    }
  }
  for (const agent of agents)
    if ("error" in agent) yield `\n  ${shownText(`${agent.name} is not counted: ${agent.error}`)}\n`;
  if (configMap) {
    const share = configMap.bytes / configMap.limit;
    const gauge = paint(share > 1 ? "error" : "info", bar(share).padEnd(BAR_WIDTH, "·"));
    yield `\n  ConfigMap: bytes\n${line("skills", configMap.bytes, `${gauge} ${(share * 100).toFixed(1)}% of 1 MiB`)}`;
  }
  yield "\n";
}

function tokenizerNote(tokenizer: string): string {
  return `Tokens are counted with ${tokenizer}; other models' tokenizers give somewhat different counts.\n`;
}

/** In the order of the prompt, with each part's share of it. */
export function* agentTable(
  { name, tokens: total, budget, tokenizer, modules }: AgentStats,
  paint: Paint,
): Generator<string> {
  const rows = modules.flatMap(({ components, ...module }) => [
    { label: module.name, tokens: module.tokens, style: "info" as const },
    ...(components.length > 1 ? components : []).map((part) => ({
      label: `  ${part.name || "(before the first DEFINE)"}`,
      tokens: part.tokens,
      style: "gutter" as const,
    })),
  ]);
  const width = Math.min(
    MOST_NAME_WIDTH,
    rows.reduce((most, { label }) => Math.max(most, label.length), 0),
  );
  const excess =
    budget !== undefined && total > budget ? paint("warning", `, over the budget of ${grouped(budget)}`) : "";
  yield `${paint("strong", `Agent ${shownText(name)}: ${grouped(total)} tokens in every call`)}${excess}\n\n`;
  for (const { label, tokens, style } of rows) {
    const share = tokens / (total || 1);
    yield `  ${shownText(label).padEnd(width)} ${grouped(tokens).padStart(7)} ${`${Math.round(100 * share)}%`.padStart(4)}  ${paint(style, bar(share))}\n`;
  }
  yield `\n${tokenizerNote(tokenizer)}`;
}
