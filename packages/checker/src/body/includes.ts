import {
  extensionOf,
  folderOf,
  isWithin,
  joinPath,
  quote,
  type FileContext,
  type Inclusion,
  type ParsedBody,
} from "@adl/model";
import { sliceOf, type Include } from "@adl/parser";

export function resolveInclude(body: ParsedBody, node: Include): Inclusion {
  const written = sliceOf(body.text, node.path);
  const found = findTarget(body.context, written);
  if (found === undefined) {
    const help = "the path starts from this file's folder";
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
  const folders = [root, configFolder ?? root, ...sources];
  const outside = "move the fragment into the project, or put adl.config.json in a folder above both";

  if (extensionOf(written) !== ".adl") return refuse("is not an .adl file", "give the fragment the extension .adl");
  if (/^(?:\/|[A-Za-z]:)/.test(written)) return refuse("is an absolute path", "write the path from this file's folder");
  const path = joinPath(folderOf(context.file.path), written.replaceAll("\\", "/"));
  if (!folders.some((folder) => isWithin(folder, path))) return refuse("lies outside the project", outside);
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
