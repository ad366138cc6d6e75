// The API reads only the disk, so each input is put in a folder.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Files } from "../../packages/checker/test/harness.ts";
import type { Input } from "./inputs.ts";

/** Linux keeps this folder in memory, where a write takes a fraction of the time. */
const IN_MEMORY = "/dev/shm";

export function writeProject(folder: string, files: Files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

export class Scratch {
  readonly root = realpathSync(mkdtempSync(join(existsSync(IN_MEMORY) ? IN_MEMORY : tmpdir(), "adl-fuzz-")));
  private readonly projects = new Map<Files, { readonly folder: string; changed: string }>();

  /** Each project is written once. After that, only the file that an input changes is. */
  folderWith({ original, path, text }: Input): string {
    const project = this.projects.get(original) ?? {
      folder: join(this.root, `${this.projects.size}/project`),
      changed: path,
    };
    if (!this.projects.has(original)) writeProject(project.folder, original);
    this.projects.set(original, project);
    if (project.changed !== path) writeFileSync(join(project.folder, project.changed), original[project.changed]);
    project.changed = path;
    writeFileSync(join(project.folder, path), text);
    return project.folder;
  }

  /** A folder for a trial that adds files. It lasts until the next call. */
  copyOf(files: Files): string {
    const folder = join(this.root, "copy/project");
    rmSync(folder, { recursive: true, force: true });
    writeProject(folder, files);
    return folder;
  }

  remove() {
    rmSync(this.root, { recursive: true, force: true });
  }
}
