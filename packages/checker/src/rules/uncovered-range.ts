import { defineRule } from "@adl/model";
import { analysisOf, firstLineOf, quoteSpan } from "../meaning/analysis.ts";
import { lines } from "./examples.ts";

const EVERY_READING = "ASSERT every reading gets a status";
const DRY = 'WHEN humidity is below 40% THEN set the status to "dry"';

export const uncoveredRange = defineRule({
  id: "uncovered-range",
  severity: "warning",
  finds: "A gap between the bands of one quantity, where every value needs an outcome",
  why: 'For a value in the gap the model makes up an outcome. Every value needs one if the text says so, if three or more bands choose among outcomes, or if only the boundary is left out. An "otherwise" fills the gap.',
  bad: lines(EVERY_READING, DRY, 'WHEN humidity is above 60% THEN set the status to "damp"'),
  good: lines(EVERY_READING, DRY, 'WHEN humidity is 40% or more THEN set the status to "damp"'),
  body(body, report) {
    const { text } = body;
    for (const { earlier, later, where, totality } of analysisOf(body).gaps) {
      const although = totality ? `, although ${quoteSpan(text, firstLineOf(text, totality))}` : "";
      report(
        later,
        `neither ${quoteSpan(text, later)} nor ${quoteSpan(text, earlier)} applies ${where}${although}, so the model must guess`,
        {
          help: "move a bound, or add a rule for the values between",
          related: body.related(firstLineOf(text, earlier), "the band on the other side"),
        },
      );
    }
  },
});
