// `adl review`: a model reads each prompt and proposes findings, which are verified and recorded. See subjects.ts.

import { MODEL_FINDING, REVIEW_FILE } from "@adl/checker";
import { listOf, quote, type ChatRequest } from "@adl/model";
import { redactSecrets } from "@adl/secrets";
import { UsageError } from "../../files/errors.ts";
import { SourceMap, type LocatedDiagnostic } from "../../files/source-map.ts";
import { ChatClient, requireRanges, type ModelOptions, type Reply } from "../../model-server/chat-client.ts";
import type { Workspace } from "../../projects/workspace.ts";
import { parseAnswer, verify, type Dropped } from "./answers.ts";
import { ProjectReview, type PlanOptions } from "./project-review.ts";
import { RecordFile } from "./record-file.ts";
import type { Request } from "./request.ts";
import { refuseSecrets } from "./secret-gate.ts";
import { Subjects } from "./subjects.ts";
import { checkPaths, type CheckOutcome } from "../check.ts";
import { loadCrews, requireCrew, type InputOptions, type Loaded } from "../inputs.ts";

export interface ReviewOptions extends InputOptions {
  /** The model's context, in tokens. */
  readonly context?: number | undefined;
  /** Ask again about the prompts that have not changed. */
  readonly all?: boolean | undefined;
}

/** A model that the caller reaches by its own means. */
export interface OwnModel {
  readonly model: string;
  readonly ask: (request: ChatRequest) => Promise<string>;
}

export type Asking = (ModelOptions | OwnModel) & {
  /** How many requests may wait for an answer at once. */
  readonly concurrency?: number | undefined;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
};

export interface ReviewReport {
  /** The answers that were taken. */
  readonly answers: number;
  /** How many prompts the paths have. */
  readonly prompts: number;
  /** Those that have changed since their review, or have had none. */
  readonly unreviewed: readonly string[];
  readonly newFindings: number;
  /** The model's findings that were not taken, by the reason. */
  readonly dropped: Readonly<Record<Dropped, number>>;
  /** The recorded findings that stand, as `adl check` gives them. */
  readonly findings: readonly LocatedDiagnostic[];
  /** Why a request got no answer that could be taken. */
  readonly errors: readonly string[];
  readonly notes: readonly string[];
}

const DEFAULT_CONTEXT = 32_768;
const SAVE_INTERVAL_MS = 2000;
const SPLIT_NOTE =
  "a prompt was read in parts, so rules that share no rare word may not have met; give a larger --context if the model has one";

export class Review {
  private answers = 0;
  private newFindings = 0;
  private readonly dropped = { unknownId: 0, noSituation: 0, neverMeet: 0, known: 0 };
  private readonly errors = new Set<string>();
  private readonly notes: string[];
  private readonly unreadable: readonly string[];
  private readonly context: number;
  private readonly projects: readonly ProjectReview[];

  private constructor(
    private readonly workspace: Workspace,
    private readonly paths: readonly string[],
    private readonly options: ReviewOptions,
    { inputs, notes }: Loaded,
  ) {
    this.notes = [...notes];
    this.context = options.context ?? DEFAULT_CONTEXT;
    this.projects = inputs.map((input) => new ProjectReview(workspace, new Subjects(input, options.crew)));
    this.unreadable = this.projects.flatMap(({ subjects }) => subjects.unreadable);
    if (this.unreadable.length > 0)
      this.notes.push(`the exact text of these is not known, so they get no review: ${listOf(this.unreadable)}`);
  }

  /** Charts are rendered, since a model must read what the agents get. */
  static async of(workspace: Workspace, paths: readonly string[], options: ReviewOptions = {}): Promise<Review> {
    if (paths.includes("-"))
      throw new UsageError("a review is recorded in a project, so it cannot take standard input");
    requireRanges(options);
    const loaded = await loadCrews(workspace, paths, options);
    requireCrew(loaded, options);
    return new Review(workspace, paths, options, loaded);
  }

  private *requests(joinsUnrelated: boolean): Generator<readonly [ProjectReview, Request]> {
    const plan: PlanOptions = { context: this.context, all: this.options.all === true, joinsUnrelated };
    for (const project of this.projects)
      refuseSecrets(project.subjects, plan.all ? project.subjects.selected : project.unreviewed, this.workspace.cwd);
    for (const project of this.projects) for (const request of project.requests(plan)) yield [project, request];
  }

  /** The next request, for any model or agent to answer. Nothing once all is reviewed. */
  nextRequest(): { readonly id: string; readonly text: string } | undefined {
    for (const [project, request] of this.requests(true)) {
      const { system, user } = project.chatFor(request, this.context);
      const { id } = request;
      return {
        id,
        text: `${system}\n\n${user}\n\nName this request in your answer: {"request": "${id}", "findings": […]}\n`,
      };
    }
    return undefined;
  }

  /** Takes the reply to `nextRequest`. `printed` is the id of that request, for a reply that does not repeat it. */
  takeAnswer(reply: string, model = "unnamed", printed?: string): void {
    const answer = parseAnswer(reply);
    if ("error" in answer) throw new UsageError(answer.error);
    for (const [project, request] of this.requests(true)) {
      if ((answer.request ?? request.id) !== request.id) continue;
      project.chatFor(request, this.context);
      if (this.options.all) for (const each of this.projects) each.forgetReviews();
      request.isOutdated = (answer.request ?? printed ?? request.id) !== request.id;
      if (request.isOutdated)
        this.notes.push("this answers an earlier request, so its findings count, but no prompt is marked as reviewed");
      if (this.take(project, request, { answer: reply }, model, redactSecrets)) this.finish();
      return;
    }
    throw new UsageError(
      "no request is waiting for this answer: a prompt has changed, it is reviewed already, or --request had other paths or flags",
    );
  }

