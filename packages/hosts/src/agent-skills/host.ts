// Agent Skills is the open format of a folder with a SKILL.md, which many programs load, each in its own way.

import type { Host } from "@adl/model";
import { LOADER_NAMES } from "../shared/skill-format/loaders.ts";
import { brokenLink } from "./checks/broken-link.ts";
import { listingBudget, namesakes } from "./checks/collections.ts";
import { hostSubstitution } from "./checks/host-substitution.ts";
import { longSkill } from "./checks/long-skill.ts";
import { nameMismatch } from "./checks/name-mismatch.ts";
import { undiscoveredSkill } from "./checks/undiscovered-skill.ts";
import { uninvocableSkill } from "./checks/uninvocable-skill.ts";
import { unknownSkill } from "./checks/unknown-skill.ts";
import { unportableFrontmatter } from "./checks/unportable-frontmatter.ts";
import { unportablePath } from "./checks/unportable-path.ts";
import { unrunnableScript } from "./checks/unrunnable-script.ts";
import { SKILL_FILES } from "./reader/reader.ts";
import { librarySelector } from "./selector.ts";
import { agentSkillsTarget } from "./target.ts";

export const agentSkills: Host = {
  name: "agent-skills",
  title: "Agent Skills",
  files: [SKILL_FILES],
  loaders: LOADER_NAMES,
  rules: [
    undiscoveredSkill,
    uninvocableSkill,
    nameMismatch,
    unportableFrontmatter,
    brokenLink,
    unportablePath,
    unrunnableScript,
    unknownSkill,
    hostSubstitution,
    longSkill,
  ],
  checks: { "token-budget": listingBudget, "duplicate-resource": namesakes },
  selectorOf: librarySelector,
  targets: [agentSkillsTarget],
};
