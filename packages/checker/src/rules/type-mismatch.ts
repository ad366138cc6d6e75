import { closeTo, defineRule, didYouMean, fits, parametersOf, quote, type ParsedBody } from "@adl/model";
import { parseValue, sliceOf, type Value } from "@adl/parser";
import { constantMeantAt, definitionsNamed } from "../symbols/definitions.ts";
import { findCheckableCalls } from "../tools/calls.ts";
import { typeHooks } from "../types/hooks.ts";
import { withTools } from "./examples.ts";

export const typeMismatch = defineRule({
  id: "type-mismatch",
  severity: "error",
  finds: "A comparison, constant, gate operand or tool argument of the wrong type",
  why: "A condition that compares money with days, or dollars with euros, leaves the model to guess; that is a warning. The server rejects a call with the wrong type or a value outside its enum or range. The fitness runner misreads most spellings of a duration, and an unknown event or a pattern that RE2 rejects always fails. Blanks such as <pod>, N and [...] fit any type.",
  bad: withTools('WHEN a pod crashed THEN call pods_log(name="<pod>", tail="all")'),
  good: withTools('WHEN a pod crashed THEN call pods_log(name="<pod>", tail=50)'),
  project: typeHooks("type-mismatch"),
  body(body, report) {
    for (const { call, tools } of findCheckableCalls(body)) {
      for (const { name, value } of call.arguments) {
        const given = value.type === "word" ? (constantValue(body, value) ?? value) : value;
        const takers = tools.flatMap((tool) =>
          parametersOf(tool).flatMap((parameter) => (parameter.name === name ? [{ tool, parameter }] : [])),
        );
        const expected = takers[0]?.parameter;
        if (!expected || takers.some(({ tool, parameter }) => fits(given, parameter.options, tool))) continue;
        const found = `${given === value ? "this" : value.text} is ${given.type === "string" ? `the text ${quote(given.text)}` : sliceOf(body.text, given).slice(0, 60)}`;
        const meant = value.type === "string" ? closeTo(value.text, expected.values.map(String)) : undefined;
        report(
          value,
          `${name} of ${call.name} must be ${expected.type}, but ${found}, so the server rejects the call`,
          didYouMean({ start: value.start + 1, end: value.end - 1 }, meant),
        );
      }
    }
  },
});

/** The value of the constant that a word names where it stands. One with several values fits any type. */
function constantValue({ summary: { definitions }, text }: ParsedBody, word: Value): Value | undefined {
  const written = constantMeantAt(definitions, word.text, word.start)?.value;
  if (!written)
    return definitionsNamed(definitions, word.text).some(({ value }) => value) ? { ...word, type: "hole" } : undefined;
  const value = parseValue(text, written.start, written.end);
  const isUnquotedText = written.type === "duration" || (written.type === "text" && value.type === "word");
  return isUnquotedText ? { ...value, type: "string" } : value;
}
