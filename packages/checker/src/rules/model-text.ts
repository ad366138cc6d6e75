import type { FileContext, Located, Report, Rule } from "@adl/model";
import { sliceOf } from "@adl/parser";

/** The hooks of a rule that looks at all the text which may reach a model: prompts, scenarios and descriptions. */
export function everyModelText(
  check: (text: string, report: Report) => void,
): Pick<Rule, "body" | "scenario" | "resource"> {
  const checkValue = (value: Located, { file }: FileContext, report: Report): void => {
    check(value.text, (span, message, details) => {
      const isVerbatim = sliceOf(file.text, value) === value.text;
      const at = isVerbatim ? { start: value.start + span.start, end: value.start + span.end } : value;
      report(at, message, { help: details?.help });
    });
  };
  return {
    body: ({ text }, report) => check(text, report),
    scenario: ({ text }, report) => check(text, report),
    resource: {
      skill: ({ description }, context, report) => checkValue(description, context, report),
      agent({ summaries }, context, report) {
        for (const summary of summaries) checkValue(summary, context, report);
      },
    },
  };
}
