import { DNS_LABEL, quote } from "@adl/model";

export const STARTER_KINDS = ["skill", "module", "scenario"] as const;

export type StarterKind = (typeof STARTER_KINDS)[number];

/** Where a new file of each kind goes, unless the user says otherwise. */
export const STARTER_FOLDERS: Readonly<Record<StarterKind, string>> = {
  skill: "skills",
  module: "modules",
  scenario: "fitness",
};

/** What every host takes: Agent Skills allows 64 characters, and a Kubernetes label 63. */
const NAME_LENGTH = 63;

/** Why a new file or its crew cannot have this name; nothing if it can. */
export function starterNameProblem(name: string): string | undefined {
  if (name === "skills-index") return "skills-index is the name of the index that Kubemoot writes beside the skills";
  if (DNS_LABEL.test.test(name) && !name.includes("--") && name.length <= NAME_LENGTH) return undefined;
  return `${quote(name)} is not a name that every host takes: use up to ${NAME_LENGTH} lower-case letters, digits and single hyphens, as in late-orders`;
}

/** The text of a new `<name>.adl`, which passes `adl check` as it is. */
export function starterText(kind: StarterKind, name: string, crew?: string): string {
  const subject = name.replaceAll("-", " ");
  const crewField = crew === undefined ? "" : `crew: "${crew}"\n`;
  switch (kind) {
    case "skill":
      return `---
# An agent picks a skill by its description alone: name the situation that calls for this one.
description: "Investigate ${subject}."
${crewField}---
DEFINE COMPONENT ${name}
DESCRIPTION How to handle a request about ${subject}

WHEN asked about ${subject} THEN gather the evidence before you answer
WHEN the evidence is incomplete THEN say what is missing
`;
    case "module":
      return `---
# An agent loads a module by naming it in promptRefs. Modules with a lower order come first.
kind: module
order: 100
${crewField}---
DEFINE COMPONENT ${name}
DESCRIPTION Standing rules on ${subject}

ALWAYS lead with the answer
NEVER state a fact that no tool result supports
`;
    case "scenario":
      return `DESCRIPTION The crew answers a question about ${subject}.

DEFINE CONST QUESTION AS "What is the state of ${subject}?"
# The coordinator alone may wait two minutes for agents that are starting.
DEFINE CONST MAX_DURATION AS 360 seconds

ASSERT(discussion completes with "done" event within MAX_DURATION)
ASSERT(at least 1 specialist contributes with signal=agree)
ASSERT(synthesis is non-empty)
`;
  }
}
