import type { FileContext, Located, Report, Rule } from "@adl/model";
import { sliceOf } from "@adl/parser";

/** The hooks of a rule that looks at all the text which may reach a model: prompts, scenarios and descriptions. */
export function everyModelText(
  check: (text: string, report: Report, context: FileContext) => void,
): Pick<Rule, "body" | "scenario" | "resource"> {
  const checkValue = (value: Located, context: FileContext, report: Report): void => {
    const reportInValue: Report = (span, message, details) => {
      const isVerbatim = sliceOf(context.file.text, value) === value.text;
      const at = isVerbatim ? { start: value.start + span.start, end: value.start + span.end } : value;
      report(at, message, { help: details?.help });
    };
    check(value.text, reportInValue, context);
  };
  return {
    body: ({ text, context }, report) => check(text, report, context),
    scenario: ({ text, context }, report) => check(text, report, context),
    resource: {
      skill: ({ description }, context, report) => checkValue(description, context, report),
      agent({ summaries }, context, report) {
        for (const summary of summaries) checkValue(summary, context, report);
      },
    },
  };
}
