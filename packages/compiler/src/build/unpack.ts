import { type ArchiveEntry } from "@adl/model";
import { concatBytes } from "@adl/util";
import { Gunzip, unzipSync } from "fflate";
import { parseTar } from "nanotar";

/** A file, or a file within an archive. */
export interface Content {
  /** The file's own path, and then its path in each archive. */
  readonly path: readonly string[];
  readonly bytes: Uint8Array;
  /** Why what it holds cannot be seen. */
  readonly sealed?: string;
}

const MOST_BYTES = 256 * 1024 * 1024;
const MOST_LEVELS = 8;
/** Deflate expands a thousandfold at most, so a chunk of this size cannot overshoot the limit by much. */
const CHUNK = 16 * 1024;

/** By their first bytes. */
const SEALED_FORMATS = { xz: "\xfd7zXZ", bzip2: "BZh91AY&SY", "7z": "7z\xbc\xaf", RAR: "Rar!\x1a", zstd: "(\xb5/\xfd" };

export const NO_BYTES = new Uint8Array();

class Unopened extends Error {}

/**
 * The file itself, and all that it holds if it is a zip, tar or gzip file, to any depth. Names count for nothing. An
 * archive whose entries are known is not unpacked, and stands for its name alone.
 */
export function* contentsOf(path: string, bytes: Uint8Array, known?: readonly ArchiveEntry[]): Generator<Content> {
  let left = MOST_BYTES;
  const spend = (size: number): void => {
    if ((left -= size) < 0) throw new Unopened(`it unpacks to more than ${MOST_BYTES / 1024 / 1024} MiB`);
  };
  function* visit(content: Content, level: number): Generator<Content> {
    let entries: Entry[];
    try {
      entries = entriesIn(content.bytes, spend);
      if (entries.length > 0 && level >= MOST_LEVELS) throw new Unopened(`archives nest more than ${MOST_LEVELS} deep`);
    } catch (error) {
      yield { ...content, sealed: error instanceof Unopened ? error.message : "it is damaged or encrypted" };
      return;
    }
    for (const [name, inner] of entries) {
      yield* visit({ path: name === "" ? content.path : [...content.path, name], bytes: inner }, level + 1);
      if (left < 0) return;
    }
    // An archive's own bytes hold names and comments.
    yield content;
  }
  for (const entry of known ?? []) yield* visit({ path: [path, entry.path], bytes: entry.bytes }, 1);
  if (known) yield { path: [path], bytes: NO_BYTES };
  else yield* visit({ path: [path], bytes }, 0);
}

type Entry = readonly [name: string, bytes: Uint8Array];

function entriesIn(bytes: Uint8Array, spend: (size: number) => void): Entry[] {
  if (bytes.length === 0) return [];
  const head = String.fromCharCode(...bytes.subarray(0, 10)).replace(/^BZh\d/, "BZh9");
  if (head.startsWith("PK\x03\x04")) return unzip(bytes, spend);
  if (head.startsWith("\x1f\x8b\x08")) return [["", gunzip(bytes, spend)]];
  if (String.fromCharCode(...bytes.subarray(257, 263)).replace(" ", "\0") === "ustar\0")
    return parseTar(new Uint8Array(bytes)).flatMap(({ name, data }) => (data ? [[name, data] as const] : []));
  const format = Object.entries(SEALED_FORMATS).find(([, magic]) => head.startsWith(magic))?.[0];
  if (format) throw new Unopened(`it is packed with ${format}`);
  return [];
}

function unzip(bytes: Uint8Array, spend: (size: number) => void): Entry[] {
  let count = 0;
  const entries = Object.entries(
    unzipSync(bytes, {
      filter({ size, originalSize }) {
        spend(Math.max(size, originalSize));
        return ++count > 0;
      },
    }),
  );
  if (entries.length < count) throw new Unopened("two of its files have the same name");
  return entries;
}

function gunzip(bytes: Uint8Array, spend: (size: number) => void): Uint8Array {
  const parts: Uint8Array[] = [];
  const stream = new Gunzip((part) => {
    spend(part.length);
    parts.push(part);
  });
  for (let at = 0; at < bytes.length; at += CHUNK)
    stream.push(bytes.subarray(at, at + CHUNK), at + CHUNK >= bytes.length);
  return concatBytes(parts);
}
