import { lstatSync, readFileSync } from "node:fs";
import { isSafePath } from "@adl/compiler";
import { appendTo, compareText } from "@adl/model";
import { BUILD_RECORD, BUILD_RECORD_VERSION, childOf, parseBuildRecord, UsageError } from "@adl/workspace";

export interface Entry {
  readonly target: string;
  readonly crews: readonly string[];
  readonly hash: string;
}

/** A folder's build record, by path. */
export class OutputRecord extends Map<string, Entry> {
  /** Empty if the folder has none. Messages call the folder `shown`. */
  static read(folder: string, shown: string): OutputRecord {
    const entries = new OutputRecord();
    const path = childOf(folder, BUILD_RECORD);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return entries;
    const name = `${shown}/${BUILD_RECORD}`;
    const damaged = (): UsageError =>
      new UsageError(`${name} is not a build record; restore it, or delete it together with the files that were built`);
    const record = stats.isFile() ? parseBuildRecord(readFileSync(path, "utf8")) : undefined;
    if (!record) throw damaged();
    if (record.version > BUILD_RECORD_VERSION) throw new UsageError(`${name} was written by a newer adl; update adl`);
    for (const [target, crews] of Object.entries(record.targets)) {
      for (const [crew, files] of Object.entries(crews)) {
        for (const [file, hash] of Object.entries(files)) {
          if (!isSafePath(file)) throw damaged();
          entries.set(file, { target, crews: [...(entries.get(file)?.crews ?? []), crew], hash });
        }
      }
    }
    return entries;
  }

  /** The same entries always give the same text. */
  toText(): string {
    const rows = [...this].flatMap(([path, { target, crews, hash }]) =>
      crews.map((crew) => [target, crew, path, hash]),
    );
    return `${JSON.stringify({ version: BUILD_RECORD_VERSION, targets: nest(rows, 0) }, undefined, 2)}\n`;
  }
}

/** Rows as a tree: each column but the last is a level of sorted keys. */
function nest(rows: readonly (readonly string[])[], column: number): unknown {
  if (rows[0]?.length === column + 1) return rows[0][column];
  const groups = new Map<string, (readonly string[])[]>();
  for (const row of rows) appendTo(groups, row[column] ?? "", row);
  return Object.fromEntries(
    [...groups].sort(([a], [b]) => compareText(a, b)).map(([key, own]) => [key, nest(own, column + 1)]),
  );
}
