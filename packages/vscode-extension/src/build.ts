import type { BuildCheck } from "@adl/lsp";
import { basename, relative, resolve } from "node:path";
import {
  ProcessExecution,
  Task,
  TaskGroup,
  tasks,
  Uri,
  window,
  workspace,
  type Disposable,
  type ExtensionContext,
  type QuickPickItem,
  type TaskDefinition,
  type TaskProvider,
  type WorkspaceFolder,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { nameProblem } from "./new-skill.ts";
import { chooseProject } from "./projects.ts";
import { adlPath, ask, withCancel } from "./server.ts";

interface BuildDefinition extends TaskDefinition {
  readonly target?: string | undefined;
  readonly path?: string;
  readonly args?: readonly string[];
}

function buildTask(adl: string, folder: WorkspaceFolder, definition: BuildDefinition, cwd = folder.uri): Task {
  const { target, path = "", args = [] } = definition;
  // The editor's own Node runs the command, so none need be installed.
  const execution = new ProcessExecution(
    process.execPath,
    [adl, "build", ...(target === undefined ? [] : ["--target", target]), ...args, "--", path || "."],
    { cwd: cwd.fsPath, env: { ELECTRON_RUN_AS_NODE: "1" } },
  );
  const name = ["build", relative(folder.uri.fsPath, cwd.fsPath), path, target].filter(Boolean).join(" ");
  // No problem matcher: the server reports the same errors, and drops each when it is fixed.
  const task = new Task(definition, folder, name, "adl", execution, []);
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

/** Has the server find the errors of a build that a task of the user's ran. */
export function reportTaskProblems(client: LanguageClient): Disposable {
  return tasks.onDidEndTaskProcess(({ execution: { task }, exitCode }) => {
    const { type, target, path = "", args } = task.definition as BuildDefinition;
    // Further arguments may change what is built. A task that was stopped has no exit code.
    if (type !== "adl" || args || exitCode === undefined || typeof task.scope !== "object") return;
    const root = Uri.file(resolve(task.scope.uri.fsPath, path)).toString();
    ask(client, "adl/checkBuild", { root, target }).catch(() => undefined);
  });
}

/** Builds the project in view, into its own folder. */
export async function build(client: LanguageClient, context: ExtensionContext): Promise<void> {
  const root = await chooseProject(client);
  if (!root) return;
  const folder = workspace.getWorkspaceFolder(root) ?? workspace.workspaceFolders?.[0];
  if (!folder) {
    void window.showErrorMessage("Open the project's folder to build it.");
    return;
  }
  const choice = await chooseTarget(client, context, root);
  if (!choice) return;
  const { target, label } = choice;
  if (workspace.getConfiguration("task").get("saveBeforeRun") === "always") await workspace.saveAll();
  const check = (crew?: string): Promise<BuildCheck | undefined> =>
    withCancel(`Building for ${label}`, (token) =>
      ask(client, "adl/checkBuild", { root: root.toString(), target, crew }, token),
    );
  const checked = await check();
  if (!checked) return;
  const crew = checked.lacksCrew ? await chooseCrew(client, context, root) : undefined;
  if (checked.lacksCrew && !(crew && (await check(crew)))) return;
  const definition = { type: "adl", target, args: crew ? [`--crew=${crew}`] : [] };
  await tasks.executeTask(buildTask(adlPath(context), folder, definition, root));
}

interface TargetChoice extends QuickPickItem {
  /** Nothing for all that the configuration lists. */
  readonly target?: string;
}

/** The last choice comes first. */
async function chooseTarget(
  client: LanguageClient,
  { workspaceState }: ExtensionContext,
  root: Uri,
): Promise<TargetChoice | undefined> {
  const key = `target ${root.toString()}`;
  const { all, configured } = await ask(client, "adl/targets", { root: root.toString() });
  const choices: TargetChoice[] = [
    ...(configured.length > 0 ? [{ label: "the project's targets", description: configured.join(", ") }] : []),
    ...all.map((target) => ({ label: target, target })),
  ];
  const isLast = ({ label }: TargetChoice): number => Number(label === workspaceState.get(key));
  choices.sort((a, b) => isLast(b) - isLast(a));
  const choice = await window.showQuickPick(choices, { title: `Build ${basename(root.fsPath)} for` });
  if (choice) await workspaceState.update(key, choice.label);
  return choice;
}

async function chooseCrew(
  client: LanguageClient,
  { workspaceState }: ExtensionContext,
  root: Uri,
): Promise<string | undefined> {
  const key = `crew ${root.toString()}`;
  const crew = await window.showInputBox({
    title: "Which crew are these skills for?",
    prompt: 'To be asked no more, set "crew" in adl.config.json.',
    value: workspaceState.get(
      key,
      basename(root.fsPath)
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "-"),
    ),
    validateInput: (name) => nameProblem(client, name),
  });
  if (crew) await workspaceState.update(key, crew);
  return crew;
}
