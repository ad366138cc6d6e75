import { Uri, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { ask } from "./server.ts";

/** The folder of the project around a URI, or else in view. With none in view and several to choose from, it asks. */
export async function chooseProject(client: LanguageClient, around?: string): Promise<Uri | undefined> {
  const inView = (window.activeTextEditor ?? window.visibleTextEditors[0])?.document.uri;
  const projects = await ask(client, "adl/projects", { around: around ?? inView?.toString() });
  const roots =
    projects.length > 0
      ? projects.map(({ root }) => Uri.parse(root))
      : workspace.workspaceFolders?.map(({ uri }) => uri);
  if (!roots?.length) void window.showErrorMessage("Open a folder first.");
  if (!roots?.[1]) return roots?.[0];
  const choices = roots.map((root) => ({ root, label: workspace.asRelativePath(root) }));
  return (await window.showQuickPick(choices, { title: "Which project?" }))?.root;
}
