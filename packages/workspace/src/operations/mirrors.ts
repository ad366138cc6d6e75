// A repository often holds one skill several times: once for each host, or for each language. Only one can be built.

import { withPluginNames } from "@adl/compiler";
import { folderOf, isWithin, listOf, quote, type Bundle, type CrewModel, type Problem, type Skill } from "@adl/model";
import { appendTo, areSameBytes } from "@adl/util";
import { relativePath } from "../files/paths.ts";
import { bundleIn } from "../projects/bundled-files.ts";
import type { Selection } from "../projects/selection.ts";

const MOST_TRIED = 4;

/** Tells whether two skills with one SKILL.md have the same files too. A comparison keeps each, since a host reads each. */
export function copyTest(selection: Selection, keepsEach: boolean): (a: Skill, b: Skill) => boolean {
  return (a, b) => !keepsEach && areSameFiles(bundleIn(selection, a), bundleIn(selection, b));
}

function areSameFiles({ files }: Bundle, { files: others }: Bundle): boolean {
  return (
    files.length === others.length &&
    files.every(({ path, read }, at) => path === others[at]?.path && areSameBytes(read(), others[at].read()))
  );
}

/**
 * One problem for them all, which says what path to give. Copies that are the same have been taken for one. `commandFor`
 * gives the command for a folder, if that would succeed.
 */
export function mirrorProblems(
  cwd: string,
  crews: readonly CrewModel[],
  bundleOf: (skill: Skill) => Bundle,
  commandFor: (folder: string) => string | undefined,
): Problem[] {
  const skills = crews.flatMap((crew) => crew.skills.filter(({ hasFolder }) => hasFolder));
  const byName = new Map<string, Skill[]>();
  for (const crew of crews)
    for (const skill of withPluginNames(crew.skills))
      if (skill.hasFolder) appendTo(byName, `${crew.name}/${crew.namespace ?? ""}/${skill.name}`, skill);
  // The same file in the folders of several hosts may come from several projects.
  const copies = [...byName.values()].filter(([one, ...others]) =>
    others.some((other) => one && (other.file.text !== one.file.text || !areSameFiles(bundleOf(one), bundleOf(other)))),
  );
  const [first] = copies;
  if (!first) return [];

  const countIn = (folder: string, among: readonly Skill[]): number =>
    among.filter(({ file }) => isWithin(folder, file.path)).length;
  const holdsOneOfEach = (folder: string): boolean => copies.every((same) => countIn(folder, same) <= 1);
  const widest = (folder: string): string =>
    folder !== folderOf(folder) && holdsOneOfEach(folderOf(folder)) ? widest(folderOf(folder)) : folder;
  const collections = new Set(copies.flat().map(({ file }) => folderOf(folderOf(file.path))));
  const choices = [...new Set([...collections].filter(holdsOneOfEach).map(widest))]
    .map((folder) => ({ folder, shown: relativePath(cwd, folder), count: countIn(folder, skills) }))
    .sort((a, b) => b.count - a.count || a.shown.length - b.shown.length);
  if (choices.length < 2) return [];
  let command: string | undefined;
  const failing: string[] = [];
  for (const { folder, shown } of choices.slice(0, MOST_TRIED)) {
    command = commandFor(folder);
    if (command !== undefined) break;
    failing.push(shown);
  }
  const caveat = failing.length > 0 ? `; there are errors to fix first in ${listOf(failing)}` : "";
  const subject =
    copies.length > 1 ? `${copies.length} skills stand` : `the skill ${quote(first[0]?.name ?? "")} stands`;
  const folders = listOf(choices.map(({ shown, count }) => `${shown} (${count})`));
  return [
    {
      at: first[1],
      message: `${subject} in more than one folder, with different texts or files; the folders, and how many skills each holds, are ${folders}`,
      help: `give the path of one, ${command ? `as in "${command}", ` : ""}or list the others under ignore in adl.config.json${caveat}`,
    },
  ];
}
