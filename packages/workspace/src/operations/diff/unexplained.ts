// Accounts for every changed file. One that a reader opened, that a skill holds or that a build wrote is explained by
// an entry of the report, or is listed here, so that a change which the comparison cannot see still shows.

import { changedLines, type Comparison } from "@adl/compiler";
import { compareText } from "@adl/model";
import { relativePath } from "../../files/paths.ts";
import { Ledger } from "./ledger.ts";
import { changedPackagesOf } from "./settings.ts";
import type { Changes, Side } from "./side.ts";

export interface UncomparedFile {
  readonly file: string;
  /** If the rest of its change is shown. One that was removed is a line of the earlier revision. */
  readonly lines: readonly number[];
  readonly reason: string;
}

const REASONS = {
  built: "A build wrote these; adl build --check compares them with their sources",
  helm: "Helm reads these, and only what it renders with the present values is compared",
  kustomize: "Kustomize reads these, and no entry above comes from them",
  read: "These have changed outside the texts and fields that are compared",
  moved: "These were added or removed, and the texts in them are the same as before",
  held: "These lie in a skill's folder, and change nothing that is packed with it",
  link: "These links have changed, and decide which files a host finds",
  linked: "A link in a skill's folder leads to these",
  prompt: "These go into a prompt that is not known before the agent runs",
  absent: "These are not checked out",
  submodule: "These submodules are gone, or are not checked out with both commits (git submodule update --init)",
} as const;

/** The changed files that were on neither side, since this checkout lacks them. */
export type Unseen = ReadonlyMap<string, "absent" | "submodule">;

export function uncomparedFiles(
  sides: readonly [then: Side, now: Side],
  changes: Changes,
  unseen: Unseen,
  comparison: Comparison,
  reported: ReadonlySet<string>,
  values: readonly string[],
): UncomparedFile[] {
  const [then, now] = [new Ledger(sides[0], comparison, values), new Ledger(sides[1], comparison, values)];
  const listed: UncomparedFile[] = [];
  const list = (path: string, role: keyof typeof REASONS, lines: readonly number[] = []): void => {
    listed.push({ file: relativePath(sides[1].workspace.cwd, path), lines, reason: REASONS[role] });
  };
  for (const [path, role] of unseen)
    if (!now.isIgnored(path) && (role === "submodule" || now.mayBeOurs(path))) list(path, role);
  for (const { name, lockFile, before, after, files, isOutOfDate } of changedPackagesOf(...sides)) {
    const why = isOutOfDate
      ? `${after} is not what is installed; run npm ci`
      : `${before} is neither in npm's cache nor in a tarball here`;
    if (isOutOfDate || !files)
      listed.push({
        file: relativePath(sides[1].workspace.cwd, lockFile),
        lines: [],
        reason: `The text of ${name} was not compared, since ${why}`,
      });
  }
  // Whatever else is known of a file, an empty report explains none.
  const { tools, members, descriptions, fields, order, rules, tokens } = comparison;
  const hasEntries = [tools, members, descriptions, fields, order, rules, tokens].some(({ length }) => length > 0);
  for (const path of changes.all) {
    const isUnknown = then.unknown.has(path) || now.unknown.has(path);
    const role = isUnknown ? "prompt" : changes.given.has(path) ? (now.roleOf(path) ?? then.roleOf(path)) : undefined;
    if (role === undefined && !reported.has(path) && now.isLinkedTo(path, changes.given.has(path)))
      list(path, "linked");
    if (role === undefined || (reported.has(path) && role !== "prompt")) continue;
    const isShown =
      then.explained.has(path) ||
      now.explained.has(path) ||
      ((role === "helm" || role === "kustomize") &&
        !now.holdsResources(path) &&
        then.outputOf(path) !== now.outputOf(path));
    const isOnOneSide = sides.some(({ workspace }) => !workspace.fileSystem.stat(path));
    if (!isShown && role === "read" && isOnOneSide && (now.holdsResources(path) || then.holdsResources(path)))
      list(path, "moved");
    else if (!hasEntries || !isShown || role === "prompt" || role === "built") list(path, role);
    else if (role !== "kustomize") {
      const [old, fresh] = [then.linesOf(path), now.linesOf(path)];
      if (!old || !fresh) {
        list(path, role);
        continue;
      }
      const { before, after } = changedLines(old, fresh);
      const inNow = now.unseenLines(path, role, fresh, after);
      const lines = inNow.length > 0 ? inNow : then.unseenLines(path, role, old, before);
      if (lines.length > 0) list(path, role, lines);
    }
  }
  return listed.sort((a, b) => compareText(a.file, b.file));
}
