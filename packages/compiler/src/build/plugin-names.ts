import { type Skill } from "@adl/model";
import { appendTo } from "@adl/util";

/**
 * Two plugins may each have a skill of one name, since their host puts the plugin's name first. A build has no plugins,
 * so it does the same for just those skills.
 */
export function withPluginNames(skills: readonly Skill[], onRenamed?: (name: string) => void): readonly Skill[] {
  const byName = new Map<string, Skill[]>();
  for (const skill of skills) appendTo(byName, skill.name, skill);
  const areApart = (same: readonly Skill[]): boolean =>
    same.length > 1 && new Set(same.flatMap(({ plugin }) => plugin ?? [])).size === same.length;
  const shared = new Set([...byName].filter(([, same]) => areApart(same)).map(([name]) => name));
  return skills.map((skill) => {
    if (!shared.has(skill.name) || skill.plugin === skill.name) return skill;
    const name = `${skill.plugin ?? ""}-${skill.name}`;
    onRenamed?.(name);
    return { ...skill, name };
  });
}
