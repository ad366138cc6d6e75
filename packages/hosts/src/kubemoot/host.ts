// Kubemoot runs crews of agents on Kubernetes. Its operator puts prompts together from modules, and a coordinator
// selects skills for each question.

import { forAgentsOf, type Host } from "@adl/model";
import { bundleTooLarge } from "./checks/bundle-too-large.ts";
import { duplicateReference } from "./checks/duplicate-reference.ts";
import { helmActionInSource } from "./checks/helm-action.ts";
import { missingCrewLabel } from "./checks/missing-crew-label.ts";
import { missingDiscussion } from "./checks/missing-discussion.ts";
import { multilineDescription } from "./checks/multiline-description.ts";
import { reservedName } from "./checks/reserved-name.ts";
import { sameDescription } from "./checks/same-description.ts";
import {
  ignoredStatement,
  mergedStatement,
  misreadAssertion,
  missingQuestion,
  untimedDeadline,
  vacuousAssertion,
} from "./checks/scenario-rules.ts";
import { staleOutput } from "./checks/stale-output.ts";
import { checkToolLists, checkUnlistedTools } from "./checks/tool-lists.ts";
import { unknownCrew } from "./checks/unknown-crew.ts";
import { unreachableSkill } from "./checks/unreachable-skill.ts";
import { BUILD_RECORDS } from "./reader/build-record.ts";
import { KUBEMOOT_MANIFESTS } from "./reader/manifests.ts";
import { SCENARIO_FILES } from "./reader/scenario-files.ts";
import { kubemootAgents } from "./runtime/agent.ts";
import { kubemootCrews } from "./runtime/prompts.ts";
import { coordinatorSelector } from "./runtime/selector.ts";
import { helmTarget } from "./target/helm.ts";
import { kubemootTarget } from "./target/target.ts";

export const kubemoot: Host = {
  name: "kubemoot",
  title: "Kubemoot",
  files: [...SCENARIO_FILES, BUILD_RECORDS],
  specialFolders: ["fitness"],
  manifests: KUBEMOOT_MANIFESTS,
  rules: [
    duplicateReference,
    missingCrewLabel,
    missingDiscussion,
    unknownCrew,
    unreachableSkill,
    reservedName,
    multilineDescription,
    bundleTooLarge,
    staleOutput,
    ignoredStatement,
    mergedStatement,
    missingQuestion,
    misreadAssertion,
    vacuousAssertion,
    untimedDeadline,
  ],
  checks: {
    "overlapping-descriptions": sameDescription,
    "unknown-placeholder": helmActionInSource,
    "unknown-tool": {
      resource: { agent: forAgentsOf("kubemoot", checkToolLists) },
      project: { agent: forAgentsOf("kubemoot", checkUnlistedTools) },
    },
  },
  agents: kubemootAgents,
  crews: kubemootCrews,
  selectorOf: coordinatorSelector,
  targets: [kubemootTarget, helmTarget],
};
