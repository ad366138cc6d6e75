// Carries out a plan so that a full disk changes nothing, and a killed build leaves only whole files.

import { folderOf } from "@adl/model";
import { UsageError } from "../files/errors.ts";
import { absolutePath, childOf } from "../files/paths.ts";
import { BUILD_RECORD, BUILD_STAGE, type RecordedBuild } from "../projects/build-record.ts";
import { FolderView, type OutputPlace } from "./folder.ts";
import { whileLocked } from "./lock.ts";
import type { OutputPlan } from "./plan.ts";
import { areSameRecords, readRecord, recordBytes } from "./record.ts";

const MOST_CONFLICTS = 20;

export type WriteProgress = ((done: number, total: number) => void) | undefined;

/**
 * Makes the folder hold the output, or refuses before it has changed anything. `planFor` is given the record as it is
 * once no other build is writing.
 */
export async function applyOutput(
  place: OutputPlace,
  planFor: (record: readonly RecordedBuild[]) => OutputPlan,
  onProgress?: WriteProgress,
): Promise<OutputPlan> {
  place.fileSystem.makeFolder(place.path);
  return whileLocked(place, () => {
    recover(place);
    const plan = planFor(readRecord(place));
    refuseConflicts(place, plan);
    const isCurrent = plan.writes.length + plan.removals.length === 0 && areSameRecords(plan.after, plan.before);
    if (!isCurrent) commit(place, plan, onProgress);
    return plan;
  });
}

export function refuseConflicts({ shown }: OutputPlace, { conflicts }: OutputPlan): void {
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
function commit(place: OutputPlace, { writes, removals, before, after }: OutputPlan, onProgress: WriteProgress): void {
  const { fileSystem, path: folder } = place;
  const stage = childOf(folder, BUILD_STAGE);
  let staged: Map<string, string>;
  try {
    fileSystem.makeFolder(stage);
    staged = stageFiles(place, stage, writes, onProgress);
    fileSystem.createFile(`${stage}/record`, recordBytes(after));
    fileSystem.replaceFile(childOf(stage, BUILD_RECORD), recordBytes(before));
  } catch (error) {
    fileSystem.remove(stage, { recursive: true });
    throw error;
  }
  for (const path of removals) fileSystem.remove(childOf(folder, path));
  removeEmptyFolders(place, removals);
  // The record goes first, so that no file of this build is ever taken for a user's.
  fileSystem.rename(`${stage}/record`, childOf(folder, BUILD_RECORD));
  for (const parent of new Set([...staged.keys()].map(folderOf))) fileSystem.makeFolder(absolutePath(folder, parent));
  for (const [path, source] of staged) fileSystem.rename(source, childOf(folder, path));
  fileSystem.remove(stage, { recursive: true });
}

/** Gives where each path of the output now lies in the stage. A new folder is staged whole, and so needs one rename. */
function stageFiles(
  place: OutputPlace,
  stage: string,
  writes: OutputPlan["writes"],
  onProgress: WriteProgress,
): Map<string, string> {
  const view = new FolderView(place);
  const staged = new Map<string, string>();
  const made = new Set([stage]);
  const make = (folder: string): void => {
    if (made.has(folder)) return;
    make(folderOf(folder));
    place.fileSystem.makeFolder(folder);
    made.add(folder);
  };
  for (const [index, { path, read, executable }] of writes.entries()) {
    let top = path;
    while (!view.isFolder(folderOf(top))) top = folderOf(top);
    if (!staged.has(top)) staged.set(top, `${stage}/${index}`);
    const file = (staged.get(top) ?? "") + path.slice(top.length);
    make(folderOf(file));
    place.fileSystem.createFile(file, read(), { executable });
    onProgress?.(index + 1, writes.length);
  }
  return staged;
}

function removeEmptyFolders({ fileSystem, path: folder }: OutputPlace, removed: readonly string[]): void {
  const parents = new Set<string>();
  for (const path of removed) for (let at = folderOf(path); at !== ""; at = folderOf(at)) parents.add(at);
  for (const parent of [...parents].sort((a, b) => b.length - a.length)) {
    if (fileSystem.list(childOf(folder, parent)).length === 0) fileSystem.remove(childOf(folder, parent));
  }
}

/** After a build that was stopped, the files that it had yet to replace get their old hashes back. */
function recover(place: OutputPlace): void {
  const { fileSystem, path: folder, shown } = place;
  const stage = { fileSystem, path: childOf(folder, BUILD_STAGE), shown: `${shown}/${BUILD_STAGE}` };
  const stats = fileSystem.lstat(stage.path);
  if (!stats) return;
  if (stats.type !== "folder") throw new UsageError(`${stage.shown} is in the way; move or delete it`);
  const view = new FolderView(place);
  const unreplaced = new Map(
    readRecord(stage).flatMap(({ files }) => [...files].filter(([path, hash]) => view.fileAt(path)?.matches(hash))),
  );
  const restored = readRecord(place).map((build) => ({
    ...build,
    files: new Map([...build.files].map(([path, hash]) => [path, unreplaced.get(path) ?? hash])),
  }));
  if (unreplaced.size > 0) fileSystem.replaceFile(childOf(folder, BUILD_RECORD), recordBytes(restored));
  fileSystem.remove(stage.path, { recursive: true });
}
