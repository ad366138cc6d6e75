// Keeps the bytes of a build until it is known that all can be written: the first in memory, the rest in a scratch file.

import type { FileSystem, ScratchFile } from "../files/file-system.ts";

const CHUNK_BYTES = 1024 * 1024;
const MOST_HELD = 16 * CHUNK_BYTES;

/** The bytes of several files, so that one call writes them. */
interface Chunk {
  /** Until it is in the scratch file. */
  bytes: Uint8Array | undefined;
  readonly position: number;
  size: number;
}

export class Spool {
  private chunk: Chunk = { bytes: undefined, position: 0, size: 0 };
  private scratch: ScratchFile | undefined;

  constructor(private readonly fileSystem: FileSystem) {}

  /** Gives a way to read the bytes again, until `close`. */
  readonly keep = (bytes: Uint8Array): (() => Uint8Array) => {
    const { length } = bytes;
    if (!this.chunk.bytes || this.chunk.size + length > this.chunk.bytes.length) this.startChunk(length);
    const { chunk } = this;
    const start = chunk.size;
    chunk.bytes?.set(bytes, start);
    chunk.size += length;
    return () => this.read(chunk, start, length);
  };

  close(): void {
    this.scratch?.close();
    this.scratch = undefined;
  }

  private startChunk(least: number): void {
    const position = this.chunk.position + this.chunk.size;
    if (position > MOST_HELD) this.spill(this.chunk);
    this.chunk = { bytes: new Uint8Array(Math.max(least, CHUNK_BYTES)), position, size: 0 };
  }

  private spill(chunk: Chunk): void {
    try {
      this.scratch ??= this.fileSystem.openScratch?.();
      if (!this.scratch || !chunk.bytes) return;
      this.scratch.write(chunk.bytes.subarray(0, chunk.size), chunk.position);
      chunk.bytes = undefined;
    } catch {
      // With a temporary folder that is full or read-only, the chunk stays in memory.
    }
  }

  private read({ bytes, position }: Chunk, start: number, length: number): Uint8Array {
    if (bytes) return bytes.subarray(start, start + length);
    if (!this.scratch) throw new Error("the build's output is no longer kept");
    return this.scratch.read(position + start, length);
  }
}
