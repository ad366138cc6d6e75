import { relative } from "node:path";
import {
  ProcessExecution,
  Task,
  TaskGroup,
  tasks,
  window,
  workspace,
  type TaskDefinition,
  type TaskProvider,
  type Uri,
  type WorkspaceFolder,
} from "vscode";
import { chooseFolder } from "./folders.ts";

interface BuildDefinition extends TaskDefinition {
  readonly target?: string;
  readonly path?: string;
  readonly args?: readonly string[];
}

function buildTask(adl: string, folder: WorkspaceFolder, definition: BuildDefinition): Task {
  const { target, path = "", args = [] } = definition;
  // The editor's own Node runs the command, so none need be installed.
  const execution = new ProcessExecution(
    process.execPath,
    [adl, "build", ...(target === undefined ? [] : ["--target", target]), ...args, "--", path || "."],
    { cwd: folder.uri.fsPath, env: { ELECTRON_RUN_AS_NODE: "1" } },
  );
  const name = ["build", path, target].filter(Boolean).join(" ");
  const task = new Task(definition, folder, name, "adl", execution, "$adl");
  task.group = TaskGroup.Build;
  return task;
}

export function buildTasks(adl: string): TaskProvider {
  return {
    provideTasks: () =>
      workspace.isTrusted ? workspace.workspaceFolders?.map((folder) => buildTask(adl, folder, { type: "adl" })) : [],
    resolveTask: ({ scope, definition }) =>
      workspace.isTrusted && typeof scope === "object" ? buildTask(adl, scope, definition) : undefined,
  };
}

export async function build(adl: string, project: Uri | undefined): Promise<void> {
  const root = project ?? (await chooseFolder());
  if (!root) return;
  const folder = workspace.getWorkspaceFolder(root) ?? workspace.workspaceFolders?.[0];
  if (!folder) {
    void window.showErrorMessage("Open the project's folder to build it.");
    return;
  }
  const path = relative(folder.uri.fsPath, root.fsPath);
  await tasks.executeTask(buildTask(adl, folder, { type: "adl", ...(path && { path }) }));
}
