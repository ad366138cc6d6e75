// A project that lists its targets learns from `adl check` what would stop its build in the files of a skill.

import { leaksInBundle } from "@adl/compiler";
import { findingOf, folderOf, isWithin, printable, settingsOf, type Diagnostic } from "@adl/model";
import { bundleIn } from "../projects/bundled-files.ts";
import type { Selection } from "../projects/selection.ts";
import { withAgentSkillsApart } from "./agent-skills.ts";

const RULE = "secret-in-prompt";

/** `given` are the command's paths, absolute. */
export function bundledSecretsIn(selection: Selection, given: readonly string[]): Diagnostic[] {
  const { project } = selection;
  const { config, registry } = project.environment;
  const targets = Object.keys(config.targets ?? {}).filter((name) => registry.targets.get(name)?.packsFiles);
  const [rule, severity] = [registry.rules.get(RULE), config.rules?.[RULE] ?? "error"];
  if (targets.length === 0 || !rule || severity === "off") return [];
  const whole = { ...selection, paths: [...project.paths()] };
  const built = new Set(withAgentSkillsApart([whole], [], "skills", {}).inputs.flatMap(({ paths }) => paths));
  const selected = new Set(selection.paths);
  return project.resources.flatMap((skill) => {
    const { path } = skill.file;
    if (skill.kind !== "skill" || !built.has(path)) return [];
    if (targets.every((target) => settingsOf(config, target).exclude?.includes(skill.name))) return [];
    const isAsked = (file: string): boolean => selected.has(path) || given.some((each) => isWithin(each, file));
    if (!selected.has(path) && !given.some((each) => isWithin(folderOf(path), each))) return [];
    return leaksInBundle(skill, bundleIn(selection, skill), config.notSecrets).flatMap(
      ({ problem: { at, message, help } }) =>
        isAsked(at.file.path) ? { ...findingOf(RULE, at, printable(message), { help }), rule, severity } : [],
    );
  });
}
