// The request to render a chart.

import { UsageError } from "@adl/workspace";
import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type TextDocumentPositionParams,
} from "vscode-languageserver/node";
import { explainInEditor } from "../helm.ts";
import { positionOf, uriOf } from "../positions.ts";
import type { Session } from "../session.ts";
import { projectAround } from "./projects.ts";

/** `path` may be any file of a chart, such as its values. Gives a place in the chart that has a preview. */
export async function renderAround(
  session: Session,
  path: string,
  token: CancellationToken,
): Promise<TextDocumentPositionParams | null> {
  await session.settle(true);
  const loaded = projectAround(session.workspace, path);
  const running = new AbortController();
  token.onCancellationRequested(() => running.abort());
  try {
    if (!loaded) throw new UsageError("This file is not in a chart.");
    await session.renders.render(loaded, running.signal);
  } catch (error) {
    if (running.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, "Rendering was cancelled.");
    throw error instanceof UsageError ? new ResponseError(LSPErrorCodes.RequestFailed, explainInEditor(error)) : error;
  }
  const { resources } = loaded.project;
  const first = resources.find(({ kind }) => kind === "agent") ?? resources.find((each) => "body" in each);
  return first
    ? { textDocument: { uri: uriOf(first.file.path) }, position: positionOf(first.file, first.start) }
    : null;
}
