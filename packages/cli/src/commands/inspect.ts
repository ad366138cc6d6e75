import { layoutOf } from "@adl/checker";
import { listOf } from "@adl/model";
import { inspectPaths, type Inspection, type InspectRequest } from "@adl/workspace";
import { Command, Option } from "commander";
import { configOption, openWorkspace, type ConfigOption } from "../inputs.ts";
import { escapeControls, print, printPieces, toJson, usesColour } from "../output.ts";
import { counted, painter, type Paint } from "../reports/paint.ts";
import { rulesLine } from "../reports/summary.ts";
import { padded, widthOf } from "../width.ts";

interface InspectOptions extends ConfigOption, InspectRequest {
  readonly tables?: boolean;
  readonly format: "pretty" | "json";
}

export function inspectCommand(): Command {
  return new Command("inspect")
    .description("show how each rule was read, and what was not understood")
    .argument("[paths...]", "files or folders, or - for manifests on standard input")
    .option("--agent <name>", "only what this agent gets")
    .option("--about <words>", "only what speaks of this")
    .addOption(new Option("--unread", "only the rules that are unread or partly read").conflicts("tables"))
    .option("--tables", "draw the decision tables, and list the types of their subjects")
    .addOption(new Option("--format <name>", "how to print it").choices(["pretty", "json"]).default("pretty"))
    .addOption(configOption())
    .action((paths: readonly string[], options: InspectOptions) => {
      const inspection = inspectPaths(openWorkspace(options), paths, options);
      if (options.format === "json") print(`${toJson(inspection, 2)}\n`);
      else printPieces((options.tables ? tablesReport : rulesReport)(inspection, painter(usesColour())));
    });
}

const WIDEST_CELL = 60;

function* rulesReport({ rules, summary }: Inspection, paint: Paint): Generator<string> {
  let heading = "";
  for (const { file, line, text, reading, understanding, tokens, agents } of rules) {
    const own = escapeControls(agents.length > 0 ? `${file} → ${listOf(agents, "and", 6)}` : file);
    if (own !== heading) yield `${heading && "\n"}${paint("strong", own)}\n`;
    heading = own;
    const state = understanding === "read" ? "" : `, ${paint("warning", understanding)}`;
    yield `${paint("gutter", String(line).padStart(5))}  ${escapeControls(text)}  (${counted(tokens, "token")}${state})\n`;
    for (const { label, text: words, doubt } of reading)
      yield `         ${paint("info", `${label}:`)} ${escapeControls(doubt ? `${words} (unsure: ${doubt})` : words)}\n`;
  }
  yield rules.length > 0 ? `\n${rulesLine(summary)}.\n` : "No such rules.\n";
}

function* tablesReport({ tables, subjects }: Inspection, paint: Paint): Generator<string> {
  const shortened = (text: string): string =>
    escapeControls(text.length > WIDEST_CELL ? `${text.slice(0, WIDEST_CELL - 1)}…` : text);
  function* columns(rows: readonly (readonly string[])[]): Generator<string> {
    const cells = rows.map((row) => row.map(shortened));
    const widths =
      cells[0]?.map((_, at) => cells.reduce((widest, row) => Math.max(widest, widthOf(row[at] ?? "")), 0)) ?? [];
    for (const [place, row] of cells.entries()) {
      const line = row
        .map((cell, at) => padded(cell, widths[at] ?? 0))
        .join(" │ ")
        .trimEnd();
      yield `  ${line.replaceAll("NO RULE", paint("warning", "NO RULE"))}\n`;
      if (place === 0) yield `  ${widths.map((width) => "─".repeat(width)).join("─┼─")}\n`;
    }
  }
  for (const table of tables) {
    yield `${paint("strong", escapeControls(`${table.file}:${table.line}`))}\n`;
    yield* columns(layoutOf(table));
    yield "\n";
  }
  const rows = subjects.map(({ name, type, isDeclared, uses }) => [
    name,
    isDeclared || type === "unknown" ? type : `${type} (inferred)`,
    `${uses.length} in ${uses[0]?.file ?? ""}`,
  ]);
  if (rows.length > 0) yield* [...columns([["subject", "type", "uses"], ...rows]), "\n"];
  const holes = tables.flatMap(({ cells }) => cells).filter(({ isHole }) => isHole);
  yield `${counted(tables.length, "table")} with ${counted(holes.length, "hole")}, and ${counted(subjects.length, "subject")}.\n`;
}
