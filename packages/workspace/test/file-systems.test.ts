import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../test/support/adl.ts";
import { MemoryFileSystem } from "../src/files/memory-file-system.ts";
import { nodeFileSystem } from "../src/files/node-file-system.ts";

const FILES = { "a/one.txt": "one", "a/b/two.txt": "two" };

function onDisk() {
  return { fs: nodeFileSystem, root: folderWith(FILES), link: (path, target) => symlinkSync(target, path) };
}

function inMemory() {
  const fs = new MemoryFileSystem(
    Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`/p/${path}`, text])),
  );
  return { fs, root: "/p", link: (path, target) => fs.createLink(path, target) };
}

const textOf = (bytes) => new TextDecoder().decode(bytes);
const failure = (code) => expect.objectContaining({ code });

describe.each([onDisk, inMemory].map((open) => [open.name, open] as const))("%s", (_, open) => {
  test("reads, lists and describes", () => {
    const { fs, root } = open();
    expect(textOf(fs.readBytes(`${root}/a/one.txt`))).toBe("one");
    expect(textOf(fs.readBytes(`${root}/a/one.txt`, 2))).toBe("on");
    expect(fs.list(`${root}/a`)).toEqual([
      { name: "b", type: "folder" },
      { name: "one.txt", type: "file" },
    ]);
    expect(fs.stat(`${root}/a/one.txt`)).toMatchObject({ type: "file", size: 3, executable: false });
    expect(fs.stat(`${root}/a/one.txt/x`)).toBeUndefined();
    expect(() => fs.readBytes(`${root}/none`)).toThrow(failure("ENOENT"));
    expect(() => fs.readBytes(`${root}/a`, 10)).toThrow(failure("EISDIR"));
    expect(() => fs.list(`${root}/a/one.txt`)).toThrow(failure("ENOTDIR"));
  });

  test("follows links, and knows a loop", () => {
    const { fs, root, link } = open();
    link(`${root}/to-b`, "a/b");
    link(`${root}/a/b/up.txt`, "../one.txt");
    link(`${root}/loop`, "loop");
    expect(fs.realPath(`${root}/to-b/up.txt`)).toBe(`${root}/a/one.txt`);
    expect([fs.stat(`${root}/to-b`)?.type, fs.lstat(`${root}/to-b`)?.type]).toEqual(["folder", "link"]);
    expect([fs.stat(`${root}/loop`), fs.realPath(`${root}/loop`)]).toEqual([undefined, undefined]);
    fs.replaceFile(`${root}/to-b/up.txt`, "new");
    expect(textOf(fs.readBytes(`${root}/a/one.txt`))).toBe("new");
    fs.remove(`${root}/to-b`, { recursive: true });
    expect(fs.list(`${root}/a/b`)).toHaveLength(2);
  });

  test("writes, moves and removes", () => {
    const { fs, root } = open();
    fs.makeFolder(`${root}/c/d`);
    fs.createFile(`${root}/c/d/run`, "1", { executable: true });
    expect(() => fs.createFile(`${root}/c/d/run`, "2")).toThrow(failure("EEXIST"));
    fs.replaceFile(`${root}/c/d/run`, "3");
    fs.rename(`${root}/c`, `${root}/e`);
    fs.rename(`${root}/e/d/run`, `${root}/a/one.txt`);
    expect(fs.stat(`${root}/a/one.txt`)).toMatchObject({ size: 1, executable: true });
    expect(() => fs.remove(`${root}/e`)).toThrow(failure("ENOTEMPTY"));
    for (const path of ["e/d", "e", "none"]) fs.remove(`${root}/${path}`);
    expect(fs.list(root).map(({ name }) => name)).toEqual(["a"]);
  });
});
