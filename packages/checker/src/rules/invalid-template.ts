import { defineRule } from "@adl/model";
import { moduleManifest } from "./examples.ts";

const guarded = `{{- if .Values.style }}\n${moduleManifest("style", "ALWAYS answer first")}`;

export const invalidTemplate = defineRule({
  id: "invalid-template",
  severity: "error",
  finds: "An unclosed Helm action or block, or an agent's own template that fails at reconcile",
  why: "Helm refuses to render the whole chart. A controller that expands an agent's prompt admits the Agent, and then never starts it.",
  bad: { "templates/style.yaml": guarded },
  good: { "templates/style.yaml": `${guarded}{{- end }}\n` },
});
