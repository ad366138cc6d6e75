import { placeOf, templateOf } from "../kagent/prompt.ts";
import { defineRule } from "../rule.ts";
import { moduleManifest } from "./examples.ts";

const guarded = `{{- if .Values.style }}\n${moduleManifest("style", "ALWAYS answer first")}`;

export const invalidTemplate = defineRule({
  id: "invalid-template",
  severity: "error",
  finds: "An unclosed Helm action or block, or a kagent template that fails at reconcile",
  why: "Helm refuses to render the whole chart. kagent admits the Agent and then never starts it: its templates know five variables, and an include that takes one argument.",
  bad: { "templates/style.yaml": guarded },
  good: { "templates/style.yaml": `${guarded}{{- end }}\n` },
  project: {
    "kagent-agent"(agent, project, report) {
      const template = templateOf(project, agent);
      if (!template) return;
      for (const problem of template.problems) {
        report(placeOf(template, problem), `${problem.message}, so kagent never starts the agent`, {
          help: problem.help,
        });
      }
    },
  },
});
