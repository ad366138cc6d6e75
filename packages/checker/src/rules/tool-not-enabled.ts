import { bodiesOf } from "@adl/compiler";
import {
  defineRule,
  isKnownTool,
  locate,
  mayBeOffered,
  ownBodyOf,
  relatedTo,
  standsAlone,
  withPrinted,
  type Agent,
  type Body,
  type Located,
  type Module,
  type ProjectReport,
  type ProjectView,
  type Skill,
  type ToolUse,
} from "@adl/model";
import { matchesAt } from "@adl/parser";
import { agentsAre, agentsGiven } from "../tools/audience.ts";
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
  project: { agent: checkUses, module: checkUses, skill: checkUses },
});

function checkUses(holder: Agent | Module | Skill, project: ProjectView, report: ProjectReport): void {
  const own = holder.kind === "agent" ? ownBodyOf(project, holder) : holder.body;
  const mayLack = holder.kind !== "agent" || project.runtimeOf(holder)?.mayOffer !== undefined;
  if (!own || !mayLack || (own.toolUses.length === 0 && standsAlone(own))) return;
  // A prompt needs each of its agents to have its tools; a skill, any one.
  const needs = holder.kind === "skill" ? "any" : "each";
  const agents = agentsGiven(project, holder);
  if (agents.length === 0) return;
  const lacksTool = (without: readonly unknown[]): boolean =>
    needs === "each" ? without.length > 0 : without.length === agents.length;
  const lackingByTool = new Map<string, readonly Agent[]>();
  for (const body of withPrinted(project, bodiesOf(project, own))) {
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
      const who = needs === "any" ? "no agent of the crew is" : `${agentsAre(lacking)} not`;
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
