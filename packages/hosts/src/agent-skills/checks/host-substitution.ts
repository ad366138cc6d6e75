import { isDenied, skillMd } from "@adl/checker";
import { defineRule } from "@adl/model";
import { lineEndAt, lineStartAt, sliceOf, type Span } from "@adl/parser";
import { placeOfSkill } from "../reader/place.ts";

const example = (field: string): Record<string, string> => ({
  ".claude/skills/pod-names/SKILL.md": skillMd("pod-names", `Run \`kubectl get pods | awk '{print ${field}}'\`.`),
});

const ARGUMENT = /(?<![\\$])\$\d+/g;
const COMMAND = /(?<![^\s`])!`[^`\n]{1,500}`/;
const CANDIDATE = /\$\d|!`/g;
const PRICE = /(?<![\\$])\$\d+[.,]\d\d/;
/** Languages in which `$1` is a field, a group or a parameter. */
const FIELD_LANGUAGE = /\b(?:g?awk|sed|perl|print \$\d|WHERE|VALUES)\b|\.replace\(/;
const SPREADSHEET_CELL = /(?<![\w$])\$?[A-Z]{1,3}\$\d+\b/;
const SHELL_CODE = /\w="?\$\d|"\$\d"|\(\) *\{|\b(?:ba)?sh -c\b|\becho\b/;
const LONGEST_LINE = 2000;

export const hostSubstitution = defineRule({
  id: "host-substitution",
  severity: "warning",
  finds: "Text in a SKILL.md that Claude Code will replace or run by accident",
  why: "Before the model sees a skill, Claude Code puts its arguments in place of $1 and the like, even in code, prices and spreadsheet references, and runs a code span that follows a !. The rule is quiet for a skill of other hosts, and info where the hosts are not known.",
  bad: example("$1"),
  good: example("\\$1"),
  body({ use, text, context }, report) {
    if (use.format !== "skill-md") return;
    const { meant } = placeOfSkill(context);
    if (meant.length > 0 && !meant.some(({ substitutes }) => substitutes)) return;
    const severity = meant.length > 0 ? undefined : "info";
    if (!context.isShown("host-substitution", severity ?? "warning") || text.search(CANDIDATE) < 0) return;
    // Any other host would pass the backslash on to its model.
    const mayEscape = meant.every(({ substitutes }) => substitutes);
    const takesArguments = /^argument(?:-hint|s):/m.test(context.file.text);
    const reportArguments = (spans: readonly Span[], broken: string): void => {
      const [first] = spans;
      if (!first) return;
      const found = sliceOf(text, first);
      const edits = spans.map((span) => ({ ...span, text: `\\${sliceOf(text, span)}` }));
      report(first, `Claude Code puts the skill's argument in place of ${found}, which breaks ${broken}`, {
        severity,
        help: `${mayEscape ? `write \\${found}, or ` : ""}move the text into a bundled file`,
        fix: mayEscape ? { title: `Change to \\${found}`, safe: false, edits } : undefined,
      });
    };
    const prices: Span[] = [];
    let end = -1;
    for (const { index } of text.matchAll(CANDIDATE)) {
      if (index < end) continue;
      const start = lineStartAt(text, index);
      end = lineEndAt(text, index);
      const line = text.slice(start, Math.min(end, start + LONGEST_LINE));
      const spanOf = ({ 0: found, index: at }: RegExpExecArray): Span => ({
        start: start + at,
        end: start + at + found.length,
      });
      const command = COMMAND.exec(line);
      if (command && isOnlyMentioned(line, command.index)) {
        const help = "remove the ! if the command is only mentioned, or put a space after it";
        report(spanOf(command), "Claude Code runs this as a command when it loads the skill", { help, severity });
        continue;
      }
      const spans = [...line.matchAll(ARGUMENT)].map(spanOf);
      if (FIELD_LANGUAGE.test(line) || SPREADSHEET_CELL.test(line) || (!takesArguments && SHELL_CODE.test(line)))
        reportArguments(spans, "this text");
      else if (PRICE.test(line)) prices.push(...spans);
    }
    // A text that has prices often has dozens, which one fix mends.
    reportArguments(prices, prices.length > 1 ? `this amount and ${prices.length - 1} more` : "this amount");
  },
});

/** Also where the backtick after the `!` closes a code span, so that the prose up to the next one is run. */
function isOnlyMentioned(line: string, at: number): boolean {
  const closesSpan = line.slice(0, at).split("`").length % 2 === 0 && !line.includes("``");
  return closesSpan || (line[at - 1] !== "`" && (isDenied(line, at) || /\b(?:example|e\.g)\b/i.test(line)));
}
