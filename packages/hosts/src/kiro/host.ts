// Kiro is an IDE and a command-line agent. Its agents are Markdown or JSON files, with their own permissions.

import { forAgentsOf, type Host } from "@adl/model";
import { deadPermission } from "./checks/dead-permission.ts";
import { deniedCommand } from "./checks/denied-command.ts";
import { noTools } from "./checks/no-tools.ts";
import { checkSelectors } from "./checks/selectors.ts";
import { checkServerNames } from "./checks/servers.ts";
import { KIRO_AGENT_FILES } from "./reader/reader.ts";
import { kiroPrompt } from "./runtime/agent.ts";
import { isKiroSkill, kiroSkills } from "./runtime/skills.ts";
import { kiroTarget } from "./target.ts";

export const kiro: Host = {
  name: "kiro",
  title: "Kiro",
  files: [KIRO_AGENT_FILES],
  rules: [deadPermission, deniedCommand, noTools],
  checks: {
    "unknown-tool": { resource: { agent: forAgentsOf("kiro", checkSelectors) } },
    "unknown-reference": { resource: { agent: forAgentsOf("kiro", checkServerNames) } },
  },
  agents: { prompt: kiroPrompt, skills: kiroSkills, mayName: isKiroSkill },
  targets: [kiroTarget],
};
