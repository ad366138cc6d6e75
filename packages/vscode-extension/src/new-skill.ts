import { basename } from "node:path";
import { Uri, window, workspace, WorkspaceEdit } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { chooseProject } from "./projects.ts";
import { ask } from "./server.ts";

/** Why a name cannot be that of a skill or a crew. */
export async function nameProblem(client: LanguageClient, name: string): Promise<string | undefined> {
  const starter = await ask(client, "adl/newSkill", { name });
  return name !== "" && "problem" in starter ? starter.problem : undefined;
}

export async function newSkill(client: LanguageClient): Promise<void> {
  const root = await chooseProject(client);
  if (!root) return;
  const name = await window.showInputBox({
    title: `New skill in ${basename(root.fsPath)}`,
    placeHolder: "pending-pods",
    validateInput: (typed) => nameProblem(client, typed),
  });
  const starter = name ? await ask(client, "adl/newSkill", { name }) : undefined;
  if (!starter || "problem" in starter) return;
  const uri = Uri.joinPath(root, starter.path);
  const edit = new WorkspaceEdit();
  edit.createFile(uri, { overwrite: false, contents: Buffer.from(starter.text) });
  if (await workspace.applyEdit(edit)) await window.showTextDocument(uri);
  else void window.showErrorMessage(`${starter.path} could not be created. If it exists, it was left as it is.`);
}
