import { bodiesOf } from "@adl/compiler";
import {
  defineRule,
  isCoordinator,
  isKnownTool,
  listOf,
  locate,
  mayBeOffered,
  ownBodyOf,
  promptBodiesOf,
  quote,
  relatedTo,
  standsAlone,
  withPrinted,
  type Agent,
  type Body,
  type Location,
  type ProjectReport,
  type ProjectView,
  type PromptText,
  type ToolUse,
} from "@adl/model";
import { hasHole } from "@adl/parser";
import { partsOfAgent } from "../meaning/prompts/parts.ts";
import { agentsAre, agentsGiven } from "../tools/audience.ts";
import { claimsIn, namesTool, type ToolClaim } from "../tools/claims.ts";
import { toolWrites } from "../tools/tool-names.ts";
import { agentManifest, moduleManifest } from "./examples.ts";

const example = (tools: string): Record<string, string> => ({
  "advice.yaml": moduleManifest("advice", "ASSERT your ONLY tools are nodes_top and pods_log"),
  "agent.yaml": agentManifest("promptRefs: [advice]", `enabledTools: ${tools}`),
});

export const toolClaim = defineRule({
  id: "tool-claim",
  severity: "warning",
  finds: "A prompt that says its agent has no tools, only these, or only reads, when something else says otherwise",
  why: "The model is told one thing and offered or ordered another, so it either leaves a tool unused or stops trusting the prompt. A tool counts as writing if its catalogue says so, or else if its name has a verb such as delete or install.",
  bad: example("[nodes_top, pods_log, pods_delete]"),
  good: example("[nodes_top, pods_log]"),
  project: {
    module(module, project, report) {
      const agents = agentsGiven(project, module);
      if (agents.length > 0) checkTexts(withPrinted(project, bodiesOf(project, module.body)), agents, project, report);
    },
    agent(agent, project, report) {
      const own = ownBodyOf(project, agent);
      const included = project.runtimeOf(agent)?.includedTexts?.(project, agent) ?? [];
      checkTexts([...included, ...withPrinted(project, own ? [own] : [])], [agent], project, report);
    },
    skill(skill, project, report) {
      const { body } = skill;
      if (body.toolUses.length === 0 && standsAlone(body)) return;
      const bodies = withPrinted(project, bodiesOf(project, body));
      for (const text of bodies) {
        for (const use of text.toolUses) {
          if (!toolWrites(project.environment.catalogue, use.name) || !isOrderOfTool(project, use)) continue;
          const own = bodies.flatMap((each) => claimsIn(project, each)).find(isReadOnly);
          // Any agent that has the tool and is free to write can do as the skill says.
          const agents = agentsGiven(project, skill).filter(
            (agent) => mayBeOffered(project, agent, use.name) && !isCoordinator(agent),
          );
          const claims = agents.map((agent) => claimsOfAgent(project, agent).find(isReadOnly));
          const claim = own ?? (claims.every(Boolean) ? claims[0] : undefined);
          if (claim) reportOrder(locate(text, use), use.name, claim, own ? [] : agents, report);
        }
      }
    },
  },
});

function isReadOnly({ kind }: ToolClaim): boolean {
  return kind === "read-only";
}

function isOrderOfTool(project: ProjectView, use: ToolUse): boolean {
  return use.ordered && (use.readsAsTool || isKnownTool(project, use.name));
}

function claimsOfAgent(project: ProjectView, agent: Agent): readonly ToolClaim[] {
  return project.memo(`claims:${agent.file.path}:${agent.start}`, () =>
    partsOfAgent(project, agent).flatMap(({ text }) => claimsIn(project, text)),
  );
}

function checkTexts(
  texts: readonly (PromptText | Body)[],
  agents: readonly Agent[],
  project: ProjectView,
  report: ProjectReport,
): void {
  for (const text of texts) {
    for (const claim of claimsIn(project, text)) checkAgainstLists(claim, agents, project, report);
    // An agent's own prose is parsed only if a claim could rule out its orders.
    const [only, other] = agents;
    if (only && !other && claimsOfAgent(project, only).length === 0) continue;
    const seen = new Set<string>();
    for (const use of "toolUses" in text ? text.toolUses : []) {
      if (seen.has(use.name) || !isOrderOfTool(project, use)) continue;
      seen.add(use.name);
      const broken = agents.flatMap((agent) => {
        const claim = claimsOfAgent(project, agent).find((each) => rulesOutOrder(project, each, agent, use.name));
        return claim ? [{ agent, claim }] : [];
      });
      if (broken[0])
        reportOrder(
          locate(text, use),
          use.name,
          broken[0].claim,
          broken.map(({ agent }) => agent),
          report,
        );
    }
  }
}

