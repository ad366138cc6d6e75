import { dismissFinding, Review, type Asking, type ReviewOptions, type ReviewReport } from "@adl/workspace";
import { workspaceFor, type ProjectOptions } from "./service.ts";

export type { ReviewReport };

/** How the answers come: from a server or a function, as the reply to `reviewRequest`, or not at all. */
export type ReviewSource = Asking | { readonly answer: string; readonly model?: string } | { readonly check: true };

/** What `adl review --format json` prints. A request that fails is an error in the report. */
export async function review(
  paths: readonly string[],
  options: ProjectOptions & ReviewOptions & ReviewSource,
): Promise<ReviewReport> {
  const started = await Review.of(workspaceFor(options), paths, options);
  if ("answer" in options) started.takeAnswer(options.answer, options.model);
  else if (!("check" in options)) await started.ask(options);
  return started.report();
}

/** What `adl review --request` prints. Nothing once all is reviewed. */
export async function reviewRequest(
  paths: readonly string[] = ["."],
  options: ProjectOptions & ReviewOptions = {},
): Promise<string | undefined> {
  return (await Review.of(workspaceFor(options), paths, options)).nextRequest()?.text;
}

/** As `adl review --dismiss`. */
export function dismiss(id: string, reason: string, options: ProjectOptions = {}): void {
  dismissFinding(workspaceFor(options), [], id, reason);
}
