// Helm and kustomize read only from the disk, so what is in another file system is rendered from a temporary copy.

import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { folderOf } from "@adl/model";
import type { FileSystem } from "./file-system.ts";
import type { ChartRenderer } from "./helm.ts";
import type { Kustomizer } from "./kustomize.ts";
import { nodeFileSystem } from "./node-file-system.ts";
import { absolutePath, childOf } from "./paths.ts";

export interface Renderers {
  readonly renderChart: ChartRenderer;
  readonly kustomize: Kustomizer;
}

/** Deeper than this, links to folders are taken for a loop. */
const MOST_DEPTH = 40;
/** A chart may be a whole repository, and no template reads these. */
const NOT_COPIED = new Set([".git", "node_modules"]);

export function renderingCopies(source: FileSystem, { renderChart, kustomize }: Renderers): Renderers {
  return {
    renderChart: (chart, options, cwd) =>
      withCopies(source, [chart, ...(options.values ?? [])], async (copyOf) => {
        const files = await renderChart(
          copyOf(chart),
          { ...options, values: options.values?.map(copyOf) },
          copyOf(cwd),
        );
        return files.map((file) => ({ ...file, path: chart + file.path.slice(copyOf(chart).length) }));
      }),
    kustomize: (folder, cwd, inputs) =>
      withCopies(source, inputs, (copyOf) => kustomize(copyOf(folder), copyOf(cwd), inputs.map(copyOf))),
  };
}

/** The copies lie to each other as the files do, so relative paths between them hold. */
async function withCopies<Result>(
  source: FileSystem,
  paths: readonly string[],
  work: (copyOf: (path: string) => string) => Promise<Result>,
): Promise<Result> {
  const scratch = absolutePath(mkdtempSync(absolutePath(tmpdir(), "adl-")));
  const copyOf = (path: string): string => absolutePath(scratch, path.replace(/^(\w):/, "$1").replace(/^\/+/, ""));
  const copy = (path: string, depth: number): void => {
    const type = source.stat(path)?.type;
    if (type === "file" && !nodeFileSystem.stat(copyOf(path))) {
      nodeFileSystem.makeFolder(folderOf(copyOf(path)));
      nodeFileSystem.createFile(copyOf(path), source.readBytes(path));
    } else if (type === "folder" && depth < MOST_DEPTH)
      for (const { name } of source.list(path)) if (!NOT_COPIED.has(name)) copy(childOf(path, name), depth + 1);
  };
  try {
    for (const path of paths) copy(path, 0);
    return await work(copyOf);
  } finally {
    nodeFileSystem.remove(scratch, { recursive: true });
  }
}
