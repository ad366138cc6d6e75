import { agentManifest, skillManifest } from "@adl/checker";
import { agentsOfCrew, allOfKind, defineRule, isCoordinator, locationOf, mayHaveOtherAgents, quote } from "@adl/model";
import { hasHole } from "@adl/parser";
import { crewMeantBy } from "./unknown-crew.ts";

export const unreachableSkill = defineRule({
  id: "unreachable-skill",
  severity: "warning",
  finds: "A skill whose crew has no agents, or only a coordinator",
  why: "Only agents other than the coordinator are given a skill's text. A project with no agents at all is taken for a library of skills, and is quiet.",
  bad: { "skill.yaml": skillManifest(), "agent.yaml": agentManifest("discussRole: coordinator") },
  good: { "skill.yaml": skillManifest(), "agent.yaml": agentManifest("discussRole: tooler") },
  project: {
    skill(skill, project, report) {
      const { crew } = skill;
      if (!crew || skill.format === "skill-md" || hasHole(crew.text)) return;
      const members = agentsOfCrew(project, skill);
      if (!members.every(isCoordinator)) return;
      const agents = allOfKind(project, "agent").filter(({ joinsCrew }) => joinsCrew);
      if (
        agents.length === 0 ||
        mayHaveOtherAgents(project) ||
        project.environment.config.external?.includes(crew.text)
      )
        return;
      // A misspelt label, here or on an agent, has its own finding.
      const hasSlip = project.memo(
        `crew-slips:${crew.text}`,
        () =>
          crewMeantBy(crew.text, project) !== undefined ||
          agents.some((agent) => agent.crew && crewMeantBy(agent.crew.text, project) === crew.text),
      );
      if (hasSlip) return;
      report(
        locationOf(skill.file, crew),
        `the crew ${quote(crew.text)} has ${members.length > 0 ? "only a coordinator" : "no agents"}, so no model ever gets this skill`,
        {
          help: "check the crew and the namespace; if its agents are deployed elsewhere, list the crew under external in adl.config.json",
        },
      );
    },
  },
});
