import { defineRule } from "@adl/model";
import { skillSource } from "./examples.ts";

export const invalidYaml = defineRule({
  id: "invalid-yaml",
  severity: "error",
  finds: "Broken YAML or front matter, or a duplicate key",
  why: "A host refuses the document or drops the skill. The file's other documents are still checked.",
  bad: { "pending-pods.adl": skillSource("Use when: a pod is Pending") },
  good: { "pending-pods.adl": skillSource('"Use when: a pod is Pending"') },
});
