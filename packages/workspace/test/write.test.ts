import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/adl.ts";
import { nodeFileSystem } from "../src/files/node-file-system.ts";
import { readSourceFile } from "../src/files/read.ts";
import { rewriteSource } from "../src/files/write.ts";

test("an edit made since the file was read is not lost", () => {
  const folder = folderWith({ "a.adl": "read" });
  const file = readSourceFile(nodeFileSystem, join(folder, "a.adl"));
  writeFileSync(file.path, "edited");
  expect(() => rewriteSource(nodeFileSystem, file, "fixed", folder)).toThrow(
    "cannot write a.adl: it has changed since it was read",
  );
  expect(readFileSync(file.path, "utf8")).toBe("edited");
});

test("only a regular file is replaced", () => {
  const folder = folderWith();
  mkdirSync(join(folder, "a"));
  expect(() => nodeFileSystem.replaceFile(join(folder, "a"), "text")).toThrow("not a regular file");
  expect(readdirSync(folder)).toEqual(["a"]);
});
