// Files held in memory, with the behaviour of a POSIX disk.

import { posix } from "node:path";
import { compareText, fileNameOf, folderOf } from "@adl/model";
import type { FileStats, FileSystem, FolderEntry } from "./file-system.ts";
import { childOf } from "./paths.ts";

interface FileNode {
  readonly type: "file";
  readonly bytes: Uint8Array;
  readonly executable: boolean;
  readonly modified: number;
}

interface FolderNode {
  readonly type: "folder";
  readonly children: Map<string, MemoryNode>;
}

type MemoryNode = FileNode | FolderNode | { readonly type: "link"; readonly target: string };

/** A name in a folder that exists, and what has that name, if anything does. */
interface Slot {
  readonly path: string;
  readonly parent: FolderNode;
  readonly node: MemoryNode | undefined;
}

const MOST_LINKS = 40;

export class MemoryFileSystem implements FileSystem {
  private readonly root: FolderNode = { type: "folder", children: new Map() };

  /** Starts with these files, by absolute path, and the folders that they need. */
  constructor(files: Readonly<Record<string, string | Uint8Array>> = {}) {
    for (const [path, content] of Object.entries(files)) {
      this.makeFolder(folderOf(path));
      this.createFile(path, content);
    }
  }

  stat(path: string): FileStats | undefined {
    return describeNode(this.lookUp(path)?.node);
  }

  lstat(path: string): FileStats | undefined {
    return describeNode(this.lookUp(path, false)?.node);
  }

  realPath(path: string): string | undefined {
    const slot = this.lookUp(path);
    return slot?.node && slot.path;
  }

  list(folder: string): FolderEntry[] {
    const { node } = this.resolve(folder);
    if (node?.type !== "folder") throw failure(node ? "ENOTDIR" : "ENOENT", folder);
    return [...node.children].map(([name, { type }]) => ({ name, type })).sort((a, b) => compareText(a.name, b.name));
  }

  readBytes(path: string, limit?: number): Uint8Array {
    const { node } = this.resolve(path);
    if (node?.type !== "file") throw failure(node ? "EISDIR" : "ENOENT", path);
    return node.bytes.slice(0, limit);
  }

  readLink(path: string): string {
    const { node } = this.resolve(path, false);
    if (node?.type !== "link") throw failure(node ? "EINVAL" : "ENOENT", path);
    return node.target;
  }

  createFile(path: string, content: string | Uint8Array, { executable = false } = {}): void {
    this.add(path, fileNode(content, executable));
  }

  /** `target` is relative to the link's folder, or absolute. */
  createLink(path: string, target: string): void {
    this.add(path, { type: "link", target });
  }

  replaceFile(path: string, content: string | Uint8Array): void {
    const slot = this.resolve(path);
    if (slot.node && slot.node.type !== "file") throw failure("EISDIR", path);
    fill(slot, fileNode(content, slot.node?.executable ?? false));
  }

  makeFolder(folder: string): void {
    if (this.stat(folder)) return;
    this.makeFolder(folderOf(folder));
    this.add(folder, { type: "folder", children: new Map() });
  }

  rename(from: string, to: string): void {
    const [source, target] = [this.resolve(from, false), this.resolve(to, false)];
    if (!source.node) throw failure("ENOENT", from);
    if (target.node && (source.node.type === "folder") !== (target.node.type === "folder"))
      throw failure(source.node.type === "folder" ? "ENOTDIR" : "EISDIR", to);
    if (target.node !== source.node) this.remove(to);
    this.remove(from, { recursive: true });
    fill(target, source.node);
  }

  remove(path: string, { recursive = false } = {}): void {
    const slot = this.lookUp(path, false);
    if (!recursive && slot?.node?.type === "folder" && slot.node.children.size > 0) throw failure("ENOTEMPTY", path);
    slot?.parent.children.delete(fileNameOf(slot.path));
  }

  private add(path: string, node: MemoryNode): void {
    const slot = this.resolve(path, false);
    if (slot.node) throw failure("EEXIST", path);
    fill(slot, node);
  }

  private lookUp(path: string, followsLast = true): Slot | undefined {
    const slot = this.walk(path, followsLast, 0);
    return typeof slot === "string" ? undefined : slot;
  }

  private resolve(path: string, followsLast = true): Slot {
    const slot = this.walk(path, followsLast, 0);
    if (typeof slot === "string") throw failure(slot, path);
    return slot;
  }

  /** Gives an error's code if the way is barred. */
  private walk(path: string, followsLast: boolean, links: number): Slot | string {
    if (links > MOST_LINKS) return "ELOOP";
    const names = path.split("/").filter((name) => name !== "");
    let slot: Slot = { path: "/", parent: this.root, node: this.root };
    for (const [index, name] of names.entries()) {
      const { path: folder, node: parent } = slot;
      if (parent?.type !== "folder") return parent ? "ENOTDIR" : "ENOENT";
      const node = parent.children.get(name);
      if (node?.type === "link" && (followsLast || index < names.length - 1))
        return this.walk(posix.resolve(folder, node.target, ...names.slice(index + 1)), followsLast, links + 1);
      slot = { path: childOf(folder, name), parent, node };
    }
    return slot;
  }
}

function fill({ parent, path }: Slot, node: MemoryNode): void {
  parent.children.set(fileNameOf(path), node);
}

function fileNode(content: string | Uint8Array, executable: boolean): FileNode {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
  return { type: "file", bytes, executable, modified: Date.now() };
}

function describeNode(node: MemoryNode | undefined): FileStats | undefined {
  if (node?.type !== "file") return node && { type: node.type, size: 0, executable: false, modified: 0 };
  return { type: "file", size: node.bytes.length, executable: node.executable, modified: node.modified };
}

function failure(code: string, path: string): Error {
  return Object.assign(new Error(`${code}: ${path}`), { code, path });
}
