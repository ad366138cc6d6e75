import { lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { folderOf } from "@adl/model";
import { BUILD_RECORD, BUILD_STAGE, childOf, makeFolder, UsageError, writeAtomically } from "@adl/workspace";
import { progressMeter } from "../output.ts";
import { whileLocked } from "./lock.ts";
import { Disk, planBuild, type Output, type Plan } from "./plan.ts";
import { OutputRecord } from "./record.ts";

const MOST_CONFLICTS = 20;

/** Makes the folder hold the output, or refuses before it has changed anything. */
export async function applyBuild(output: Output): Promise<Plan> {
  makeFolder(output.folder);
  return whileLocked(output.folder, output.shown, () => {
    recover(output);
    const plan = planBuild(output);
    refuseConflicts(output, plan);
    const record = plan.after.toText();
    const isCurrent = plan.writes.length + plan.removals.length === 0 && record === plan.before.toText();
    if (!isCurrent) commit(output.folder, plan, record);
    return plan;
  });
}

function refuseConflicts({ shown }: Output, { conflicts }: Plan): void {
  if (conflicts.length === 0) return;
  const lines = conflicts.slice(0, MOST_CONFLICTS).map(({ path, reason }) => `  ${shown}/${path} ${reason}`);
  if (conflicts.length > MOST_CONFLICTS) lines.push(`  and ${conflicts.length - MOST_CONFLICTS} more`);
  const advice = "Move or delete what is in the way, or choose another folder with -o.";
  throw new UsageError(
    ["the build would overwrite or remove files that are not its own, so nothing was written", ...lines, advice].join(
      "\n",
    ),
  );
}

/** All that needs space happens before the first file is replaced. */
function commit(folder: string, { writes, removals, before }: Plan, record: string): void {
  const stage = childOf(folder, BUILD_STAGE);
  let staged: Map<string, string>;
  try {
    mkdirSync(stage);
    staged = stageFiles(folder, stage, writes);
    writeFileSync(`${stage}/record`, record);
    writeAtomically(childOf(stage, BUILD_RECORD), before.toText());
  } catch (error) {
    rmSync(stage, { recursive: true, force: true });
    throw error;
  }
  for (const path of removals) rmSync(childOf(folder, path));
  removeEmptyFolders(folder, removals);
  // The record goes first, so that no file of this build is ever taken for a user's.
  renameSync(`${stage}/record`, childOf(folder, BUILD_RECORD));
  for (const parent of new Set([...staged.keys()].map(folderOf)))
    mkdirSync(childOf(folder, parent), { recursive: true });
  for (const [path, source] of staged) renameSync(source, childOf(folder, path));
  rmSync(stage, { recursive: true });
}

/** Gives where each path of the output now lies in the stage. A new folder is staged whole, and so needs one rename. */
function stageFiles(folder: string, stage: string, writes: Plan["writes"]): Map<string, string> {
  const disk = new Disk(folder);
  const progress = progressMeter("Writing");
  const staged = new Map<string, string>();
  const made = new Set([stage]);
  for (const [index, { path, bytes, executable }] of writes.entries()) {
    let top = path;
    while (!disk.isFolder(folderOf(top))) top = folderOf(top);
    if (!staged.has(top)) staged.set(top, `${stage}/${index}`);
    const file = (staged.get(top) ?? "") + path.slice(top.length);
    const parent = folderOf(file);
    if (!made.has(parent)) mkdirSync(parent, { recursive: true });
    made.add(parent);
    writeFileSync(file, bytes, { mode: executable ? 0o777 : 0o666 });
    progress?.(index + 1, writes.length);
  }
  return staged;
}

function removeEmptyFolders(folder: string, removed: readonly string[]): void {
  const parents = new Set<string>();
  for (const path of removed) for (let at = folderOf(path); at !== ""; at = folderOf(at)) parents.add(at);
  for (const parent of [...parents].sort((a, b) => b.length - a.length)) {
    if (readdirSync(childOf(folder, parent)).length === 0) rmdirSync(childOf(folder, parent));
  }
}

/** After a build that was stopped, the files that it had yet to replace get their old entries back. */
function recover({ folder, shown }: Output): void {
  const stage = childOf(folder, BUILD_STAGE);
  const stats = lstatSync(stage, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) throw new UsageError(`${shown}/${BUILD_STAGE} is in the way; move or delete it`);
  const record = OutputRecord.read(folder, shown);
  const disk = new Disk(folder);
  const unreplaced = [...OutputRecord.read(stage, `${shown}/${BUILD_STAGE}`)].filter(
    ([path, { hash }]) => disk.hashOf(path) === hash,
  );
  for (const [path, entry] of unreplaced) record.set(path, entry);
  if (unreplaced.length > 0) writeAtomically(childOf(folder, BUILD_RECORD), record.toText());
  rmSync(stage, { recursive: true });
}
