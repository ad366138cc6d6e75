// npm packages, which share sources between repositories.

import { folderOf } from "./paths.ts";

/** The folder of the installed package that a path is in, unless the project at `root` is in it too. */
export function packageAround(root: string, path: string): string | undefined {
  const folder = path.includes("/node_modules/") ? /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] : undefined;
  return folder === undefined || `${root}/`.startsWith(`${folder}/`) ? undefined : folder;
}

/** For `@acme/rules/evidence.adl`: the package's folder, as Node finds it from `from`, and the path in that. */
export function findPackage(
  exists: (path: string) => boolean,
  from: string,
  specifier: string,
): { readonly folder: string; readonly subpath: string } | undefined {
  const [, name, subpath = ""] = /^((?:@[^/]+\/)?[^/.][^/]*)(?:\/(.*))?$/.exec(specifier) ?? [];
  for (let at = from; name !== undefined; at = folderOf(at)) {
    if (exists(`${at}/node_modules/${name}`)) return { folder: `${at}/node_modules/${name}`, subpath };
    if (at === "") break;
  }
  return undefined;
}
