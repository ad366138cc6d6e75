import type { BuildFlags } from "@adl/lsp";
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
import { chooseCrew } from "./new-skill.ts";
import { chooseProject } from "./projects.ts";
import { adlPath, ask, withCancel } from "./server.ts";
import { markDone } from "./walkthrough.ts";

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

/** Has the server find the errors of a build that a task of the user's ran, and tells the walkthrough of one that succeeded. */
export function reportTaskProblems(client: LanguageClient): Disposable {
  return tasks.onDidEndTaskProcess(({ execution: { task }, exitCode }) => {
    const { type, target, path = "", args } = task.definition as BuildDefinition;
    if (type === "adl" && exitCode === 0) markDone("build");
    // Further arguments may change what is built. A task that was stopped has no exit code.
    if (type !== "adl" || args || exitCode === undefined || typeof task.scope !== "object") return;
    const root = Uri.file(resolve(task.scope.uri.fsPath, path)).toString();
    ask(client, "adl/checkBuild", { root, target }).catch(() => undefined);
  });
}

/** Builds the project in view. With `chart`, it builds that project's sources into the chart itself. */
export async function build(client: LanguageClient, context: ExtensionContext, chart?: Uri): Promise<void> {
  const root = chart ?? (await chooseProject(client));
  if (!root) return;
  const folder = workspace.getWorkspaceFolder(root) ?? workspace.workspaceFolders?.[0];
  if (!folder) {
    void window.showErrorMessage("Open the project's folder to build it.");
    return;
  }
  const choice = chart ? INTO_CHART : await chooseTarget(client, context, root);
  if (!choice) return;
  const { target, label } = choice;
  if (workspace.getConfiguration("task").get("saveBeforeRun") === "always") await workspace.saveAll();
  let flags: BuildFlags = {};
  const folders: string[] = [];
  for (;;) {
    const checked = await withCancel(`Building for ${label}`, (token) =>
      ask(client, "adl/checkBuild", { root: root.toString(), target, ...flags }, token),
    );
    if (!checked) return;
    if (!checked.question) break;
    const { flag, choices, needsOwnFolder } = checked.question;
    const answer = await answerTo(client, context, root, flag, choices);
    if (answer === undefined) return;
    flags = { ...flags, [flag]: answer };
    if (needsOwnFolder) folders.push(answer);
  }
  const out = choice.out ?? (target && folders.length > 0 ? `build/adl/${[target, ...folders].join("-")}` : undefined);
  const args = Object.entries({ ...flags, out }).flatMap(([flag, value]) => (value ? `--${flag}=${value}` : []));
  await tasks.executeTask(buildTask(adlPath(context), folder, { type: "adl", target, args }, root));
}

async function answerTo(
  client: LanguageClient,
  context: ExtensionContext,
  root: Uri,
  flag: keyof BuildFlags,
  choices: readonly string[],
): Promise<string | undefined> {
  if (flag === "crew") return chooseCrew(client, context, root, "Which crew is this build for?", choices);
  if (flag === "namespace") return window.showQuickPick(choices, { title: "Which namespace is this build for?" });
  const title = "Helm cannot render this chart as it is. Which values does it need?";
  return window.showQuickPick(choices, { title, placeHolder: "Escape leaves Helm's error in Problems" });
}

interface TargetChoice extends QuickPickItem {
  /** Nothing for all that the configuration lists. */
  readonly target?: string;
  readonly out?: string;
}

const INTO_CHART: TargetChoice = {
  label: "this chart",
  description: "copies the sources into its templates",
  target: "helm",
  out: ".",
};

/** The last choice comes first. */
async function chooseTarget(
  client: LanguageClient,
  { workspaceState }: ExtensionContext,
  root: Uri,
): Promise<TargetChoice | undefined> {
  const key = `target ${root.toString()}`;
  const { all, configured, isChart } = await ask(client, "adl/targets", { root: root.toString() });
  const choices: TargetChoice[] = [
    ...(configured.length > 0 ? [{ label: "the project's targets", description: configured.join(", ") }] : []),
    ...all.map((target) => ({ label: target, target })),
    ...(isChart ? [INTO_CHART] : []),
  ];
  const isLast = ({ label }: TargetChoice): number => Number(label === workspaceState.get(key));
  choices.sort((a, b) => isLast(b) - isLast(a));
  const choice = await window.showQuickPick(choices, { title: `Build ${basename(root.fsPath)} for` });
  if (choice) await workspaceState.update(key, choice.label);
  return choice;
}
