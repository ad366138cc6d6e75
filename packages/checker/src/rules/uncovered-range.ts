import { defineRule } from "@adl/model";
import { typeHooks } from "../types/hooks.ts";
import { lines } from "./examples.ts";

const EVERY_READING = "ASSERT every reading gets a status";
const DRY = 'WHEN humidity is below 40% THEN set the status to "dry"';

export const uncoveredRange = defineRule({
  id: "uncovered-range",
  severity: "warning",
  finds: "A hole in a table: a value or a member of a list that no row covers",
  why: 'For such a value the model makes up an outcome. WHENs are a table if they divide one subject into closed bands or cover most of a list, or if the text says that every value gets an outcome. Thresholds that add up and one or two special cases are none, and an "otherwise" closes a table.',
  bad: lines(EVERY_READING, DRY, 'WHEN humidity is above 60% THEN set the status to "damp"'),
  good: lines(EVERY_READING, DRY, 'WHEN humidity is 40% or more THEN set the status to "damp"'),
  project: typeHooks("uncovered-range"),
});
