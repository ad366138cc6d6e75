import {
  extensionOf,
  findPackage,
  folderOf,
  isWithin,
  joinPath,
  packageAround,
  quote,
  type FileContext,
  type Inclusion,
  type ParsedBody,
} from "@adl/model";
import { sliceOf, type Include } from "@adl/parser";
import { resolveExports, type PathConditions } from "resolve-pkg-maps";

export function resolveInclude(body: ParsedBody, node: Include): Inclusion {
  const written = sliceOf(body.text, node.path);
  const found = findTarget(body.context, written);
  if (found === undefined) {
    const help = `the path starts from this file's folder${written.startsWith(".") ? "" : ", or with a package that npm has installed"}`;
    body.report("unknown-reference", node.path, `there is no file ${quote(written)} to include`, { help });
  } else if (typeof found !== "string") {
    body.report("invalid-include", node.path, `${quote(written)} ${found.reason}, so it cannot be included`, {
      help: found.help,
    });
  }
  return {
    start: node.start,
    end: node.end,
    pathSpan: node.path,
    target: typeof found === "string" ? found : undefined,
  };
}

interface Refusal {
  readonly reason: string;
  readonly help: string;
}

function refuse(reason: string, help: string): Refusal {
  return { reason, help };
}

/** Nothing if there is no such file. */
function findTarget(context: FileContext, written: string): string | Refusal | undefined {
  const { root, configFolder, files, config } = context.environment;
  const sources = (config.sources ?? []).map((folder) => joinPath(configFolder ?? root, folder));
  const around = packageAround(root, context.file.path);
  const folders = around === undefined ? [root, configFolder ?? root, ...sources] : [around];
  const outside = "move the fragment into the project, or put adl.config.json in a folder above both";

  if (extensionOf(written) !== ".adl") return refuse("is not an .adl file", "give the fragment the extension .adl");
  if (/^(?:\/|[A-Za-z]:)/.test(written)) return refuse("is an absolute path", "write the path from this file's folder");
  const [here, specifier] = [folderOf(context.file.path), written.replaceAll("\\", "/")];
  let path = joinPath(here, specifier);
  // As in Node, a package finds its own dependencies from where it really lies.
  const from = around === undefined ? here : (files.realPath(here) ?? here);
  const installed = context.exists(path) ? undefined : findPackage((at) => context.exists(at), from, specifier);
  if (installed) {
    const subpath = exportedPathOf(files.read(`${installed.folder}/package.json`).text, installed.subpath);
    if (subpath === undefined)
      return refuse("is not exported by its package", 'list it under "exports" in the package.json there');
    path = joinPath(installed.folder, subpath);
    if (!isWithin(installed.folder, path)) return refuse("lies outside its package", "name a file in the package");
    // A package that is only a link into the project is the project's own text.
    const isLinked = packageAround(root, files.realPath(path) ?? path) === undefined;
    folders.splice(isLinked ? folders.length : 0, 0, installed.folder);
  }
  if (!folders.some((folder) => isWithin(folder, path)))
    return refuse(`lies outside the ${around === undefined ? "project" : "package"}`, outside);
  const real = context.realPath(path);
  if (real === undefined) return undefined;
  if (extensionOf(real) !== ".adl")
    return refuse("is a link to a file that is not .adl", "include the fragment itself");
  for (const folder of folders) {
    const realFolder = files.realPath(folder) ?? folder;
    // The project knows its files by the path that it was opened at, which may itself go through a link.
    if (isWithin(realFolder, real)) return folder + real.slice(realFolder.length);
  }
  return refuse("is a link that leads outside the project", outside);
}

/** Nothing if the package has `exports`, and they leave the path out. */
function exportedPathOf(manifest: string, subpath: string): string | undefined {
  try {
    const { exports } = JSON.parse(manifest || "{}") as { exports?: PathConditions | null };
    return exports ? resolveExports(exports, subpath, ["adl", "node", "import"])[0] : subpath;
  } catch {
    return undefined;
  }
}
