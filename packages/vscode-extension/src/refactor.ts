// Asks a refactoring's questions, and applies its edit.

import type { RefactorParams, RefactorStep } from "@adl/lsp";
import { Uri, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { ask } from "./server.ts";

export async function refactor(client: LanguageClient, params: RefactorParams): Promise<void> {
  const document = await workspace.openTextDocument(Uri.parse(params.textDocument.uri));
  const { version } = document;
  const stepAfter = (answers: string[]): Promise<RefactorStep | null> =>
    ask(client, "adl/refactor", { ...params, answers });
  const answers: string[] = [];
  let step = await stepAfter(answers);
  while (step && "question" in step) {
    const { title, prompt, value } = step.question;
    const answer = await window.showInputBox({
      title,
      prompt,
      value,
      ignoreFocusOut: true,
      async validateInput(typed) {
        const next = await stepAfter([...answers, typed]);
        return next && "problem" in next ? next.problem : undefined;
      },
    });
    if (answer === undefined) return;
    answers.push(answer);
    step = await stepAfter(answers);
  }
  if (!step || "problem" in step) return void window.showErrorMessage(step?.problem ?? CHANGED);
  const [warning, ...others] = step.warnings;
  const detail = others.join("\n\n");
  if (warning !== undefined && !(await window.showWarningMessage(warning, { modal: true, detail }, "Continue"))) return;
  const edit = await client.protocol2CodeConverter.asWorkspaceEdit(step.edit);
  const isApplied = document.version === version && (await workspace.applyEdit(edit, { isRefactoring: true }));
  if (!isApplied) void window.showErrorMessage(CHANGED);
}

const CHANGED = "The files have changed since the refactoring was chosen, so it was not applied.";
