import { window, workspace, type Uri } from "vscode";

/** For a command that is run with no file of ours in view. */
export async function chooseFolder(): Promise<Uri | undefined> {
  const [first, second] = workspace.workspaceFolders ?? [];
  if (!first) void window.showErrorMessage("Open a folder first.");
  return second ? (await window.showWorkspaceFolderPick())?.uri : first?.uri;
}
