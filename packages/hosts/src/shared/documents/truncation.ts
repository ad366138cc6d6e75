import { quote, replaceWith, type FileContext } from "@adl/model";
import type { YamlScalar } from "@adl/parser";

/** A real comment has a space after its `#`. */
const CUT_OFF = /[ \t]+#[^\s#][^\r\n]*/y;

export function checkTruncation(context: FileContext, description: YamlScalar): void {
  CUT_OFF.lastIndex = description.end;
  const lost = description.style === "plain" ? CUT_OFF.exec(context.file.text)?.[0].trimEnd() : undefined;
  if (lost === undefined || /^\s*#(?:adl-|TODO|FIXME|noqa)/.test(lost)) return;
  const whole = { start: description.start, end: description.end + lost.length };
  const quoted = JSON.stringify(description.text + lost);
  context.report(
    "truncated-value",
    whole,
    `YAML reads ${quote(lost.trim())} as a comment, so the description ends before it`,
    {
      help: "put the description in quotes",
      fix: description.templated ? undefined : replaceWith(whole, quoted, "unsafe", "Put the description in quotes"),
    },
  );
}
