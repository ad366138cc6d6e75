import { defineRule } from "@adl/model";
import { MODEL_FINDING } from "../review/findings.ts";
import { REVIEW_FILE } from "../review/record.ts";
import { lines } from "./examples.ts";

const ACTS = "WHEN a request is unclear THEN pick the likeliest meaning and carry on";
const WAITS = "WHEN you are in any doubt THEN wait for a person";
const file = "care.adl";
const finding = {
  kind: "conflict",
  statements: [ACTS, WAITS].map((text) => ({ file, text })),
  situation: "A user asks to clean up the old volumes, and does not say which.",
  why: "The agent must both go on and wait.",
  model: "large-model",
};

export const modelFinding = defineRule({
  id: MODEL_FINDING,
  severity: "warning",
  finds: "A defect that a model found in `adl review`, and whose statements still stand and meet",
  why: `Many defects take a reader to see. A model's findings are kept in ${REVIEW_FILE}, and are shown with no model until one of their statements changes or someone dismisses them. A model can be wrong, so judge by the situation that it gives. A record that cannot be read is an error.`,
  bad: {
    [file]: lines(ACTS, WAITS),
    [REVIEW_FILE]: JSON.stringify({ version: 1, reviewed: {}, findings: { f4e1c09a: finding } }, undefined, 2),
  },
  good: { [file]: lines(ACTS, "WHEN a wrong guess cannot be undone THEN wait for a person instead") },
});