/** An agent that lists its tools is judged by that list, at the claim. */
function rulesOutOrder(project: ProjectView, claim: ToolClaim, agent: Agent, tool: string): boolean {
  if (claim.kind === "read-only") return toolWrites(project.environment.catalogue, tool);
  if (claim.kind === "has" || agent.enabledTools.length > 0 || !mayBeOffered(project, agent, tool)) return false;
  return !namesTool(claim, tool) && !project.runtimeOf(agent)?.ownTools?.includes(tool);
}

function checkAgainstLists(
  claim: ToolClaim,
  agents: readonly Agent[],
  project: ProjectView,
  report: ProjectReport,
): void {
  const describe = (toolsOf: (agent: Agent) => string[], verb: string, help: string): boolean => {
    const wrong = agents.map((agent) => ({ agent, tools: toolsOf(agent) })).filter(({ tools }) => tools.length > 0);
    const [first] = wrong;
    if (!first) return false;
    const who = agentsAre(wrong.map(({ agent }) => agent));
    const tools = listOf([...new Set(wrong.flatMap((each) => each.tools))], "and", 4);
    const order = ordersOf(project, first.agent).find(({ use }) => first.tools.includes(use.name));
    report(locate(claim.text, claim), `this says ${quoteClaim(claim)}, but ${who} ${verb} ${tools}`, {
      help,
      related: [
        ...relatedTo(first.agent, `${first.agent.name} is defined here`),
        ...(order ? relatedTo(locate(order.body, order.use), `and is told to call ${order.use.name} here`) : []),
      ],
    });
    return true;
  };
  const surplus = (agent: Agent): string[] => {
    const listed = agent.enabledTools
      .map(({ text }) => text)
      .filter(
        (tool) =>
          !hasHole(tool) && mayBeOffered(project, agent, tool) && !project.runtimeOf(agent)?.ownTools?.includes(tool),
      );
    if (claim.kind !== "read-only") return claim.kind === "has" ? [] : listed.filter((tool) => !namesTool(claim, tool));
    const writes = (tool: string): boolean => toolWrites(project.environment.catalogue, tool);
    // An order to use one is the better place to say so.
    return ordersOf(project, agent).some(({ use }) => writes(use.name)) ? [] : listed.filter(writes);
  };
  const lacking = (agent: Agent): string[] =>
    claim.tools.filter(
      (tool) => !tool.endsWith("*") && isKnownTool(project, tool) && !mayBeOffered(project, agent, tool),
    );
  if (
    !describe(
      surplus,
      "offered",
      "change the sentence or the agent's tools, or move it to a module that only the agents it fits load",
    )
  )
    describe(lacking, "not offered", "enable the tool, or take it out of this sentence");
}

function ordersOf(project: ProjectView, agent: Agent): { readonly body: Body; readonly use: ToolUse }[] {
  return promptBodiesOf(project, agent)
    .flatMap((own) => bodiesOf(project, own))
    .flatMap((body) => body.toolUses.filter((use) => isOrderOfTool(project, use)).map((use) => ({ body, use })));
}

function quoteClaim({ text, start, end, tools }: ToolClaim): string {
  return quote(`${text.content.text.slice(start, end)}${tools.length > 0 ? " …" : ""}`);
}

function reportOrder(
  at: Location,
  tool: string,
  claim: ToolClaim,
  agents: readonly Agent[],
  report: ProjectReport,
): void {
  const told = agents.length === 0 ? "this text also says" : `${agentsAre(agents)} also told`;
  report(
    at,
    `this orders ${tool}${isReadOnly(claim) ? ", which makes changes" : ""}, but ${told} ${quoteClaim(claim)}`,
    {
      help: "remove the order, or give the claim an exception for it",
      related: relatedTo(locate(claim.text, claim), "claimed here"),
    },
  );
}
