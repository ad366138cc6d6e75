// The smallest whole crew: a coordinator, one specialist, and something for each to read.

import { CREW_LABEL } from "@adl/model";
import { toYaml, toYamlStream } from "../../shared/emit/yaml.ts";
import { starterText } from "../../shared/sources/starters.ts";
import { KUBEMOOT_API } from "./manifests.ts";

export function starterCrew(crew: string): Record<string, string> {
  const agent = (name: string, spec: object): object => ({
    apiVersion: KUBEMOOT_API,
    kind: "Agent",
    metadata: { name, labels: { [CREW_LABEL]: crew } },
    spec: { ...spec, discussChannels: ["general"] },
  });
  const agents = [
    agent("coordinator", {
      description: "Asks the specialists and gives one answer.",
      discussRole: "coordinator",
      promptRefs: ["ground-rules", "coordinator-role"],
      // An agent that lists no tools is otherwise offered all of them.
      deployment: { env: [{ name: "KUBEMOOT_GATEWAY_ENABLED", value: "false" }] },
    }),
    agent("inspector", {
      description: "Reads pods and their events.",
      discussRole: "tooler",
      promptRefs: ["ground-rules"],
      enabledTools: ["pods_list", "events_list"],
    }),
  ];
  return {
    "manifests/crew.yaml": toYaml({
      apiVersion: KUBEMOOT_API,
      kind: "Crew",
      metadata: { name: crew },
      // Without `discussion` the operator deploys no gateway, and nobody can ask the crew anything.
      spec: { description: "Answers questions about a Kubernetes cluster.", discussion: { enabled: true } },
    }),
    "manifests/agents.yaml": toYamlStream(agents),
    "modules/ground-rules.adl": starterText("module", "ground-rules"),
    "modules/coordinator-role.adl": `---
kind: module
order: 200
---
DEFINE COMPONENT coordinator-role
DESCRIPTION Turns the specialists' findings into one answer

WHEN a question is about pods THEN ask inspector
WHEN specialists disagree THEN give both findings
`,
    "skills/pending-pods.adl": starterText("skill", "pending-pods"),
    [`${crew}.selection.yaml`]: toYaml({
      questions: [
        { ask: "Why is the checkout pod still Pending?", skills: ["pending-pods"], agents: ["inspector"] },
        { ask: "Which pods run in the shop namespace?", skills: [] },
      ],
    }),
    "fitness/pending-pods.adl": starterText("scenario", "pending-pods"),
  };
}
