import { isSafePath } from "@adl/compiler";
import { compareText } from "@adl/model";
import { UsageError } from "../files/errors.ts";
import { childOf } from "../files/paths.ts";
import { BUILD_RECORD, BUILD_RECORD_VERSION, parseBuildRecord, type RecordedBuild } from "../projects/build-record.ts";
import type { OutputPlace } from "./folder.ts";

/** What has been built into a folder. Messages call the folder `shown`. */
export function readRecord({ fileSystem, path: folder, shown }: OutputPlace): RecordedBuild[] {
  const path = childOf(folder, BUILD_RECORD);
  const stats = fileSystem.lstat(path);
  if (!stats) return [];
  const name = `${shown}/${BUILD_RECORD}`;
  const text = stats.type === "file" ? new TextDecoder().decode(fileSystem.readBytes(path)) : "";
  const builds = parseBuildRecord(text);
  if (builds === "newer") throw new UsageError(`${name} was written by a newer adl; update adl`);
  if (!builds?.every(({ files, indexes }) => [...files.keys(), ...indexes.keys()].every(isSafePath)))
    throw new UsageError(
      `${name} is not a build record; restore it, or delete it together with the files that were built`,
    );
  return builds;
}

/** The same builds always give the same text. */
export function recordText(builds: readonly RecordedBuild[]): string {
  const keyOf = ({ project = "", target, crew }: RecordedBuild): string => `${project}\0${target}\0${crew}`;
  const rows = builds
    .toSorted((a, b) => compareText(keyOf(a), keyOf(b)))
    .map(({ project, target, crew, sources, omittedAgents, files, indexes }) => ({
      project,
      target,
      crew,
      sources,
      omittedAgents: omittedAgents.length > 0 ? omittedAgents : undefined,
      files,
      indexes: indexes.size > 0 ? indexes : undefined,
    }));
  const sorted = (_key: string, value: unknown): unknown =>
    value instanceof Map
      ? Object.fromEntries([...(value as Map<string, unknown>)].sort(([a], [b]) => compareText(a, b)))
      : value;
  return `${JSON.stringify({ version: BUILD_RECORD_VERSION, builds: rows }, sorted, 2)}\n`;
}
