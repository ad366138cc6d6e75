import { countTokens, crewCatalog, knownPromptOf, systemPrompt } from "@adl/compiler";
import {
  defineIndex,
  defineRule,
  eachGroup,
  isCoordinator,
  type ProjectReport,
  type ProjectView,
  type Resource,
} from "@adl/model";
import { byteLength } from "@adl/util";
import { lines, skillSource } from "./examples.ts";
import { longestBody, longestPrinted, longestPrompt } from "./longest-text.ts";

const example = (budget: number): Record<string, string> => ({
  "adl.config.json": lines(`{ "budgets": { "skill": ${budget} } }`),
  "certificates.adl": skillSource(
    "Rotate expired TLS certificates.",
    "ALWAYS name the issuer and the date on which the certificate expired",
  ),
});

/** Other rules depend only on a module's rules. Looking it up here makes this one depend on every character. */
const moduleTexts = defineIndex(["module"], ({ name }) => [name]);
const byCrew = defineIndex(["skill", "agent"], ({ crew }) => (crew ? [crew.text] : []));
const SUBJECTS = { skill: "this skill", agent: "this agent's system prompt", catalog: "this crew's catalog" } as const;

export const tokenBudget = defineRule({
  id: "token-budget",
  severity: "warning",
  finds: "A skill, system prompt or catalog that is past a configured budget",
  why: "Small models have small context windows, and a system prompt is paid for on every call. The rule is off until adl.config.json sets a budget. In a Helm template, the longest branch of each if counts. Tokens are counted with o200k_base.",
  bad: example(5),
  good: example(500),
  project: {
    skill: (skill, project, report) => checkBudget("skill", skill, () => longestBody(project, skill), project, report),
    agent(agent, project, report) {
      const prompt = (): string => {
        for (const { text } of agent.promptRefs) project.lookup(moduleTexts, text);
        const longest = longestPrompt(project, agent);
        if (longest !== undefined) return longest;
        const exact = knownPromptOf(project, agent);
        return "text" in exact ? exact.text : systemPrompt(project, agent) + longestPrinted(project, agent);
      };
      checkBudget("agent", agent, prompt, project, report);
    },
  },
  group: eachGroup(byCrew, 1, (members, project, report) => {
    if (project.environment.config.budgets?.catalog === undefined) return;
    const agents = members.filter((member) => member.kind === "agent");
    const skills = members.filter((member) => member.kind === "skill");
    const owner = agents.find(isCoordinator) ?? members.at(-1);
    if (owner) checkBudget("catalog", owner, () => crewCatalog(project, agents, skills).text, project, report);
  }),
});

function checkBudget(
  kind: keyof typeof SUBJECTS,
  owner: Resource,
  textOf: () => string,
  project: ProjectView,
  report: ProjectReport,
): void {
  const budget = project.environment.config.budgets?.[kind];
  if (budget === undefined) return;
  const text = textOf();
  // No text has more tokens than bytes, which often spares loading the tokenizer.
  const tokens = byteLength(text) > budget ? countTokens(text) : 0;
  if (tokens > budget)
    report(owner, `${SUBJECTS[kind]} has ${tokens} tokens, and the budget is ${budget}`, {
      help: "adl stats shows where they go",
    });
}
