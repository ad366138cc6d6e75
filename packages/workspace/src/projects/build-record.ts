import { asRecord } from "@adl/model";
import { parseJson } from "./settings.ts";

export const BUILD_RECORD = ".adl-build.json";
/** Holds the new files of a build until all of them are whole, and the record as it was before them. */
export const BUILD_STAGE = ".adl-build.tmp";
export const BUILD_RECORD_VERSION = 1;

/** What builds have written into a folder: the SHA-256 of each file, by target, crew and path from that folder. */
export interface BuildRecord {
  readonly version: number;
  readonly targets: Readonly<Record<string, Readonly<Record<string, Readonly<Record<string, string>>>>>>;
}

/** Nothing if the text is not a record. */
export function parseBuildRecord(text: string): BuildRecord | undefined {
  const record = asRecord(parseJson(text));
  const isTree = (value: unknown, depth: number): boolean =>
    depth === 0
      ? typeof value === "string"
      : asRecord(value) !== undefined && Object.values(value as object).every((child) => isTree(child, depth - 1));
  return typeof record?.version === "number" && isTree(record.targets, 3)
    ? (record as unknown as BuildRecord)
    : undefined;
}

/** Each recorded path with the target that wrote it. */
export function recordedFiles(record: BuildRecord): [path: string, target: string][] {
  return Object.entries(record.targets).flatMap(([target, crews]) =>
    Object.values(crews).flatMap((files) => Object.keys(files).map((path): [string, string] => [path, target])),
  );
}
