// A source that a sparse checkout leaves out, or whose submodule is not checked out, has not been deleted. What was built
// from it stays, and a build that cannot leave it as it is refuses.

import { folderOf, listOf } from "@adl/model";
import { UsageError } from "../files/errors.ts";
import { absolutePath, relativePath } from "../files/paths.ts";
import type { BuildScope, OwnBuild } from "./ownership.ts";
import type { NewBuild } from "./plan.ts";

/** The skill, and the path in its folder, of a file of the output. */
const IN_SKILL = /(?:^|\/)skills\/([^/]+)\/(.*)/;

function absentSourcesOf({ build, root }: OwnBuild, { place }: BuildScope): [key: string, path: string][] {
  return [...build.sources].filter(
    ([, path]) => root !== undefined && place.isNotCheckedOut?.(absolutePath(root, path)),
  );
}

/** Such a build is not replaced at all, unless the checkout has new sources for its crew. */
export function isAllAbsent(own: OwnBuild, scope: BuildScope): boolean {
  const { project, crew, sources } = own.build;
  if (sources.size === 0 || scope.asked.some((each) => each.project === project && each.crew === crew)) return false;
  return absentSourcesOf(own, scope).length === sources.size;
}

/** `builds`, with what `own` held of absent sources. That works only for a target whose skills each stand alone. */
export function keepingAbsent(
  builds: readonly NewBuild[],
  own: readonly OwnBuild[],
  scope: BuildScope,
  areApart: boolean,
): NewBuild[] {
  const all = [...builds];
  const made = new Set(builds.flatMap(({ files, kept }) => [...files.map(({ path }) => path), ...kept.keys()]));
  for (const each of own) {
    const { build, root } = each;
    if (root === undefined) continue;
    // A skill of a plugin may have been built with the plugin's name before its own.
    const namesOf = (key: string): string[] => [
      key.replace(/^skill\/(?:.*:)?/, ""),
      key.replace(/^skill\//, "").replace(":", "-"),
    ];
    const skills = new Map(
      [...build.sources].flatMap(([key, path]) => namesOf(key).map((name) => [name, absolutePath(root, path)])),
    );
    const absent = absentSourcesOf(each, scope).filter(([key]) => !builds.some(({ sources }) => sources.has(key)));
    const [names, missing] = [
      new Set(absent.flatMap(([key]) => namesOf(key))),
      absent.map(([, path]) => absolutePath(root, path)),
    ];
    const files = [...build.files].filter(([path]) => {
      const [, name = "", inner = ""] = (!made.has(path) && IN_SKILL.exec(path)) || [];
      const source = skills.get(name);
      if (names.has(name) || source === undefined) return names.has(name);
      const bundled = absolutePath(folderOf(source), inner);
      return scope.place.isNotCheckedOut?.(bundled) && missing.push(bundled);
    });
    if (missing.length === 0) continue;
    if (!areApart)
      throw new UsageError(
        `${scope.place.shown} holds what was built from ${listOf([...new Set(missing)].map((path) => relativePath(scope.cwd, path)))}, which this checkout lacks; run git sparse-checkout add or git submodule update --init, and build again`,
      );
    const at = all.findIndex(({ project, crew }) => project === build.project && crew === build.crew);
    const [fresh] = at < 0 ? [] : all.splice(at, 1);
    const indexes = new Map(fresh?.indexes);
    for (const [path, share] of build.indexes) {
      const items = [...share.items].filter(([key]) => names.has(key));
      indexes.set(path, { ...share, items: new Map([...items, ...(indexes.get(path)?.items ?? [])]) });
    }
    const sources = new Map([...absent, ...(fresh?.sources ?? [])]);
    all.push({ ...build, files: [], ...fresh, sources, kept: new Map([...files, ...(fresh?.kept ?? [])]), indexes });
  }
  return all;
}
