import { readdirSync, readFileSync } from "node:fs";
import { compareText, folderOf, isWithin, type Bundle, type BundledFile } from "@adl/checker";
import { Exclusions } from "./exclusions.ts";
import type { LoadedProject } from "./loaded-project.ts";
import { childOf, realPathOf, relativePath, statOf } from "./paths.ts";

/** What lies beside a SKILL.md. */
export function bundleBeside(skillFile: string, project: LoadedProject | undefined): Bundle {
  const top = folderOf(skillFile);
  const [files, skipped, escaping]: [BundledFile[], string[], string[]] = [[], [], []];
  const walk = (folder: string, outer: Exclusions, open: readonly string[]): void => {
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
    const exclusions = outer.enter(folder, (name) => entries.some((entry) => entry.name === name));
    for (const { name } of entries) {
      const path = childOf(folder, name);
      if (path === skillFile || exclusions.builtBy(path) !== undefined) continue;
      const shown = relativePath(top, path);
      const [stats, real] = [statOf(path), realPathOf(path)];
      const isLeftOut = (at: string): boolean =>
        /(?:^|\/)\./.test(relativePath(top, at)) ||
        exclusions.ignores(at, name, stats?.isDirectory() === true) ||
        project?.isIgnoredByConfig(at, stats?.isDirectory()) === true;
      const realTop = open[0] ?? top;
      if (isLeftOut(path)) skipped.push(shown);
      else if (!stats || real === undefined || !isWithin(realTop, real)) escaping.push(shown);
      // A link must not carry along a file that is left out under its own name.
      else if (open.includes(real) || isLeftOut(top + real.slice(realTop.length))) skipped.push(shown);
      else if (stats.isDirectory()) walk(path, exclusions, [...open, real]);
      else if (!stats.isFile()) skipped.push(shown);
      else files.push({ path: shown, executable: (stats.mode & 0o100) !== 0, read: () => readFileSync(path) });
    }
  };
  if (readdirSync(top).length > 1) walk(top, exclusionsAbove(top, project).admitting(top), [realPathOf(top) ?? top]);
  return { files, skipped, escaping };
}

/** Thousands of skills may share a parent folder, and its build record may be as long. */
const byParent = new WeakMap<LoadedProject, Map<string, Exclusions>>();

function exclusionsAbove(folder: string, project: LoadedProject | undefined): Exclusions {
  if (!project) return Exclusions.none;
  const known = byParent.get(project) ?? new Map<string, Exclusions>();
  const exclusions = known.get(folderOf(folder)) ?? project.exclusionsAbove(folder);
  byParent.set(project, known.set(folderOf(folder), exclusions));
  return exclusions;
}
