// Agent Skills is the open format of a folder with a SKILL.md, which many programs load, each in its own way.

import type { Host } from "@adl/model";
import { brokenLink } from "./checks/broken-link.ts";
import { hostSubstitution } from "./checks/host-substitution.ts";
import { nameMismatch } from "./checks/name-mismatch.ts";
import { unportableFrontmatter } from "./checks/unportable-frontmatter.ts";
import { SKILL_FILES } from "./reader/reader.ts";
import { agentSkillsTarget } from "./target.ts";

export const agentSkills: Host = {
  name: "agent-skills",
  title: "Agent Skills",
  files: [SKILL_FILES],
  rules: [nameMismatch, unportableFrontmatter, brokenLink, hostSubstitution],
  targets: [agentSkillsTarget],
};
