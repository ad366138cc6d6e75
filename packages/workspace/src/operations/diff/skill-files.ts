// Compares the files that go with a skill. Git has said which differ, so few are read.

import type { FileComparer } from "@adl/compiler";
import { compareText, folderOf, type BundledFile, type Skill } from "@adl/model";
import { areSameBytes } from "@adl/util";
import { childOf } from "../../files/paths.ts";
import { bundleOf } from "../compile.ts";
import { changedPackagesOf } from "./settings.ts";
import type { Changes, Side } from "./side.ts";

/** The real path of each file that it reports goes into `reported`. */
export function fileComparer(then: Side, now: Side, changes: Changes, reported: Set<string>): FileComparer {
  const folderIn = (side: Side, skill: Skill | undefined): string | undefined =>
    skill?.hasFolder ? side.realPathOf(folderOf(skill.file.path)) : undefined;
  const filesIn = (side: Side, skill: Skill | undefined): Map<string, BundledFile & { real: string }> => {
    const files = skill?.hasFolder ? bundleOf(side.loaded, skill).files : [];
    const realPathOf = ({ path }: BundledFile): string => side.realPathOf(childOf(folderIn(side, skill) ?? "", path));
    return new Map(files.map((file) => [file.path, { ...file, real: realPathOf(file) }]));
  };
  const packages = changedPackagesOf(then, now);
  return ({ before, after }) => {
    const folder = folderIn(now, after);
    // Git knows nothing of what npm installs.
    const isInstalled = packages.some(({ name }) => `${folder ?? ""}/`.includes(`/node_modules/${name}/`));
    const isUntouched = folder === undefined || (!isInstalled && !changes.areAnyIn(folder));
    if (folder === folderIn(then, before) && isUntouched) return [];
    const [had, has] = [filesIn(then, before), filesIn(now, after)];
    return [...new Set([...had.keys(), ...has.keys()])].sort(compareText).flatMap((path) => {
      const [old, fresh] = [had.get(path), has.get(path)];
      // The earlier side of a package has no modes.
      const hasOtherMode = old && fresh && old.executable !== fresh.executable && !isInstalled;
      const differs =
        !old ||
        !fresh ||
        (old.real === fresh.real && !isInstalled
          ? changes.all.has(fresh.real)
          : hasOtherMode === true || !areSameBytes(old.read(), fresh.read()));
      if (!differs) return [];
      for (const file of [old, fresh]) if (file) reported.add(file.real);
      // The file may be a link.
      for (const top of [folder, folderIn(then, before)]) if (top !== undefined) reported.add(childOf(top, path));
      const mode = hasOtherMode && { isExecutable: fresh.executable };
      return { change: old ? (fresh ? "changed" : "removed") : "added", path, ...mode };
    });
  };
}
