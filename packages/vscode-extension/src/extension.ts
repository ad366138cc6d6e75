import type { CrewRow, RefactorParams } from "@adl/lsp";
import { commands, EventEmitter, tasks, Uri, window, workspace, type ExtensionContext, Position } from "vscode";
import { ShowMessageRequest, type LanguageClient, type Location } from "vscode-languageclient/node";
import { build, buildTasks, reportTaskProblems } from "./build.ts";
import { Completion } from "./completion.ts";
import { underlineCounterparts } from "./counterparts.ts";
import { CrewView } from "./crew-view.ts";
import { OwnFormatting } from "./formatting.ts";
import { newSkill } from "./new-skill.ts";
import { OwnFiles } from "./own-files.ts";
import { PreviewPane } from "./preview-pane.ts";
import { refactor } from "./refactor.ts";
import { review } from "./review.ts";
import { adlPath, createClient } from "./server.ts";
import { StatusItem } from "./status-item.ts";
import { markDone } from "./walkthrough.ts";

let running: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const completion = new Completion();
  const client = (running = createClient(context, completion));
  const projectsChanged = new EventEmitter<void>();
  const files = new OwnFiles(client, projectsChanged.event);
  const preview = new PreviewPane(client, context, projectsChanged.event);
  const handlers: Record<string, (...args: never[]) => unknown> = {
    // A menu passes the file as a Uri, and a code lens passes a string and a position.
    "adl.showPreview": (_file: unknown, position?: Partial<Position>) => preview.show({ line: position?.line }),
    "adl.showCatalog": () => preview.show({ catalog: true }),
    // The crew view passes a row.
    "adl.renderWithHelm": ifTrusted((row?: CrewRow) => preview.render(row?.unrenderedChart)),
    "adl.renderShown": ifTrusted(() => preview.renderShown()),
    "adl.open": (location: Location) => preview.openBeside(location),
    "adl.copyPreview": () => preview.copy(),
    "adl.revealPart": (index: number) => preview.reveal(index),
    "adl.newSkill": () => newSkill(client, context),
    "adl.build": ifTrusted(() => build(client, context)),
    "adl.buildIntoChart": ifTrusted((root: string) => build(client, context, Uri.parse(root))),
    "adl.review": ifTrusted(() => review(client)),
    "adl.refactor": (params: RefactorParams) => refactor(client, params),
    "adl.renameSource": renameSource,
    "adl.explain": (page: string) => commands.executeCommand("markdown.showPreviewToSide", Uri.parse(page)),
    "adl.suggest": () => completion.ask(),
    "adl.restartServer": () => (client.isRunning() ? client.restart() : client.start()),
  };
  context.subscriptions.push(
    projectsChanged,
    client.onNotification("adl/didChange", () => projectsChanged.fire()),
    // A notification with answers hides itself, and the rename that asks would wait for ever.
    client.onRequest(
      ShowMessageRequest.type,
      async ({ message, actions = [] }) =>
        (await window.showInformationMessage(message, { modal: true }, ...actions)) ?? null,
    ),
    underlineCounterparts(),
    workspace.onDidSaveTextDocument(({ languageId }) => languageId === "adl" && markDone("write")),
    files,
    preview,
    new StatusItem(client, files),
    new OwnFormatting(client, files),
    new CrewView(client, projectsChanged.event),
    tasks.registerTaskProvider("adl", buildTasks(adlPath(context))),
    reportTaskProblems(client),
    ...Object.entries(handlers).map(([name, handler]) => commands.registerCommand(name, handler)),
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  if (running?.isRunning()) await running.stop();
}

/** The top of a source stands for the skill or module that it is. */
function renameSource(file?: string | Uri): unknown {
  const uri = typeof file === "string" ? Uri.parse(file) : (file ?? window.activeTextEditor?.document.uri);
  return uri && commands.executeCommand("editor.action.rename", [uri, new Position(0, 0)]);
}

/** A command that is greyed out can still be run by a key or a link. */
function ifTrusted<Args extends unknown[]>(run: (...args: Args) => unknown): (...args: Args) => unknown {
  return (...args) =>
    workspace.isTrusted
      ? run(...args)
      : window.showWarningMessage("ADL starts no other program, and asks no model, in an untrusted workspace.");
}
