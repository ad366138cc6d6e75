import type { YamlScalar } from "@adl/parser";
import type { FileContext } from "../file/context.ts";
import { quote, replaceWith } from "../messages.ts";
import { defineRule } from "../rule.ts";
import { skillSource } from "./examples.ts";

export const truncatedValue = defineRule({
  id: "truncated-value",
  severity: "warning",
  finds: 'An unquoted description that " #" cuts short',
  why: "In YAML a space and # start a comment, so the coordinator never sees the rest of the description.",
  bad: { "quota.adl": skillSource("Follow runbook #12 when a volume passes its quota") },
  good: { "quota.adl": skillSource('"Follow runbook #12 when a volume passes its quota"') },
});

/** A real comment has a space after its `#`. */
const CUT_OFF = /[ \t]+#[^\s#][^\r\n]*/y;

export function checkTruncation(context: FileContext, description: YamlScalar): void {
  CUT_OFF.lastIndex = description.end;
  const lost = description.style === "plain" ? CUT_OFF.exec(context.file.text)?.[0].trimEnd() : undefined;
  if (lost === undefined || /^\s*#(?:adl-|TODO|FIXME|noqa)/.test(lost)) return;
  const whole = { start: description.start, end: description.end + lost.length };
  const quoted = JSON.stringify(description.text + lost);
  context.report(
    truncatedValue,
    whole,
    `YAML reads ${quote(lost.trim())} as a comment, so the description ends before it`,
    {
      help: "put the description in quotes",
      fix: description.templated ? undefined : replaceWith(whole, quoted, "unsafe", "Put the description in quotes"),
    },
  );
}
