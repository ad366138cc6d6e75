import { defineRule } from "@adl/model";
import { inCrew, skillManifest } from "./examples.ts";

export const invalidField = defineRule({
  id: "invalid-field",
  severity: "error",
  finds: "A field that is missing, of the wrong type, too long or against the host's rules, or a bad name",
  why: "The host refuses the resource, or drops it without a word. Kubernetes reads YAML 1.1, so an unquoted no is a boolean.",
  bad: { "skill.yaml": skillManifest(inCrew("Pending_Pods"), 'order: "10"') },
  good: { "skill.yaml": skillManifest(inCrew("pending-pods"), "order: 10") },
});
