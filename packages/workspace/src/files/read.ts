import { mayHaveFrontMatter, sourceOf, type SourceFile } from "@adl/model";
import { LIMITS } from "@adl/parser";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { reasonOf } from "./errors.ts";
import type { FileSystem } from "./file-system.ts";

/** Of a file past the limit, this much is kept, to tell whose file it is. */
const SAMPLE_BYTES = 256 * 1024;

/** A file as text. Never throws: a file that cannot be read says why. */
export function readSourceFile(
  fileSystem: FileSystem,
  path: string,
  origin: SourceFile["origin"] = "file",
): SourceFile {
  try {
    const bytes = fileSystem.readBytes(path, LIMITS.fileBytes + 1);
    if (bytes.length <= LIMITS.fileBytes) return decodeSource(path, bytes, origin);
    return { ...decodeSource(path, bytes.subarray(0, SAMPLE_BYTES), origin), unreadable: TOO_LARGE };
  } catch (error) {
    const danglesTo = danglingTargetOf(fileSystem, path);
    const unreadable =
      danglesTo === undefined
        ? `cannot read this file: ${reasonOf(error)}`
        : `this symbolic link dangles: there is nothing at its target, ${danglesTo}`;
    return { ...sourceOf(path, "", origin), unreadable, danglesTo };
  }
}

/** Where a symbolic link leads, as it is written, if nothing is there. */
export function danglingTargetOf(fileSystem: FileSystem, path: string): string | undefined {
  try {
    return fileSystem.stat(path) ? undefined : fileSystem.readLink(path);
  } catch {
    return undefined;
  }
}

const BATCH_LENGTH = 128 * 1024;

/** Calls into the kernel empty the processor's caches, so checking is quicker if they are made together. */
export function* readInBatches(paths: Iterable<string>, read: (path: string) => SourceFile): Generator<SourceFile[]> {
  let batch: SourceFile[] = [];
  let length = 0;
  for (const path of paths) {
    const file = read(path);
    batch.push(file);
    length += file.text.length;
    if (length < BATCH_LENGTH) continue;
    yield batch;
    batch = [];
    length = 0;
  }
  yield batch;
}

const TOO_LARGE = `this file is larger than ${LIMITS.fileBytes / 1024 / 1024} MiB, which is past the limit`;

export function decodeSource(path: string, bytes: Uint8Array, origin: SourceFile["origin"] = "file"): SourceFile {
  const marked = getBOMEncoding(bytes);
  const source: SourceFile = {
    path,
    text: legacyHookDecode(bytes),
    encoding: marked ?? "utf-8",
    bom: marked !== null,
    origin,
  };
  if (bytes.length > LIMITS.fileBytes) return { ...source, unreadable: TOO_LARGE };
  if (source.text.includes("\0")) {
    const unreadable = "this file holds NUL bytes: it is binary, or UTF-16 without a byte order mark; save it as UTF-8";
    return { ...source, text: source.text.replaceAll("\0", ""), unreadable };
  }
  // YAML takes a lone CR for a line end, but to the hosts of these files they would be one line.
  if (!source.text.includes("\n") && /\r./.test(source.text) && mayHaveFrontMatter(path))
    return { ...source, unreadable: "this file's lines end in CR alone; save it with LF or CRLF line ends" };
  const isDamaged = source.text.includes("\uFFFD") && !encodeSource(source, source.text).equals(bytes);
  return isDamaged
    ? { ...source, unreadable: `this file is not valid ${source.encoding.toUpperCase()}; save it as UTF-8` }
    : source;
}

/** The bytes of `text` in the encoding that its file had, byte order mark included. */
export function encodeSource({ encoding, bom }: SourceFile, text: string): Buffer {
  const bytes = Buffer.from(bom ? `\uFEFF${text}` : text, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Nothing if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
