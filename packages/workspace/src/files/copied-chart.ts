// Helm reads only from the disk, so a chart in another file system is rendered from a temporary copy.

import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { fileNameOf } from "@adl/model";
import type { FileSystem } from "./file-system.ts";
import type { ChartRenderer } from "./helm.ts";
import { nodeFileSystem } from "./node-file-system.ts";
import { absolutePath, childOf } from "./paths.ts";

/** Deeper than this, links to folders are taken for a loop. */
const MOST_DEPTH = 40;

/** Values files and fetched dependencies are often untracked, so those that `source` lacks are taken from the disk. */
export function renderingCopies(source: FileSystem, render: ChartRenderer): ChartRenderer {
  return async (chart, options) => {
    const scratch = absolutePath(mkdtempSync(absolutePath(tmpdir(), "adl-")));
    const copy = childOf(scratch, fileNameOf(chart));
    try {
      copyOut(source, chart, copy);
      const values = options.values?.map((path, at) => {
        const target = childOf(scratch, `.values-${at}`);
        copyOut(source.stat(path) ? source : nodeFileSystem, path, target);
        return target;
      });
      const files = await render(copy, { ...options, values }, scratch);
      return files.map((file) => ({ ...file, path: chart + file.path.slice(copy.length) }));
    } finally {
      nodeFileSystem.remove(scratch, { recursive: true });
    }
  };
}

function copyOut(source: FileSystem, from: string, to: string, depth = 0): void {
  const type = source.stat(from)?.type;
  if (type === "file") nodeFileSystem.createFile(to, source.readBytes(from));
  else if (type === "folder" && depth < MOST_DEPTH) {
    nodeFileSystem.makeFolder(to);
    for (const { name } of source.list(from))
      if (name !== ".git" && name !== "node_modules")
        copyOut(source, childOf(from, name), childOf(to, name), depth + 1);
  }
}
