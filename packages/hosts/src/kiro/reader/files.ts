// The files that an agent names: its prompt and its resources.

import { folderOf, isWithin, joinPath, quote, replaceWith, type FileContext, type ReadContext } from "@adl/model";
import { itemsOf, scalarAt, sliceOf, type YamlNode, type YamlScalar } from "@adl/parser";

export const AGENTS_FOLDER = "/.kiro/agents/";
export const FILE_SCHEME = "file://";

/** What Kiro loads of `file://` resources. */
const MOST_FILES = 32;
const MOST_CHARACTERS = 50_000;

function workspaceOf({ file: { path } }: FileContext): string {
  return path.slice(0, path.lastIndexOf(AGENTS_FOLDER));
}

/** Such a path leads somewhere else on each machine. */
function isOfMachine(written: string): boolean {
  return /^(?:[/\\~]|[A-Za-z]:)|\$\{/.test(written);
}

/** Whether a path, with its links resolved, is in the project or the workspace. */
function isAtHome(context: FileContext, realPath: string): boolean {
  const { root, files } = context.environment;
  return [root, workspaceOf(context)].some((folder) => isWithin(files.realPath(folder) ?? folder, realPath));
}

/** The file gives an agent servers and approvals, so a comparison must know that it bears on the agent. */
export function openSharedServers(context: FileContext): void {
  const path = `${workspaceOf(context)}/.kiro/settings/mcp.json`;
  if (context.exists(path)) context.environment.files.read(path);
}

/** Has the file of a `file://` prompt read as a prompt, and gives its path. */
export function readPromptFile(context: ReadContext, prompt: YamlScalar): string {
  const written = prompt.text.slice(FILE_SCHEME.length).replaceAll("\\", "/");
  const path = isOfMachine(written) ? written : joinPath(folderOf(context.file.path), written);
  const realPath = isOfMachine(written) ? undefined : context.realPath(path);
  if (realPath !== undefined && isAtHome(context, realPath)) context.promptFiles.push(path);
  else if (realPath !== undefined || isOfMachine(written)) {
    context.report("unread-text", prompt, "this prompt file is outside the project, so it is not checked", {
      help: "move it into the project, and give its path from the agent's folder",
    });
  } else {
    const levels = context.file.path.slice(workspaceOf(context).length + 1).split("/").length - 1;
    const fromWorkspace = `${"../".repeat(levels)}${written.replace(/^\.\//, "")}`;
    const isThere = context.exists(joinPath(workspaceOf(context), written));
    const isVerbatim = sliceOf(context.file.text, prompt) === prompt.text;
    const fix = replaceWith(prompt, FILE_SCHEME + fromWorkspace, "unsafe");
    context.report("broken-link", prompt, `there is no file ${quote(written)}, so the agent runs without a prompt`, {
      help: `the path starts from the agent's folder${isThere ? `, so write ${FILE_SCHEME}${fromWorkspace}` : ""}`,
      fix: isThere && isVerbatim ? fix : undefined,
      severity: "error",
    });
  }
  return path;
}

export function checkResources(context: FileContext, resources: YamlNode | undefined): void {
  let files = 0;
  for (const resource of itemsOf(resources)) {
    const uri = resource.kind === "scalar" ? resource : scalarAt(resource, "source");
    const [, scheme, written] = /^(file|skill):\/\/(.+)$/.exec(uri?.text ?? "") ?? [];
    // How Kiro finds a skill by its bare name is not documented.
    if (
      !uri ||
      !written ||
      isOfMachine(written) ||
      /[*?[{]/.test(written) ||
      (scheme === "skill" && !written.includes("/"))
    )
      continue;
    const found = [workspaceOf(context), folderOf(context.file.path)].flatMap(
      (folder) => context.realPath(joinPath(folder, written)) ?? [],
    )[0];
    if (found === undefined) {
      // Agents often list files that a project may or may not have, such as README.md.
      const isOwn = scheme === "skill" || /^(?:\.\/)?\.kiro\//.test(written);
      context.report("broken-link", uri, `there is no file ${quote(written)}, so the agent starts without it`, {
        help: "the path starts from the folder that holds .kiro",
        severity: isOwn ? "warning" : "info",
      });
    } else if (scheme === "file" && uri === resource && isAtHome(context, found)) {
      const excess =
        ++files === MOST_FILES + 1
          ? `${MOST_FILES} files`
          : context.environment.files.read(found).text.length > MOST_CHARACTERS && "50,000 characters of one file";
      if (excess)
        context.report("invalid-field", uri, `Kiro loads at most ${excess}, so the agent does not get all of this`, {
          help: "make it a skill or a knowledge base",
          severity: "warning",
        });
    }
  }
}
