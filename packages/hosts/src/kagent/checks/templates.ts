import type { ProjectReport, ProjectView } from "@adl/model";
import type { KagentAgent } from "../runtime/agent.ts";
import { placeOf, systemMessageOf, templateOf } from "../runtime/prompt.ts";

const KAGENT_ACTION =
  /\{\{-? *(?:include +"[^"\n]*"|\.(?:Agent(?:Template)?Name(?:space)?|ToolNames|SkillNames)) *-?\}\}/;

export function checkTemplate(agent: KagentAgent, project: ProjectView, report: ProjectReport): void {
  const template = templateOf(project, agent);
  if (!template) return;
  for (const problem of template.problems) {
    report(placeOf(template, problem), `${problem.message}, so kagent never starts the agent`, {
      help: problem.help,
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
