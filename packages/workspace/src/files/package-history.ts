// Git does not hold what npm installs. The lock file says which version of a package a commit had, and its text may
// still be in npm's cache or in a tarball. Nothing is fetched or run.

import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { contentsOf } from "@adl/compiler";
import { asRecord } from "@adl/util";
import type { FileSystem } from "./file-system.ts";
import { absolutePath } from "./paths.ts";
import { parseJson, readSourceFile } from "./read.ts";

export interface PackageChange {
  readonly name: string;
  /** The file that shows the change. */
  readonly lockFile: string;
  readonly before: string;
  readonly after: string;
  /** The earlier version's, by their paths in the package. Nothing if it cannot be had. */
  readonly files: ReadonlyMap<string, Uint8Array> | undefined;
  /** The version that is installed is not that of the lock file. */
  readonly isOutOfDate?: boolean;
}

const NPM_LOCKS = ["npm-shrinkwrap.json", "package-lock.json"];
const OTHER_LOCKS = ["pnpm-lock.yaml", "yarn.lock", "package.json"];

/** Nothing if the package that is installed in `folder` is the same on both sides. */
export function packageChangeOf(then: FileSystem, now: FileSystem, folder: string): PackageChange | undefined {
  const home = folder.slice(0, folder.indexOf("/node_modules/"));
  const name = folder.replace(/^.*\/node_modules\//, "");
  const jsonAt = (files: FileSystem, path: string): Readonly<Record<string, unknown>> =>
    asRecord(parseJson(readSourceFile(files, path).text)) ?? {};
  const lockFile = NPM_LOCKS.map((each) => `${home}/${each}`).find((path) => then.stat(path) && now.stat(path));
  if (lockFile !== undefined) {
    const [old, fresh] = [then, now].map((files) =>
      asRecord(asRecord(jsonAt(files, lockFile).packages)?.[folder.slice(home.length + 1)]),
    );
    const [before, after] = [old, fresh].map((entry) => (typeof entry?.version === "string" ? entry.version : "none"));
    if (old ?? fresh) {
      if (before === after && old?.integrity === fresh?.integrity && old?.resolved === fresh?.resolved)
        return undefined;
      const isOutOfDate = fresh !== undefined && jsonAt(now, `${folder}/package.json`).version !== fresh.version;
      return {
        name,
        lockFile,
        before: before ?? "",
        after: after ?? "",
        isOutOfDate,
        files: old ? filesOf(old, then, home) : new Map(),
      };
    }
  }
  // Of another program's lock file, only the lines that name the package are known.
  for (const path of OTHER_LOCKS.map((each) => `${home}/${each}`)) {
    const [before = "", after = ""] = [then, now].map((files) =>
      readSourceFile(files, path)
        .text.split("\n")
        .filter((line) =>
          line
            .split(name)
            .slice(1)
            .some((rest) => /^["'@/:]/.test(rest)),
        )
        .join(" "),
    );
    const versionIn = (lines: string): string =>
      /\d+\.\d+\.\d+(?:-[\w.]+)?/.exec(lines)?.[0] ?? (lines === "" ? "none" : "another");
    if (before.replace(/[\s,]/g, "") !== after.replace(/[\s,]/g, ""))
      return { name, lockFile: path, before: versionIn(before), after: versionIn(after), files: undefined };
  }
  return undefined;
}

/** A tarball counts only if it has the hash that the lock file gives. */
function filesOf(
  { integrity, resolved }: Readonly<Record<string, unknown>>,
  then: FileSystem,
  home: string,
): PackageChange["files"] {
  const hash = Buffer.from(/sha512-(\S+)/.exec(String(integrity))?.[1] ?? "", "base64").toString("hex");
  const { npm_config_cache: configured, LOCALAPPDATA: local } = process.env;
  const cache = configured ?? (local === undefined ? `${homedir()}/.npm` : `${local}/npm-cache`);
  const places = [
    absolutePath(home, String(resolved).replace(/^file:/, "")),
    absolutePath(cache, "_cacache/content-v2/sha512", hash.slice(0, 2), hash.slice(2, 4), hash.slice(4)),
  ];
  for (const place of places.filter((path) => then.stat(path)?.type === "file")) {
    const bytes = then.readBytes(place);
    if (createHash("sha512").update(bytes).digest("hex") !== hash) continue;
    const entries = [...contentsOf(place, bytes)].filter(({ path }) => path.length === 2);
    return new Map(entries.map(({ path: [, name = ""], bytes: inner }) => [name.replace(/^[^/]*\//, ""), inner]));
  }
  return undefined;
}
