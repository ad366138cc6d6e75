// What a command's paths select, and the findings in it, each real file's once.

import type { Project } from "@adl/checker";
import { compareText, isAtLeast, type Diagnostic, type Severity } from "@adl/model";
import { appendTo } from "@adl/util";
import { sourceNameOf, type Links } from "./links.ts";
import type { LoadedProject } from "./loaded-project.ts";
import { presented } from "./presented.ts";

/** A project and those of its files that the given paths ask for. */
export interface Selection {
  readonly project: Project;
  /** Nothing for standard input. */
  readonly loaded: LoadedProject | undefined;
  readonly paths: readonly string[];
}

/** A file as one project holds it. */
interface Reading {
  readonly project: Project;
  readonly path: string;
  readonly links: Links | undefined;
}

/** For each real file, where it is selected, with its most direct path first. */
function readingsOf(selections: readonly Selection[]): Reading[][] {
  const byRealPath = new Map<string, Reading[]>();
  for (const { project, loaded, paths } of selections) {
    const links = loaded?.discovery.links;
    for (const path of paths) appendTo(byRealPath, links?.realPathOf(path) ?? path, { project, path, links });
  }
  const distanceOf = ({ links, path }: Reading): number => links?.distanceOf(path) ?? 0;
  return [...byRealPath.values()].map((readings) => readings.sort((a, b) => distanceOf(a) - distanceOf(b)));
}

/** One path for each real file. */
export function selectedPaths(selections: readonly Selection[]): Set<string> {
  return new Set(readingsOf(selections).flatMap(([first]) => first?.path ?? []));
}

/** For each path of `selectedPaths` whose file is selected at others too, those. */
export function otherPathsOf(selections: readonly Selection[]): Map<string, string[]> {
  const shared = readingsOf(selections).filter((readings) => readings.length > 1);
  return new Map(shared.map(([first, ...others]) => [first?.path ?? "", others.map(({ path }) => path)]));
}

/** The diagnostics of all selections, in the order of files and offsets. */
export function diagnosticsOf(selections: readonly Selection[], lowest: Severity = "info"): Diagnostic[] {
  return readingsOf(selections)
    .flatMap((readings) => {
      // Two projects may give one finding different levels, and the merge must see both.
      const needed = readings.length > 1 ? "info" : lowest;
      return readings
        .map(({ project, path, links }) => presented(project, project.diagnosticsOf(path, needed), links))
        .reduce(mergeDiagnostics);
    })
    .filter(({ severity }) => isAtLeast(severity, lowest))
    .sort((a, b) => compareText(a.file.path, b.file.path));
}

/** Whether something is unused, or a relative link leads nowhere, depends on where the file is read from. */
const TRUE_ONLY_IF_EVERYWHERE = new Set(["unused-module", "unreachable-skill", "broken-link", "unknown-skill"]);

export function findingKeyOf({ rule, start, end }: Diagnostic): string {
  return `${rule.id}:${start}:${end}`;
}

/** One file's diagnostics from two projects, or at two paths. Most count from either, at the higher level. */
export function mergeDiagnostics(first: readonly Diagnostic[], second: readonly Diagnostic[]): Diagnostic[] {
  const [inFirst, inSecond] = [first, second].map(
    (all) => new Map(all.map((each) => [findingKeyOf(each), each.severity])),
  );
  const counts = (diagnostic: Diagnostic, isFirst: boolean): boolean => {
    const other = (isFirst ? inSecond : inFirst)?.get(findingKeyOf(diagnostic));
    if (other === undefined) return !TRUE_ONLY_IF_EVERYWHERE.has(diagnostic.rule.id);
    return other === diagnostic.severity ? isFirst : isAtLeast(diagnostic.severity, other);
  };
  return [...first.filter((each) => counts(each, true)), ...second.filter((each) => counts(each, false))].sort(
    (a, b) => a.start - b.start,
  );
}

/** For a build, which must not emit a project or a file twice because a link leads to it. */
export function withoutRepeats(selections: readonly Selection[]): Selection[] {
  const byContent = new Map<string, Selection>();
  for (const selection of selections.map(withoutTwins)) {
    const { loaded, paths } = selection;
    const key = [loaded?.realRoot, ...paths.map((path) => loaded?.discovery.links.realPathOf(path))].join("\0");
    if (!byContent.has(key) || loaded?.root === loaded?.realRoot) byContent.set(key, selection);
  }
  return [...byContent.values()];
}

function withoutTwins(selection: Selection): Selection {
  const { loaded, paths } = selection;
  const links = loaded?.discovery.links;
  if (!links) return selection;
  const selected = new Set(paths);
  const isRepeat = (path: string): boolean =>
    links.twinsBefore(path).some((twin) => selected.has(twin) && sourceNameOf(twin) === sourceNameOf(path));
  return { ...selection, paths: paths.filter((path) => !isRepeat(path)) };
}
