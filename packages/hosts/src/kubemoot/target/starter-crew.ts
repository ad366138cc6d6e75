// The smallest whole crew, and one more agent for a crew. They are about no subject, and call no tool until told to.

import { CREW_LABEL } from "@adl/model";
import { toYaml } from "../../shared/emit/yaml.ts";
import { starterText } from "../../shared/sources/starters.ts";
import { KUBEMOOT_API } from "./manifests.ts";

const TOOLS_ADVICE =
  "# To give it tools, list them under enabledTools, make it a tooler, and remove this variable.\n      ";

function agentManifest(
  name: string,
  metadata: readonly string[],
  description: string,
  promptRefs: readonly string[],
): string {
  const isCoordinator = name === "coordinator";
  return `apiVersion: ${KUBEMOOT_API}
kind: Agent
metadata:
  ${[`name: "${name}"`, ...metadata].join("\n  ")}
spec:
  description: ${JSON.stringify(description)}
  discussRole: ${isCoordinator ? "coordinator" : "generic"}
  discussChannels: [general]
  promptRefs: ${JSON.stringify(promptRefs).replaceAll(",", ", ")}
  deployment:
    env:
      # An agent that lists no tools is otherwise offered all of them.
      ${isCoordinator ? "" : TOOLS_ADVICE}- name: KUBEMOOT_GATEWAY_ENABLED
        value: "false"
`;
}

function roleModule(name: string, description: string, ...rules: string[]): string {
  return `---\nkind: module\norder: 200\n---\nDEFINE COMPONENT ${name}-role\nDESCRIPTION ${description}\n\n${rules.join("\n")}\n`;
}

export function starterAgent(name: string, metadata: readonly string[]): { manifest: string; module: string } {
  const subject = name.replaceAll("-", " ");
  return {
    manifest: agentManifest(name, metadata, `Answers questions about ${subject}.`, [`${name}-role`]),
    module: roleModule(
      name,
      `Answers questions about ${subject}`,
      `WHEN a question is not about ${subject} THEN leave it to the others`,
    ),
  };
}

export function starterCrew(crew: string): Record<string, string> {
  const subject = crew.replaceAll("-", " ");
  const labels = ["labels:", `  ${CREW_LABEL}: "${crew}"`];
  return {
    "manifests/crew.yaml": toYaml({
      apiVersion: KUBEMOOT_API,
      kind: "Crew",
      metadata: { name: crew },
      // Without `discussion` the operator deploys no gateway, and nobody can ask the crew anything.
      spec: { description: `Answers questions about ${subject}.`, discussion: { enabled: true } },
    }),
    "manifests/agents.yaml": [
      agentManifest("coordinator", labels, "Asks the specialists and gives one answer.", [
        "ground-rules",
        "coordinator-role",
      ]),
      agentManifest("specialist", labels, `Gathers the facts about ${subject}.`, ["ground-rules"]),
    ].join("---\n"),
    "modules/ground-rules.adl": starterText("module", "ground-rules"),
    "modules/coordinator-role.adl": roleModule(
      "coordinator",
      "Turns the specialists' findings into one answer",
      "WHEN a question needs facts THEN ask specialist",
      "WHEN specialists disagree THEN give both findings",
    ),
    "skills/unclear-request.adl": `---
# An agent picks a skill by its description alone: name the situation that calls for this one.
description: "Handle a request that is unclear, or lacks a detail that the answer depends on."
---
DEFINE COMPONENT unclear-request
DESCRIPTION How to go on when a request could mean several things

WHEN one meaning is much the likeliest THEN answer for it, and say what you assumed
WHEN a needed detail is missing THEN name that detail
`,
    [`${crew}.selection.yaml`]: toYaml({
      questions: [
        { ask: "Can you sort out that thing from before?", skills: ["unclear-request"], agents: ["specialist"] },
        { ask: "Hello! What can this crew do?", skills: [] },
      ],
    }),
    "fitness/first-answer.adl": starterText("scenario", crew),
  };
}
