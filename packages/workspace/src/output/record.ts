import { isSafePath } from "@adl/compiler";
import { compareText } from "@adl/model";
import { concatBytes, utf8 } from "@adl/util";
import { UsageError } from "../files/errors.ts";
import { childOf } from "../files/paths.ts";
import { BUILD_RECORD, BUILD_RECORD_VERSION, parseBuildRecord, type RecordedBuild } from "../projects/build-record.ts";
import type { OutputPlace } from "./folder.ts";

const BATCH_LENGTH = 64 * 1024;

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
export function recordBytes(builds: readonly RecordedBuild[]): Uint8Array {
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
  const batches: Uint8Array[] = [];
  let batch = "";
  writeJson({ version: BUILD_RECORD_VERSION, builds: rows }, "\n", (piece) => {
    if ((batch += piece).length < BATCH_LENGTH) return;
    batches.push(utf8(batch));
    batch = "";
  });
  return concatBytes([...batches, utf8(`${batch}\n`)]);
}

export function areSameRecords(a: readonly RecordedBuild[], b: readonly RecordedBuild[]): boolean {
  return Buffer.compare(recordBytes(a), recordBytes(b)) === 0;
}

/** Indented JSON, with a Map as an object of sorted keys. `JSON.stringify` would need several copies of a large record. */
function writeJson(value: unknown, lineBreak: string, write: (piece: string) => void): void {
  if (typeof value !== "object" || value === null) {
    write(JSON.stringify(value));
    return;
  }
  const isList = Array.isArray(value);
  const members = value instanceof Map ? (value as Map<string, unknown>) : new Map(Object.entries(value));
  const keys = [...members.keys()].filter((key) => members.get(key) !== undefined);
  if (value instanceof Map) keys.sort(compareText);
  const inner = `${lineBreak}  `;
  write(isList ? "[" : "{");
  for (const [at, key] of keys.entries()) {
    write(`${at > 0 ? "," : ""}${inner}${isList ? "" : `${JSON.stringify(key)}: `}`);
    writeJson(members.get(key), inner, write);
  }
  write(`${keys.length > 0 ? lineBreak : ""}${isList ? "]" : "}"}`);
}
