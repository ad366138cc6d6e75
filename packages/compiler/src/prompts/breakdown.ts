// Where the tokens of one agent's prompt go.

import { type Agent, type ProjectView, type Resource } from "@adl/model";
import { parseAdl, sliceOf, walk } from "@adl/parser";
import { redactSecrets } from "@adl/secrets";
import { appendTo } from "@adl/util";
import { originsOf, type AsWritten } from "./origins.ts";
import { countTokens, TOKENIZER } from "./tokens.ts";

export interface PartStats {
  readonly name: string;
  readonly tokens: number;
}

/** Parts are counted apart, so their sum may differ from the whole by a token at each seam. */
export interface AgentStats extends PartStats {
  readonly tokenizer: string;
  readonly budget?: number | undefined;
  /** In the order of the prompt. A component with an empty name holds what stands outside every DEFINE. */
  readonly modules: readonly (PartStats & { readonly components: readonly PartStats[] })[];
}

export function breakdownOf(project: ProjectView, agent: Agent, prompt: string, asWritten: AsWritten): AgentStats {
  const origins = originsOf(project, agent, prompt, asWritten);
  const linesByOwner = new Map<Resource, string[]>();
  let owner = origins.find(Boolean)?.owner ?? agent;
  prompt.split("\n").forEach((line, at) => appendTo(linesByOwner, (owner = origins[at]?.owner ?? owner), line));
  return {
    name: agent.name,
    tokens: countTokens(prompt),
    tokenizer: TOKENIZER,
    budget: project.environment.config.budgets?.agent,
    modules: [...linesByOwner].map(([{ name }, lines]) => {
      const text = lines.join("\n");
      return { name, tokens: countTokens(text), components: componentsOf(text) };
    }),
  };
}

/** Each DEFINE counts up to the next, so that no token counts twice. */
function componentsOf(text: string): PartStats[] {
  const starts = [{ name: "", start: 0 }];
  walk(parseAdl(text).statements, (node) => {
    if (node.kind === "define") starts.push({ name: sliceOf(text, node.name), start: node.start });
  });
  return starts.flatMap(({ name, start }, at) => {
    const own = text.slice(start, starts[at + 1]?.start);
    return own.trim() === "" ? [] : [{ name: redactSecrets(name), tokens: countTokens(own) }];
  });
}
