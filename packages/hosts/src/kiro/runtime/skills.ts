import { defineIndex, type ProjectView, type Skill } from "@adl/model";
import type { KiroAgent } from "./agent.ts";
import { globMatcher } from "./globs.ts";

/** The folder that a path's `.kiro` is in, if it has one. */
function workspaceOf(path: string): string[] {
  const at = path.lastIndexOf("/.kiro/");
  return at < 0 ? [] : [path.slice(0, at + 1)];
}

export function isKiroSkill({ format, file }: Skill): boolean {
  return format === "skill-md" && workspaceOf(file.path).length > 0;
}

const skillsByWorkspace = defineIndex(["skill"], (skill) => (isKiroSkill(skill) ? workspaceOf(skill.file.path) : []));

/** The skills under `.kiro/` that the agent's `skill://` resources name. */
export function kiroSkills(project: ProjectView, { file, skillPatterns }: KiroAgent): Skill[] {
  const [workspace] = workspaceOf(file.path);
  if (workspace === undefined || skillPatterns.length === 0) return [];
  const matchers = skillPatterns.map(globMatcher);
  const isNamed = (path: string): boolean => matchers.some((matches) => matches(path));
  return project
    .lookup(skillsByWorkspace, workspace)
    .filter((skill) => isNamed(skill.file.path.slice(workspace.length)));
}
