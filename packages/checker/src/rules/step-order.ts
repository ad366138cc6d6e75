import { defineRule } from "@adl/model";
import { hasHole } from "@adl/parser";
import { checkCount, checkMention, checkOutlines } from "../steps/agreement.ts";
import { stepsSpokenOf } from "../steps/mentions.ts";
import { checkNumbers, isWhole } from "../steps/numbering.ts";
import { labelOf, proceduresOf, topOf } from "../steps/procedures.ts";
import { lines } from "./examples.ts";

export const stepOrder = defineRule({
  id: "step-order",
  severity: "warning",
  finds: "A step that is skipped, repeated, numbered in two ways or referred to but absent, or a wrong count of steps",
  why: "The model looks for the missing step, or stops at the announced count and leaves the last ones out. It usually means that a step was added or removed and the rest were not renumbered. Steps, phases and stages may be STEP lines, numbered items, components called step-1 and so on, or numbered headings. In a prose skill, headings and lines such as **Step 2:** count, and so does a numbered list that is counted or referred to.",
  bad: lines("WHEN a pod is Pending THEN, in order:", "  STEP 1: read its events", "  STEP 3: name the cause"),
  good: lines("WHEN a pod is Pending THEN, in order:", "  STEP 1: read its events", "  STEP 2: name the cause"),
  body(body, report) {
    const procedures = proceduresOf(body);
    if (procedures.every(({ length }) => length < 2)) return;
    const seen = new Set<number>();
    const sound = procedures.filter((procedure) => {
      const isSound = isWhole(body, procedure) && checkNumbers(body, procedure, seen, report);
      for (const step of procedure) seen.add(topOf(step));
      return isSound;
    });
    const { mentions, counts } = stepsSpokenOf(body);
    for (const count of counts) checkCount(body, count, procedures, sound, report);
    if (hasHole(body.text) || body.summary.includes.length > 0) return;
    const steps = procedures.flat();
    const names = new Set(steps.map((step) => `${step.unit} ${labelOf(step)}`));
    for (const mention of mentions) {
      const isPlainlyThere = !mention.title && mention.labels.every((label) => names.has(`${mention.unit} ${label}`));
      if (!isPlainlyThere) checkMention(body, mention, steps, report);
    }
    checkOutlines(body, sound, report);
  },
});
