import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { folderWith, ROOT } from "../support/adl.ts";
import { commitAll, run } from "../support/git.ts";

/** This project as a fresh clone has it, with the changes that are not committed yet. */
export function freshClone() {
  const folder = folderWith();
  const paths = run(ROOT, "git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const path of paths.filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, path), join(folder, path));
  return { folder, commit: commitAll(folder) };
}

/** Packs this checkout as it was last built, into a folder, and gives the tarball's path. */
export function pack(folder: string) {
  const printed = run(ROOT, "npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", folder]);
  return join(folder, printed.trim().split("\n").at(-1));
}
