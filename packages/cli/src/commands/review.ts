import { readFileSync } from "node:fs";
import { listOf } from "@adl/model";
import {
  decodeSource,
  dismissFinding,
  Review,
  UsageError,
  type Asking,
  type ReviewOptions,
  type ReviewReport,
} from "@adl/workspace";
import { Command, Option } from "commander";
import { printNotes } from "../build/stops.ts";
import { withCompileOptions, withModelOptions, type CompileOptions } from "../compile-options.ts";
import { openWorkspace } from "../inputs.ts";
import { EXIT, print, printAside, printError, progressMeter, shownText, toJson, usesColour } from "../output.ts";
import { lastRequest, rememberRequest } from "../last-request.ts";
import { counted } from "../reports/paint.ts";
import { prettyDiagnostics } from "../reports/pretty.ts";

interface Options extends CompileOptions, ReviewOptions, Pick<Asking, "concurrency"> {
  readonly url?: string;
  readonly model?: string;
  readonly request?: boolean;
  readonly answer?: string;
  readonly check?: boolean;
  readonly dismiss?: string;
  readonly reason?: string;
  readonly format: "pretty" | "json";
}

const MODES = ["request", "answer", "check", "dismiss"];

export function reviewCommand(): Command {
  const mode = (flags: string, description: string): Option =>
    new Option(flags, description).conflicts(MODES.filter((name) => !flags.startsWith(`--${name}`)));
  const command = withModelOptions(
    new Command("review").description("have a model read each prompt, and record what it finds"),
  )
    .addOption(mode("--request", "print the next request, for any model or agent to answer"))
    .addOption(mode("--answer <file>", "take the reply to that request, from a file or - for standard input"))
    .addOption(mode("--check", "ask nothing, and fail if a prompt has changed since its review"))
    .addOption(mode("--dismiss <id>", "end a finding for good"))
    .option("--reason <text>", "why it is dismissed")
    .addOption(new Option("--all", "ask about unchanged prompts too").conflicts(["check", "dismiss"]))
    .option("--context <tokens>", "the model's context; a longer prompt is split (default: 32768)", Number)
    .addOption(new Option("--format <name>", "how to print the result").choices(["pretty", "json"]).default("pretty"));
  return withCompileOptions(command, "files, folders or charts").action(runReview);
}

async function runReview(paths: readonly string[], options: Options, command: Command): Promise<void> {
  const { url, model, request, answer, check, dismiss, reason } = options;
  const workspace = openWorkspace(options);
  if ((dismiss === undefined) !== (reason === undefined)) throw new UsageError("--dismiss and --reason go together");
  if (dismiss !== undefined) {
    dismissFinding(workspace, paths, dismiss, reason ?? "");
    print(`Dismissed ${shownText(dismiss)}.\n`);
    return;
  }
  const asks = !request && !check && answer === undefined;
  if (asks && (!url || !model))
    throw new UsageError("give --url and --model, or print a request for any model with --request");
  // In a pipe, the request is printed before its answer arrives.
  const reply = answer === undefined ? undefined : decodeSource(answer, readFileSync(answer === "-" ? 0 : answer));
  const review = await Review.of(workspace, paths, options);
  if (request) {
    const next = review.nextRequest();
    if (next) rememberRequest(workspace.cwd, next.id);
    else printAside("Nothing is left to ask.\n");
    print(next?.text ?? "");
    return;
  }
  // ADL_MODEL names the server's model, which is not the one that wrote this answer.
  const author = command.getOptionValueSource("model") === "cli" ? model : undefined;
  if (reply) review.takeAnswer(reply.text, author, lastRequest(workspace.cwd));
  if (asks && url && model)
    await review.ask({ ...options, url, model, onProgress: progressMeter("Asked", "requests") });

  const checked = review.checked();
  const report = review.report(checked);
  printNotes(report.notes);
  if (options.format === "json") print(`${toJson(report, 2)}\n`);
  else print(prettyDiagnostics(checked.diagnostics, workspace.cwd, usesColour()) + summaryOf(report, options));
  for (const error of report.errors) printError(error);
  // In a loop of requests and answers, prompts that are still to come are no failure.
  const isLeft = report.unreviewed.length > 0 && !(reply && report.answers > 0);
  process.exitCode = report.errors.length > 0 ? EXIT.cannotRun : isLeft ? EXIT.findings : EXIT.clean;
}

const DROPPED = {
  unknownId: "with an unknown id",
  noSituation: "with no situation",
  neverMeet: "about statements that no agent gets together",
  known: "that adl check reports",
} as const;

function summaryOf(
  { answers, prompts, unreviewed, newFindings, dropped, findings }: ReviewReport,
  options: Options,
): string {
  const reasons = Object.entries(dropped).filter(([, count]) => count > 0) as [keyof typeof DROPPED, number][];
  const total = reasons.reduce((sum, [, count]) => sum + count, 0);
  const next =
    options.answer === undefined
      ? ""
      : ` Run adl review --request${options.all ? ", without --all," : ""} for the next request.`;
  const lines = [
    answers > 0 && `Took ${counted(answers, "answer")}, with ${counted(newFindings, "new finding")}.`,
    total > 0 &&
      `Dropped ${counted(total, "finding")}: ${listOf(reasons.map(([why, count]) => `${count} ${DROPPED[why]}`))}.`,
    `Reviewed: ${prompts - unreviewed.length} of ${counted(prompts, "prompt")}, with ${counted(findings.length, "open finding")}.`,
    unreviewed.length > 0 && `Changed or never reviewed: ${shownText(listOf(unreviewed))}.${next}`,
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}
