import type { ProjectReport, ProjectView } from "@adl/model";
import { sliceOf } from "@adl/parser";
import { BLANK_IN_PROSE } from "../../shared/documents/blanks.ts";
import type { KagentAgent } from "../runtime/agent.ts";
import { placeOf, systemMessageOf, templateOf } from "../runtime/prompt.ts";

const KAGENT_ACTION =
  /\{\{-? *(?:include +"[^"\n]*"|\.(?:Agent(?:Template)?Name(?:space)?|ToolNames|SkillNames)) *-?\}\}/;

export function checkTemplate(agent: KagentAgent, project: ProjectView, report: ProjectReport): void {
  const template = templateOf(project, agent);
  if (!template) return;
  for (const problem of template.problems) {
    const isBlank = BLANK_IN_PROSE.test(sliceOf(template.content.text, problem));
    const unless = isBlank ? " unless another tool fills this in first" : "";
    report(placeOf(template, problem), `${problem.message}, so kagent never starts the agent${unless}`, {
      help: problem.help,
      ...(isBlank && { severity: "warning" }),
    });
  }
}

export function checkUnexpandedActions(agent: KagentAgent, project: ProjectView, report: ProjectReport): void {
  const message =
    agent.isFlat || agent.dataSources.length > 0 || agent.hasOpenSources ? undefined : systemMessageOf(project, agent);
  const action = message && KAGENT_ACTION.exec(message.content.text);
  if (!action) return;
  report(
    placeOf(message, { start: action.index, end: action.index + action[0].length }),
    "kagent expands a prompt only if promptTemplate has a data source, so the model reads this as it is",
    {
      help: "add an entry to promptTemplate.dataSources",
    },
  );
}
