import {
  defineIndex,
  eachGroup,
  isCoordinator,
  locationOf,
  quote,
  relatedTo,
  shareNamespace,
  type Check,
} from "@adl/model";
import { branchesMeet, hasHole } from "@adl/parser";

const MOST_COMPARED = 8;

/** The agents of a catalog, by the words of their description. */
const byDescription = defineIndex(["agent"], (agent) => {
  const { crew, description = "" } = agent;
  const words = description
    .toLowerCase()
    .split(/[\s.,;:!]+/)
    .filter(Boolean)
    .join(" ");
  return crew && words && !hasHole(words) && !isCoordinator(agent) ? [`${crew.text}\0${words}`] : [];
});

export const sameDescription: Check = {
  group: eachGroup(byDescription, 2, (agents, _, report) => {
    for (const [at, agent] of agents.entries()) {
      const first = agents
        .slice(0, Math.min(at, MOST_COMPARED))
        .find(
          (other) =>
            other.name !== agent.name && shareNamespace(other, agent) && branchesMeet(other.branch, agent.branch),
        );
      if (!first) continue;
      const message = `${quote(first.name)} has the same description, so the coordinator cannot tell which of the two to ask`;
      report(locationOf(agent.file, agent.summaries[0] ?? agent), message, {
        help: "say what sets each agent apart",
        related: relatedTo(locationOf(first.file, first.summaries[0] ?? first), "the other description"),
      });
    }
  }),
};
