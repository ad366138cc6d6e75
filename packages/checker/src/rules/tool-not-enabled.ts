import { bodiesOf } from "@adl/compiler";
import {
  agentsLoading,
  agentsOfCrew,
  defineRule,
  isKnownTool,
  listOf,
  locate,
  mayBeOffered,
  mayHaveOtherAgents,
  ownBodyOf,
  relatedTo,
  type Agent,
  type Body,
  type Located,
  type ProjectReport,
  type ProjectView,
  type ToolUse,
} from "@adl/model";
import { matchesAt } from "@adl/parser";
import { familyOfTool } from "../tools/tool-names.ts";
import { agentManifest, lines, moduleManifest } from "./examples.ts";

const example = (tools: string): Record<string, string> => ({
  "adl.config.json": lines('{ "tools": { "cluster": ["nodes_top", "pods_log"] } }'),
  "logs.yaml": moduleManifest("logs", "WHEN a pod crashed THEN call pods_log"),
  "agent.yaml": agentManifest("promptRefs: [logs]", `enabledTools: ${tools}`),
});

export const toolNotEnabled = defineRule({
  id: "tool-not-enabled",
  severity: "warning",
  finds: "A rule that orders a tool which an agent loading it is not offered",
  why: "The agent is told to do what it cannot, and tends to invent the result. For a skill, no agent of its crew is offered the tool. A name counts as a tool if a catalogue or any agent lists it, if the rule says to call it, or if it is named like the agent's tools.",
  bad: example("[nodes_top]"),
  good: example("[nodes_top, pods_log]"),
  project: {
    agent(agent, project, report) {
      const body = ownBodyOf(project, agent);
      if (body) checkUses(body, () => [agent], "each", project, report);
    },
    module(module, project, report) {
      checkUses(module.body, () => agentsLoading(project, module), "each", project, report);
    },
    skill(skill, project, report) {
      if (skill.format === "skill-md") return;
      checkUses(
        skill.body,
        () => (mayHaveOtherAgents(project) ? [] : agentsOfCrew(project, skill)),
        "any",
        project,
        report,
      );
    },
  },
});

/** A module needs `each` of the agents to have its tools; a skill, `any` one. */
function checkUses(
  own: Body,
  agentsOf: () => readonly Agent[],
  needs: "each" | "any",
  project: ProjectView,
  report: ProjectReport,
): void {
  if (own.toolUses.length + own.includes.length === 0) return;
  const agents = agentsOf();
  if (agents.length === 0) return;
  const lacksTool = (without: readonly unknown[]): boolean =>
    needs === "each" ? without.length > 0 : without.length === agents.length;
  const lackingByTool = new Map<string, readonly Agent[]>();
  for (const body of bodiesOf(project, own)) {
    for (const use of body.toolUses) {
      const { name } = use;
      const without = lackingByTool.get(name) ?? agents.filter((agent) => !mayBeOffered(project, agent, name));
      lackingByTool.set(name, without);
      if (!lacksTool(without) || !use.ordered || !isTool(project, body, use, without)) continue;
      const { alternatives } = use;
      const lacking = without.filter(
        (agent) =>
          !alternatives.some((other) => mayBeOffered(project, agent, other)) && !listsSlipOf(agent, name, project),
      );
      const [first] = lacking;
      if (!first || !lacksTool(lacking)) continue;
      const who =
        needs === "any"
          ? "no agent of the crew is"
          : `${listOf(
              lacking.map((agent) => agent.name),
              "and",
              5,
            )} ${lacking.length > 1 ? "are" : "is"} not`;
      report(locate(body, use), `this orders ${name}, but ${who} offered that tool`, {
        help:
          needs === "any"
            ? "enable it for an agent of the crew"
            : "enable the tool, or move the rule to a module that only agents with it load",
        related: relatedTo(first, `${first.name} is defined here`),
      });
    }
  }
}

/** A misspelt entry in an agent's list has its own finding. */
function listsSlipOf(agent: Agent, name: string, { environment }: ProjectView): boolean {
  return agent.enabledTools.some(({ text }) => environment.catalogue.meantBy(text) === name);
}

const NOT_A_TOOL =
  /`?(?:[=[{(]|\s+(?:field|column|parameter|argument|label|metric|value|flag|option|key|table|variable|setting|format|from|as|in|of)s?\b)/y;

/** One that no list has may have been retired or made up. A slip of a listed one has its own finding. */
function isTool(project: ProjectView, body: Body, use: ToolUse, agents: readonly Agent[]): boolean {
  const { name } = use;
  if (isKnownTool(project, name)) return true;
  if (project.environment.catalogue.meantBy(name) !== undefined) return false;
  if (use.readsAsTool) return true;
  const isKin = ({ text }: Located): boolean => familyOfTool(text) === familyOfTool(name);
  return (
    familyOfTool(name) !== undefined &&
    !matchesAt(NOT_A_TOOL, body.content.text, use.end) &&
    agents.some(({ enabledTools }) => enabledTools.some(isKin))
  );
}
