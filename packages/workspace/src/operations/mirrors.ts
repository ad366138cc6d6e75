// A repository often holds one skill several times: once for each host, or for each language. Only one can be built.

import { withPluginNames } from "@adl/compiler";
import { appendTo, folderOf, isWithin, listOf, quote, type CrewModel, type Problem, type Skill } from "@adl/model";
import { relativePath } from "../files/paths.ts";

/** One problem for them all, which says what path to give. Copies that are the same have been taken for one. */
export function mirrorProblems(cwd: string, crews: readonly CrewModel[]): Problem[] {
  const skills = crews.flatMap((crew) => crew.skills.filter(({ hasFolder }) => hasFolder));
  const byName = new Map<string, Skill[]>();
  for (const crew of crews)
    for (const skill of withPluginNames(crew.skills))
      if (skill.hasFolder) appendTo(byName, `${crew.name}/${crew.namespace ?? ""}/${skill.name}`, skill);
  // The same file in the folders of several hosts may come from several projects.
  const copies = [...byName.values()].filter((same) => same.some(({ file }) => file.text !== same[0]?.file.text));
  const [first] = copies;
  if (!first) return [];

  const countIn = (folder: string, among: readonly Skill[]): number =>
    among.filter(({ file }) => isWithin(folder, file.path)).length;
  const holdsOneOfEach = (folder: string): boolean => copies.every((same) => countIn(folder, same) <= 1);
  const widest = (folder: string): string =>
    folder !== folderOf(folder) && holdsOneOfEach(folderOf(folder)) ? widest(folderOf(folder)) : folder;
  const collections = new Set(copies.flat().map(({ file }) => folderOf(folderOf(file.path))));
  const choices = [...new Set([...collections].filter(holdsOneOfEach).map(widest))]
    .map((folder) => ({ shown: relativePath(cwd, folder), count: countIn(folder, skills) }))
    .sort((a, b) => b.count - a.count || a.shown.length - b.shown.length);
  const [best] = choices;
  if (!best || choices.length < 2) return [];
  const subject =
    copies.length > 1 ? `${copies.length} skills stand` : `the skill ${quote(first[0]?.name ?? "")} stands`;
  const folders = listOf(choices.map(({ shown, count }) => `${shown} (${count})`));
  return [
    {
      at: first[1],
      message: `${subject} in more than one folder, with different texts; the folders, and how many skills each holds, are ${folders}`,
      help: `give the path of one, as in "adl build ${best.shown}", or list the others under ignore in adl.config.json`,
    },
  ];
}
