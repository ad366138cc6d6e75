import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { nodeFileSystem } from "../src/files/node-file-system.ts";
import { Spool } from "../src/output/spool.ts";

const MIB = 1024 * 1024;
const FILES = [17 * MIB, 0, 5, MIB - 5, 1, 3 * MIB, 700_000, 700_000, 9].map((size) => randomBytes(size));
const noRoom = () => {
  throw new Error("ENOSPC");
};

test.each([
  ["a scratch file", nodeFileSystem.openScratch],
  ["no scratch file", undefined],
  ["a read-only temporary folder", noRoom],
  ["a full temporary folder", () => ({ ...nodeFileSystem.openScratch(), write: noRoom })],
])("with %s, each file reads as it was kept", (_, openScratch) => {
  const spool = new Spool({ ...nodeFileSystem, openScratch });
  const readers = FILES.map(spool.keep);
  expect(readers.map((read, at) => FILES[at].equals(read()))).toEqual(FILES.map(() => true));
  spool.close();
});

test("a large output leaves memory", () => {
  const spool = new Spool(nodeFileSystem);
  const [read] = FILES.map(spool.keep);
  spool.close();
  expect(read).toThrow("no longer kept");
});
