// A review by the client's own model, and the dismissal of what a model has found.

import type { Diagnostic as Finding } from "@adl/model";
import { dismissFinding, Review, UsageError, Workspace, type ReviewReport } from "@adl/workspace";
import {
  CodeActionKind,
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type CodeAction,
  type Connection,
} from "vscode-languageserver/node";
import { explainInEditor, savedWorkspace } from "../helm.ts";
import { pathOf, uriOf } from "../positions.ts";
import type { ModelQuestion, Requests } from "../protocol.ts";
import type { Session } from "../session.ts";

/** The server's command. It takes the URI of a project, the id of a finding and a reason. */
export const DISMISS = "adl.dismissFinding";

export function dismissals(root: string, { reviewId }: Finding): CodeAction[] {
  return (reviewId === undefined ? [] : ["the model is wrong", "this is intended"]).map((reason) => {
    const title = `Dismiss: ${reason}`;
    const command = { title, command: DISMISS, arguments: [uriOf(root), reviewId, reason] };
    return { title, kind: CodeActionKind.QuickFix, command };
  });
}

function asResponse(error: unknown): unknown {
  return error instanceof UsageError ? new ResponseError(LSPErrorCodes.RequestFailed, explainInEditor(error)) : error;
}

export function dismiss(session: Session, [root, id, reason]: readonly unknown[]): void {
  try {
    const workspace = new Workspace({ cwd: pathOf(String(root)) ?? "" });
    session.diskChanged(dismissFinding(workspace, [], String(id), String(reason)));
  } catch (error) {
    throw asResponse(error);
  }
}

/** Reviews the saved files. Each request goes to the client as `adl/askModel`. */
export async function reviewWithClient(
  connection: Connection,
  session: Session,
  { root, model, context }: Requests["adl/review"]["params"],
  token: CancellationToken,
): Promise<ReviewReport> {
  const running = new AbortController();
  token.onCancellationRequested(() => running.abort());
  let progress = { done: 0, total: 0 };
  let review: Review | undefined;
  try {
    review = await Review.of(savedWorkspace(pathOf(root) ?? "", running.signal), [], { context });
    await review.ask({
      model,
      concurrency: 1,
      onProgress: (done, total) => (progress = { done, total }),
      ask({ system, user }) {
        running.signal.throwIfAborted();
        const question: ModelQuestion = { text: `${system}\n\n${user}`, ...progress };
        return connection.sendRequest<string>("adl/askModel", question, token);
      },
    });
    return review.report();
  } catch (error) {
    throw asResponse(error);
  } finally {
    session.diskChanged(review?.recordPaths ?? []);
  }
}
