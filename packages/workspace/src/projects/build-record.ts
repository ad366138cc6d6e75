// The record that builds keep in their output folder. Discovery reads it to pass over generated files, and the next
// build to know what it may replace.
import { asRecord } from "@adl/util";
import { parseJson } from "./settings.ts";

export const BUILD_RECORD = ".adl-build.json";
/** Holds the new files of a build until all of them are whole, and the record as it was before them. */
export const BUILD_STAGE = ".adl-build.tmp";
export const BUILD_RECORD_VERSION = 2;
/** The project of what was built from standard input. */
export const STREAM_PROJECT = "-";

/** One build's share of a file that lists what several have built. */
export interface IndexShare {
  readonly head: string;
  readonly tail: string;
  /** The text of each item, by the key that orders it. */
  readonly items: ReadonlyMap<string, string>;
}

/** What one crew of one project has been built into, for one target. */
export interface RecordedBuild {
  /** The project's root from the output folder. Version 1 did not record it. */
  readonly project: string | undefined;
  readonly target: string;
  readonly crew: string;
  /** The file of each `kind/name`, from the project's root. */
  readonly sources: ReadonlyMap<string, string>;
  /** Agents among the sources that `--agent` left out. */
  readonly omittedAgents: readonly string[];
  /** The SHA-256 of each file, by its path from the output folder. */
  readonly files: ReadonlyMap<string, string>;
  readonly indexes: ReadonlyMap<string, IndexShare>;
}

class Malformed extends Error {}

/** Nothing if the text is not a record. */
export function parseBuildRecord(text: string): RecordedBuild[] | "newer" | undefined {
  const { version, builds, targets } = asRecord(parseJson(text)) ?? {};
  if (typeof version === "number" && version > BUILD_RECORD_VERSION) return "newer";
  try {
    return version === 1 ? fromVersion1(targets) : version === 2 ? arrayOf(builds, toBuild) : undefined;
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}

function toBuild(value: unknown): RecordedBuild {
  const { project, target, crew, sources = {}, omittedAgents = [], files, indexes = {} } = objectOf(value);
  return {
    project: project === undefined ? undefined : stringOf(project),
    target: stringOf(target),
    crew: stringOf(crew),
    sources: mapOf(sources, stringOf),
    omittedAgents: arrayOf(omittedAgents, stringOf),
    files: mapOf(files, stringOf),
    indexes: mapOf(indexes, (share) => {
      const { head, tail, items } = objectOf(share);
      return { head: stringOf(head), tail: stringOf(tail), items: mapOf(items, stringOf) };
    }),
  };
}

/** It had only the hashes, by target, crew and path. */
function fromVersion1(targets: unknown): RecordedBuild[] {
  return [...mapOf(targets, objectOf)].flatMap(([target, crews]) =>
    Object.entries(crews).map(([crew, files]) => toBuild({ target, crew, files })),
  );
}

function stringOf(value: unknown): string {
  if (typeof value !== "string") throw new Malformed();
  return value;
}

function objectOf(value: unknown): Readonly<Record<string, unknown>> {
  const object = asRecord(value);
  if (!object) throw new Malformed();
  return object;
}

function arrayOf<Item>(value: unknown, read: (item: unknown) => Item): Item[] {
  if (!Array.isArray(value)) throw new Malformed();
  return value.map(read);
}

function mapOf<Item>(value: unknown, read: (item: unknown) => Item): Map<string, Item> {
  return new Map(Object.entries(objectOf(value)).map(([key, item]) => [key, read(item)]));
}

/** Each recorded path with the target that wrote it. */
export function recordedFiles(text: string): [path: string, target: string][] {
  const builds = parseBuildRecord(text);
  if (!Array.isArray(builds)) return [];
  return builds.flatMap(({ target, files }) => [...files.keys()].map((path): [string, string] => [path, target]));
}
