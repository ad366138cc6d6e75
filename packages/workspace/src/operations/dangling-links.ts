// One folder that has moved or is not checked out leaves many links dangling, which is one mistake.

import { fileNameOf, findingOf, folderOf, printable, type Diagnostic } from "@adl/model";
import { appendTo } from "@adl/util";
import { readSourceFile } from "../files/read.ts";
import type { Selection } from "../projects/selection.ts";

const RULE = "undiscovered-skill";

/** The links that stand for a skill's whole folder. They are no file of ours, so no reader meets them. */
export function danglingSkillsIn({ loaded, project }: Selection, isAsked: (path: string) => boolean): Diagnostic[] {
  const { config, registry } = project.environment;
  const [rule, severity] = [registry.rules.get(RULE), config.rules?.[RULE] ?? "warning"];
  if (!loaded || !rule || severity === "off") return [];
  return [...loaded.discovery.danglingSkills].filter(isAsked).map((path) => {
    const file = readSourceFile(loaded.fileSystem, path);
    const help = "a host finds no skill here: correct the link, or remove it";
    return {
      ...findingOf(RULE, { file, start: 0, end: 0 }, printable(file.unreadable ?? ""), { help }),
      rule,
      severity,
    };
  });
}

/** Leaves the first dangling link of each folder, or of each folder of skills, and has it count the others. */
export function withDanglingLinksJoined(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const byFolder = new Map<string, Diagnostic[]>();
  const keyOf = ({ ruleId, file: { path } }: Diagnostic): string =>
    `${ruleId} ${folderOf(fileNameOf(path).startsWith("SKILL.") ? folderOf(path) : path)}`;
  for (const found of diagnostics) if (found.file.danglesTo !== undefined) appendTo(byFolder, keyOf(found), found);
  return diagnostics.flatMap((found) => {
    const all = found.file.danglesTo === undefined ? undefined : byFolder.get(keyOf(found));
    if (!all || all.length === 1) return found;
    return found === all[0]
      ? { ...found, message: `${found.message}; the same holds for ${all.length - 1} more beside it` }
      : [];
  });
}
