import { existsSync } from "node:fs";
import type { InitializationOptions, Requests } from "@adl/lsp";
import { ProgressLocation, window, type CancellationToken, type ExtensionContext } from "vscode";
import {
  DidChangeWatchedFilesNotification,
  FileChangeType,
  LanguageClient,
  TransportKind,
} from "vscode-languageclient/node";
import type { Completion } from "./completion.ts";

/** The `adl` command that is packed with the extension. */
export function adlPath(context: ExtensionContext): string {
  return context.asAbsolutePath("cli/adl.cjs");
}

/** By path, since other extensions give these files languages of their own. The server says which are ours. */
const CHECKED_FILES = "**/*.{adl,yaml,yml,json,tpl,md,markdown,txt}";

export function createClient(context: ExtensionContext, completion: Completion): LanguageClient {
  const initializationOptions: InitializationOptions = {
    previewCommand: "adl.showPreview",
    suggestCommand: "adl.suggest",
    renameCommand: "adl.renameSource",
    explainCommand: "adl.explain",
    buildCommand: "adl.buildIntoChart",
    refactorCommand: "adl.refactor",
    reportsChanges: true,
  };
  const client: LanguageClient = new LanguageClient(
    "adl",
    "ADL",
    { module: adlPath(context), args: ["lsp"], transport: TransportKind.stdio },
    {
      documentSelector: [{ scheme: "file", pattern: CHECKED_FILES }],
      diagnosticCollectionName: "adl",
      initializationOptions,
      middleware: {
        provideCompletionItem: completion.provider(() => client),
        async executeCommand(command, args, next): Promise<unknown> {
          const given = command === "adl.dismissFinding" ? await withReason(args) : args;
          return given && (next(command, given) as unknown);
        },
        async didOpen(document, next) {
          await next(document);
          // A tab outlives its file, even across a restart, and the server would take it for a new file.
          if (document.isDirty || existsSync(document.uri.fsPath)) return;
          const changes = [{ uri: document.uri.toString(), type: FileChangeType.Deleted } as const];
          await client.sendNotification(DidChangeWatchedFilesNotification.type, { changes });
        },
      },
    },
  );
  return client;
}

export function ask<Method extends keyof Requests>(
  client: LanguageClient,
  method: Method,
  params: Requests[Method]["params"],
  token?: CancellationToken,
): Promise<Requests[Method]["result"]> {
  return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
}

/** For work that starts Helm, which may hang. Gives nothing if the user cancels. */
export async function withCancel<Result>(
  title: string,
  work: (token: CancellationToken) => Promise<Result>,
): Promise<Result | undefined> {
  return window.withProgress(
    { location: ProgressLocation.Notification, title, cancellable: true },
    async (_, token) => {
      const result = await work(token).catch((error: unknown) => {
        if (!token.isCancellationRequested) throw error;
        return undefined;
      });
      return token.isCancellationRequested ? undefined : result;
    },
  );
}

/** Lets the user put the reason of a dismissal in their own words. */
async function withReason(args: unknown[]): Promise<unknown[] | undefined> {
  const reason = await window.showInputBox({
    title: "Why is this finding dismissed?",
    prompt: "The reason is kept in adl-review.json.",
    value: String(args.at(-1)),
    validateInput: (typed) => (typed.trim() === "" ? "Give a reason." : undefined),
  });
  return reason === undefined ? undefined : [...args.slice(0, -1), reason];
}
