// The agents that get a text, and all else that they are told.

import { type Agent, type ProjectView, type PromptText, type Resource } from "@adl/model";
import { addTo, appendTo, SharedResults } from "@adl/util";
import type { RuleSet } from "../compare/rule-set.ts";
import { PartIndex } from "./part-index.ts";
import { agentsGetting, partsOfAgent, partsOfAgents, type PromptPart } from "./parts.ts";

export class Audience extends SharedResults {
  /** In the order of a prompt. No one agent need get them all. */
  readonly parts: readonly PromptPart[];
  readonly index: PartIndex;
  private readonly partsByOwner = new Map<PromptText, PromptPart[]>();
  private readonly places: ReadonlyMap<PromptPart, number>;
  private agentsByText: Map<PromptText | RuleSet, Set<Agent>> | undefined;

  constructor(
    private readonly project: ProjectView,
    readonly agents: readonly Agent[],
  ) {
    super();
    const [only, other] = agents;
    this.parts = only && !other ? partsOfAgent(project, only) : partsOfAgents(project, agents);
    this.index = new PartIndex(this.parts);
    this.places = new Map(this.parts.map((part, place) => [part, place]));
    for (const part of this.parts) appendTo(this.partsByOwner, part.owner, part);
  }

  partsOf(owner: PromptText): readonly PromptPart[] {
    return this.partsByOwner.get(owner) ?? [];
  }

  isBefore(a: PromptPart, b: PromptPart): boolean {
    return (this.places.get(a) ?? 0) < (this.places.get(b) ?? 0);
  }

  /** The names of those that get all of some owners' texts, or some rules in any text. */
  namesOfThoseWith(...texts: readonly (PromptText | RuleSet)[]): string[] {
    const { agents } = this;
    if (!this.agentsByText) {
      this.agentsByText = new Map();
      for (const agent of agents)
        for (const { owner, rules } of partsOfAgent(this.project, agent))
          for (const text of [owner, rules]) addTo(this.agentsByText, text, agent);
    }
    const getsAll = (agent: Agent): boolean => texts.every((text) => this.agentsByText?.get(text)?.has(agent));
    return [...new Set(agents.filter(getsAll).map(({ name }) => name))];
  }
}

/** The skills of a crew share one, and so do modules that the same agents load. */
export function audienceOf(project: ProjectView, holder: Resource): Audience {
  if (holder.kind === "skill") {
    const key = `crew-audience:${holder.crew?.text ?? ""}/${holder.namespace ?? ""}`;
    return project.memo(key, () => new Audience(project, agentsGetting(project, holder)));
  }
  return project.memo(`audience:${holder.file.path}:${holder.start}`, () => {
    const agents = agentsGetting(project, holder);
    const places = agents.map(({ file, start }) => `${file.path}:${start}`);
    return project.memo(`audience-of:${places.join()}`, () => new Audience(project, agents));
  });
}
