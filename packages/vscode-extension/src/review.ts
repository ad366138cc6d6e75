// Reviews a project with one of the editor's own language models. The server words the requests and verifies the answers.

import type { ModelQuestion } from "@adl/lsp";
import {
  commands,
  LanguageModelChatMessage,
  lm,
  ProgressLocation,
  window,
  workspace,
  type LanguageModelChat,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { chooseProject } from "./projects.ts";
import { ask } from "./server.ts";

const NO_MODEL =
  "This editor has no language model. Install an extension that provides one, such as GitHub Copilot, and sign in. " +
  "Or run adl review in a terminal, with --url and --model for your own server, or with --request for any other model.";
const JUSTIFICATION = "ADL sends this project's prompts and skills to the model, which looks for defects in them.";

async function chooseModel(): Promise<LanguageModelChat | undefined> {
  const models = await lm.selectChatModels();
  if (models.length === 0) void window.showWarningMessage(NO_MODEL);
  const choices = models.map((model) => ({ model, label: model.name, description: model.vendor }));
  const title = "Which model should read this project's prompts?";
  return choices.length === 0 ? undefined : (await window.showQuickPick(choices, { title }))?.model;
}

let isRunning = false;

export async function review(client: LanguageClient): Promise<void> {
  const root = isRunning ? undefined : await chooseProject(client);
  const model = root && (await chooseModel());
  if (!root || !model || !(await workspace.saveAll())) return;
  const options = { location: ProgressLocation.Notification, title: `Reviewing with ${model.name}`, cancellable: true };
  const report = await window.withProgress(options, async (progress, token) => {
    isRunning = true;
    const answering = client.onRequest("adl/askModel", async ({ text, done, total }: ModelQuestion) => {
      progress.report({ message: `request ${done + 1} of ${total}` });
      const messages = [LanguageModelChatMessage.User(text)];
      const response = await model.sendRequest(messages, { justification: JUSTIFICATION }, token);
      let answer = "";
      for await (const piece of response.text) answer += piece;
      return answer;
    });
    try {
      const params = { root: root.toString(), model: model.name, context: model.maxInputTokens };
      return await ask(client, "adl/review", params, token);
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    } finally {
      isRunning = false;
      answering.dispose();
    }
  });
  if (!report) return;
  const { prompts, unreviewed, findings, newFindings, errors } = report;
  const counts = `Prompts reviewed: ${prompts - unreviewed.length} of ${prompts}. Open findings: ${findings.length} (${newFindings} new).`;
  if (unreviewed.length > 0)
    void window.showWarningMessage([counts, ...errors.map((error) => `Not all could be: ${error}.`)].join(" "));
  else void window.showInformationMessage(counts);
  if (findings.length > 0) await commands.executeCommand("workbench.actions.view.problems");
}