  /** Asks about all that is left. What is answered is recorded, even if other requests fail. */
  async ask(asking: Asking): Promise<void> {
    requireRanges(asking);
    const { model, concurrency = 4, onProgress } = asking;
    const client = "ask" in asking ? undefined : new ChatClient(asking);
    const send = async (chat: ChatRequest): Promise<Reply> =>
      "ask" in asking ? { answer: await asking.ask(chat) } : await (client as ChatClient).ask(chat);
    const queue = [...this.requests(false)];
    const total = queue.length;
    let done = 0;
    let saved = Date.now();
    const work = async (): Promise<void> => {
      for (let next; (next = queue.shift());) {
        const [project, request] = next;
        const reply = await send(project.chatFor(request, this.context));
        this.take(project, request, reply, model, (text) => client?.masked(text) ?? redactSecrets(text));
        onProgress?.(++done, total);
        if (Date.now() - saved < SAVE_INTERVAL_MS) continue;
        for (const each of this.projects) each.save();
        saved = Date.now();
      }
    };
    onProgress?.(0, total);
    try {
      await Promise.all(Array.from({ length: concurrency }, work));
    } finally {
      queue.length = 0;
      if (this.answers > 0 || total === 0) this.finish();
    }
    this.notes.push(...(client?.notes ?? []));
  }

  private take(
    project: ProjectReview,
    request: Request,
    reply: Reply,
    model: string,
    mask: (text: string) => string,
  ): boolean {
    const answer = "error" in reply ? reply : parseAnswer(reply.answer);
    if ("error" in answer) {
      this.errors.add(answer.error);
      return false;
    }
    const verdicts = answer.findings.map((finding) => verify(finding, request, mask));
    for (const verdict of verdicts) if (typeof verdict === "string") this.dropped[verdict]++;
    const malformed = verdicts.filter((verdict) => verdict === "unknownId" || verdict === "noSituation").length;
    // Such an answer is about some other text, or in some other form, and does not say that this one is clean.
    if (malformed > 0 && malformed === verdicts.length) return false;
    if (request.batch.part && !this.notes.includes(SPLIT_NOTE)) this.notes.push(SPLIT_NOTE);
    const proposals = verdicts.filter((verdict) => typeof verdict !== "string");
    this.newFindings += project.accept(request, proposals, mask(model), malformed === 0);
    this.answers++;
    return true;
  }

  private finish(): void {
    for (const project of this.projects) {
      const { selected, all, unreadable } = project.subjects;
      project.close(selected.length === all.length && unreadable.length === 0);
      project.save();
    }
  }

  get recordPaths(): string[] {
    return this.projects.map(({ file }) => file.path);
  }

  get unreviewed(): string[] {
    const names = this.projects.flatMap(({ unreviewed, file }) =>
      unreviewed.map(({ key }) => (this.projects.length > 1 ? `${key} (${file.name})` : key)),
    );
    return [...names, ...this.unreadable];
  }

  /** The recorded findings, as a check of the same paths now shows them. */
  checked(): CheckOutcome {
    const hasRecord = this.projects.some(({ file }) => file.exists);
    const outcome = hasRecord ? checkPaths(this.workspace, this.paths) : undefined;
    const diagnostics = outcome?.diagnostics.filter(({ ruleId }) => ruleId === MODEL_FINDING) ?? [];
    return { paths: new Set(), resourcesIn: () => [], ...outcome, diagnostics };
  }

  report({ diagnostics } = this.checked()): ReviewReport {
    const { answers, newFindings, dropped, notes, unreviewed } = this;
    const sourceMap = new SourceMap(this.workspace.cwd);
    const prompts = this.projects.reduce((sum, { subjects }) => sum + subjects.selected.length, this.unreadable.length);
    const findings = diagnostics.map((found) => sourceMap.locate(found));
    return { answers, prompts, unreviewed, newFindings, dropped, findings, errors: [...this.errors], notes };
  }
}

/** Of loaded inputs, for those of their projects that have a record. */
export function unreviewedIn(workspace: Workspace, { inputs }: Loaded, { crew }: InputOptions): string[] {
  return inputs
    .filter(({ project }) => new RecordFile(workspace, project.environment.root).exists)
    .flatMap((input) => new ProjectReview(workspace, new Subjects(input, crew)).unreviewed.map(({ key }) => key));
}

/** The finding stays in the record, so that no later review brings it back. Gives the files that were changed. */
export function dismissFinding(workspace: Workspace, paths: readonly string[], id: string, reason: string): string[] {
  if (reason.trim() === "") throw new UsageError("a dismissal needs a reason, for those who read the record later");
  const roots = workspace.select(paths).map(({ project }) => project.environment.root);
  const files = roots.map((root) => new RecordFile(workspace, root)).filter((file) => file.read().findings.has(id));
  if (files.length === 0)
    throw new UsageError(`${REVIEW_FILE} has no finding ${quote(id)}; adl check shows the id of each`);
  for (const file of files)
    file.update(({ findings }) => {
      const finding = findings.get(id);
      if (finding) findings.set(id, { ...finding, dismissed: redactSecrets(reason.trim()) });
    });
  return files.map(({ path }) => path);
}
