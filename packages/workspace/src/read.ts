import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import type { SourceFile } from "@adl/checker";
import { LIMITS } from "@adl/parser";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { reasonOf } from "./errors.ts";

/** Nearly every file fits, and is then read with one call and no allocation. */
const scratch = Buffer.allocUnsafeSlow(256 * 1024);

/** Never throws: a file that cannot be read says why. */
export function readSource(path: string, origin: SourceFile["origin"] = "file"): SourceFile {
  let descriptor: number | undefined;
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const length = readSync(descriptor, scratch, 0, scratch.length, null);
    if (length < scratch.length) return decodeSource(path, scratch.subarray(0, length), origin);
    const { size } = fstatSync(descriptor);
    if (size > LIMITS.fileBytes || size === 0) return { ...decodeSource(path, scratch, origin), unreadable: TOO_LARGE };
    const bytes = Buffer.allocUnsafeSlow(size);
    return decodeSource(path, bytes.subarray(0, readSync(descriptor, bytes, 0, size, 0)), origin);
  } catch (error) {
    return {
      path,
      text: "",
      encoding: "utf-8",
      bom: false,
      origin,
      unreadable: `cannot read this file: ${reasonOf(error)}`,
    };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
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
  if (!source.text.includes("\n") && /\r./.test(source.text) && /\.(?:adl|md)$/.test(path))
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
