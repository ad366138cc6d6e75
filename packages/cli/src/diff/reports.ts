import { fenced } from "@adl/model";
import type { PromptDiff } from "@adl/workspace";
import { escapeControls, toJson, usesColour } from "../output.ts";
import { painter, type Style } from "../reports/paint.ts";
import { diffSummary, sectionsOf, type DiffLine } from "./sections.ts";

const STYLES: Readonly<Record<DiffLine["sign"], Style | undefined>> = {
  "+": "good",
  "-": "error",
  ">": "info",
  "!": "warning",
  " ": undefined,
};

function plainLine({ sign, text }: DiffLine): string {
  return `${sign} ${escapeControls(text)}`.trimEnd();
}

function* prettyDiff(diff: PromptDiff): Generator<string> {
  const paint = painter(usesColour());
  for (const { title, lines } of sectionsOf(diff)) {
    yield `${paint("strong", title)}\n`;
    for (const line of lines) {
      const style = STYLES[line.sign];
      yield `${style ? paint(style, plainLine(line)) : plainLine(line)}\n`;
    }
    yield "\n";
  }
  yield `${diffSummary(diff)}\n`;
}

/** All that users wrote stands in code blocks, where it makes no link, mention or HTML. */
function* markdownDiff(diff: PromptDiff): Generator<string> {
  yield `${diffSummary(diff)}\n`;
  for (const { title, lines } of sectionsOf(diff))
    yield `\n### ${title}\n\n${fenced(lines.map(plainLine).join("\n"), "diff")}\n`;
}

export const DIFF_REPORTERS = {
  pretty: prettyDiff,
  markdown: markdownDiff,
  json: (diff) => [`${toJson(diff, 2)}\n`],
} as const satisfies Record<string, (diff: PromptDiff) => Iterable<string>>;
