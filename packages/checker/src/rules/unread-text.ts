import { defineRule, locate, type ProjectReport, type ProjectView, type Resource } from "@adl/model";
import { analysisOf, firstLineOf } from "../meaning/analysis.ts";
import { compositionOf } from "../meaning/prompts/composition.ts";
import { reportTypes } from "../types/hooks.ts";
import { lines } from "./examples.ts";

export const unreadText = defineRule({
  id: "unread-text",
  severity: "warning",
  finds: "Text that a host would load, and that could not be checked",
  why: "A pass must mean that the text was read. A template is read with all its branches at once, and a part that then has no shape as YAML is left out. So is a text that an action takes from a place which only Helm can work out. Check the rendered chart to cover it. A resource whose API group or version looks like a host's, and is one that adl does not know, is not read either. Of hundreds of like rules not all pairs are compared, and a table of over 200 rows is not checked.",
  bad: chartWith("{{- if .Values.owned }}", "    owner: ops", "{{- else }}", "    {}", "{{- end }}"),
  good: chartWith("{{- if .Values.owned }}", "    owner: ops", "{{- end }}"),
  body(body, report) {
    const [first, ...others] = analysisOf(body).part?.rules.crowded ?? [];
    if (!first) return;
    const rules = others.length > 0 ? `this rule and ${others.length} more were` : "this rule was";
    report(first.directive.text, `${rules} compared with only some of the hundreds that are worded alike`, {
      help: "split the text, or say the rules' common part once",
    });
  },
  project: { module: checkComposed, skill: checkComposed, fragment: checkComposed, agent: checkComposed },
});

function checkComposed(holder: Resource, project: ProjectView, report: ProjectReport): void {
  reportTypes("unread-text", holder, project, report);
  for (const text of compositionOf(project, holder)?.crowded ?? [])
    report(
      locate(text, firstLineOf(text.content.text, { start: 0, end: text.content.text.length })),
      "a rule of this text was compared with only some of the hundreds in other texts that are worded alike",
      { help: "say the rules' common part once" },
    );
}

function chartWith(...annotations: string[]): Record<string, string> {
  return {
    "Chart.yaml": lines("apiVersion: v2", "name: ops", "version: 0.1.0"),
    "templates/crew.yaml": lines(
      "apiVersion: kubemoot.ai/v1alpha1",
      "kind: Crew",
      "metadata:",
      "  name: ops",
      "  annotations:",
      ...annotations,
      "spec: { discussion: {} }",
    ),
  };
}
