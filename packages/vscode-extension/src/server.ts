import type { InitializationOptions, Requests } from "@adl/lsp";
import type { ExtensionContext } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import type { Completion } from "./completion.ts";

/** The `adl` command that is packed with the extension. */
export function adlPath(context: ExtensionContext): string {
  return context.asAbsolutePath("cli/adl.cjs");
}

/** By path, since other extensions give these files languages of their own, such as `helm` and `skill`. */
const CHECKED_FILES = ["**/*.{adl,yaml,yml,json,tpl}", "**/SKILL.md", "**/fitness/**/*.md", "**/.kiro/agents/**/*.md"];

export function createClient(context: ExtensionContext, completion: Completion): LanguageClient {
  const initializationOptions: InitializationOptions = {
    previewCommand: "adl.showPreview",
    suggestCommand: "adl.suggest",
  };
  const client: LanguageClient = new LanguageClient(
    "adl",
    "ADL",
    { module: adlPath(context), args: ["lsp"], transport: TransportKind.stdio },
    {
      documentSelector: CHECKED_FILES.map((pattern) => ({ scheme: "file", pattern })),
      diagnosticCollectionName: "adl",
      initializationOptions,
      middleware: { provideCompletionItem: completion.provider(() => client) },
    },
  );
  return client;
}

export function ask<Method extends keyof Requests>(
  client: LanguageClient,
  method: Method,
  params: Requests[Method]["params"],
): Promise<Requests[Method]["result"]> {
  return client.sendRequest(method, params);
}
