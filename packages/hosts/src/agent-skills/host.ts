// Agent Skills is the open format of a folder with a SKILL.md, which many programs load, each in its own way.

import type { Host } from "@adl/model";
import { LOADER_NAMES } from "../shared/skill-format/loaders.ts";
import { brokenLink } from "./checks/broken-link.ts";
import { hostSubstitution } from "./checks/host-substitution.ts";
import { listingBudget } from "./checks/listing-budget.ts";
import { nameMismatch } from "./checks/name-mismatch.ts";
import { undiscoveredSkill } from "./checks/undiscovered-skill.ts";
import { unportableFrontmatter } from "./checks/unportable-frontmatter.ts";
import { SKILL_FILES } from "./reader/reader.ts";
import { librarySelector } from "./selector.ts";
import { agentSkillsTarget } from "./target.ts";

export const agentSkills: Host = {
  name: "agent-skills",
  title: "Agent Skills",
  files: [SKILL_FILES],
  loaders: LOADER_NAMES,
  rules: [undiscoveredSkill, nameMismatch, unportableFrontmatter, brokenLink, hostSubstitution],
  checks: { "token-budget": listingBudget },
  selectorOf: librarySelector,
  targets: [agentSkillsTarget],
};
