import { basename } from "node:path";
import { Uri, window, workspace, WorkspaceEdit } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { chooseFolder } from "./folders.ts";
import { ask } from "./server.ts";

export async function newSkill(client: LanguageClient, project: Uri | undefined): Promise<void> {
  const root = project ?? (await chooseFolder());
  if (!root) return;
  const name = await window.showInputBox({
    title: `New skill in ${basename(root.fsPath)}`,
    placeHolder: "pending-pods",
    async validateInput(typed) {
      const starter = await ask(client, "adl/newSkill", { name: typed });
      return typed !== "" && "problem" in starter ? starter.problem : undefined;
    },
  });
  const starter = name ? await ask(client, "adl/newSkill", { name }) : undefined;
  if (!starter || "problem" in starter) return;
  const uri = Uri.joinPath(root, starter.path);
  const edit = new WorkspaceEdit();
  edit.createFile(uri, { overwrite: false, contents: Buffer.from(starter.text) });
  if (await workspace.applyEdit(edit)) await window.showTextDocument(uri);
  else void window.showErrorMessage(`${starter.path} could not be created. If it exists, it was left as it is.`);
}
