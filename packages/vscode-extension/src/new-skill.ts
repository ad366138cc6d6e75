import { basename } from "node:path";
import { Uri, window, workspace, WorkspaceEdit, type ExtensionContext } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { chooseProject } from "./projects.ts";
import { ask } from "./server.ts";
import { markDone } from "./walkthrough.ts";

/** Why a name cannot be that of a skill or a crew. */
async function nameProblem(client: LanguageClient, name: string): Promise<string | undefined> {
  const starter = await ask(client, "adl/newSkill", { name });
  return name !== "" && "problem" in starter ? starter.problem : undefined;
}

/** With no crews to choose from, the user names one. */
export async function chooseCrew(
  client: LanguageClient,
  { workspaceState }: ExtensionContext,
  root: Uri,
  title: string,
  crews: readonly string[],
): Promise<string | undefined> {
  if (crews.length > 0) return window.showQuickPick(crews, { title });
  const key = `crew ${root.toString()}`;
  const crew = await window.showInputBox({
    title,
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
  return crew || undefined;
}

export async function newSkill(client: LanguageClient, context: ExtensionContext): Promise<void> {
  const root = await chooseProject(client);
  if (!root) return;
  const name = await window.showInputBox({
    title: `New skill in ${basename(root.fsPath)}`,
    placeHolder: "pending-pods",
    validateInput: (typed) => nameProblem(client, typed),
  });
  if (!name) return;
  const crews = await ask(client, "adl/crewNames", { root: root.toString() });
  const crew =
    crews && crews.length !== 1 ? await chooseCrew(client, context, root, "Which crew is it for?", crews) : crews?.[0];
  if (crews && !crew) return;
  const starter = await ask(client, "adl/newSkill", { name, crew });
  if ("problem" in starter) return;
  const uri = Uri.joinPath(root, starter.path);
  const edit = new WorkspaceEdit();
  edit.createFile(uri, { overwrite: false, contents: Buffer.from(starter.text) });
  if (!(await workspace.applyEdit(edit))) {
    void window.showErrorMessage(`${starter.path} could not be created. If it exists, it was left as it is.`);
    return;
  }
  markDone("create");
  await window.showTextDocument(uri);
}
