// The review of one project: what is left to ask, and what each answer does to its record.

import {
  citationKey,
  FindingPlacer,
  locationOfStatement,
  type Citation,
  type RecordedFinding,
  type ReviewRecord,
} from "@adl/checker";
import { countTokens } from "@adl/compiler";
import { joinPath, type ChatRequest, type Diagnostic } from "@adl/model";
import { UsageError } from "../../files/errors.ts";
import { SourceMap } from "../../files/source-map.ts";
import type { Workspace } from "../../projects/workspace.ts";
import type { Proposal } from "./answers.ts";
import { Citations } from "./citations.ts";
import { LineTooLong, Planner } from "./plan.ts";
import { RecordFile } from "./record-file.ts";
import { audienceOf, isSameFinding, Request, SHARE_OF_KNOWN, type Earlier } from "./request.ts";
import { digestOf, type Subject, type Subjects } from "./subjects.ts";
import { HEADINGS, INSTRUCTIONS } from "./wording.ts";

export interface PlanOptions {
  /** The model's context, in tokens. */
  readonly context: number;
  /** Ask again about what has not changed. */
  readonly all: boolean;
  readonly joinsUnrelated: boolean;
}

const MOST_ANSWER_TOKENS = 4000;
/** A model's own tokenizer may count this much more than ours. */
const TOKENIZER_MARGIN = 1.1;
const ID_LENGTH = 8;

const keysOf = (statements: readonly Citation[]): string[] =>
  statements.map((citation) => `${citation.file}\n${citation.repeat ?? 0}\n${citationKey(citation)}`);

export class ProjectReview {
  readonly file: RecordFile;
  private readonly record: ReviewRecord;
  private readonly citations: Citations;
  private readonly changes: ((record: ReviewRecord) => void)[] = [];
  /** The findings that an answer has given, and those that a request asked to be given again. */
  private readonly confirmed = new Set<string>();
  private readonly doubted = new Set<string>();
  private standingIds: Map<string, Citation[]> | undefined;

  constructor(
    private readonly workspace: Workspace,
    readonly subjects: Subjects,
  ) {
    this.file = new RecordFile(workspace, subjects.root);
    this.record = this.file.read();
    this.citations = new Citations(subjects);
  }

  /** Those that have changed since their review, or have had none. */
  get unreviewed(): Subject[] {
    return this.subjects.selected.filter((subject) => {
      const entry = this.record.reviewed.get(subject.key);
      return !entry || entry.answered !== undefined || entry.digest !== this.subjects.digestOf(subject);
    });
  }

  *requests({ context, all, joinsUnrelated }: PlanOptions): Generator<Request> {
    const pending = all ? this.subjects.selected : this.unreviewed;
    if (pending.length === 0) return;
    const fixed = countTokens([INSTRUCTIONS, ...Object.values(HEADINGS)].join("\n"));
    const room =
      (context * (1 - SHARE_OF_KNOWN) - Math.min(MOST_ANSWER_TOKENS, context / 5)) / TOKENIZER_MARGIN - fixed;
    const tokensFor = (subjects: readonly Subject[]): number =>
      room - countTokens(audienceOf(this.subjects, subjects).join("\n"));
    try {
      for (const batch of new Planner(this.subjects, { tokensFor, joinsUnrelated }).batches(pending)) {
        const { subjects, part } = batch;
        const isAnswered =
          !all && part && subjects.some((subject) => this.answeredParts(this.record, subject).includes(part.name));
        if (!isAnswered) yield new Request(this.subjects, batch);
      }
    } catch (error) {
      if (!(error instanceof LineTooLong)) throw error;
      const at = locationOfStatement(error.line.statement);
      const file = new SourceMap(this.workspace.cwd).show(at.file);
      throw new UsageError(
        `${file.name}:${file.rangeOf(at).line}: this statement and the instructions do not fit in a context of ${context} tokens; give a larger --context`,
      );
    }
  }

  chatFor(request: Request, context: number): ChatRequest {
    const { project } = this.subjects.input;
    const paths = new Set(request.statements.map(({ source }) => source.file.path));
    const checked: Diagnostic[] = [...paths].flatMap((path) => project.diagnosticsOf(path, "warning"));
    const cited = this.standing.size > 0 ? request.statements : [];
    const statements = new Map(cited.map((statement) => [keysOf([this.citations.of(statement)]).join(), statement]));
    const files = new Set(cited.map((statement) => this.citations.of(statement).file));
    const earlier = [...this.standing].flatMap(([id, citations]): Earlier | [] => {
      if (!citations.every(({ file }) => files.has(file))) return [];
      const found = keysOf(citations).map((key) => statements.get(key));
      const { kind, dismissed } = this.record.findings.get(id) ?? {};
      if (kind === undefined || !found.every((statement) => statement !== undefined)) return [];
      return { id, kind: kind.replace(/[^\w-]/g, ""), statements: found, isDismissed: dismissed !== undefined };
    });
    return request.chat(checked, earlier, context);
  }

  /** The recorded findings that stand, each with the places that its statements have now. */
  private get standing(): Map<string, Citation[]> {
    if (this.standingIds) return this.standingIds;
    const { unrendered, project } = this.subjects.input;
    const { view, resources, environment } = unrendered ?? project;
    const findings = [...this.record.findings];
    const placer =
      findings.length > 0 ? new FindingPlacer(this.subjects.root, findings, this.subjects.statements) : undefined;
    const placed = placer?.place(view, resources, (path) => environment.files.read(path)) ?? [];
    return (this.standingIds = new Map(
      [...placed].map(([id, { statements }]) => [id, statements.map((each) => this.citations.of(each))]),
    ));
  }

  /**
   * Gives how many of the findings are new. Nothing is written before `save`. Unless the answer `isSound`, a finding that
   * it seems to leave out may be one that was dropped.
   */
  accept(request: Request, proposals: readonly Proposal[], model: string, isSound: boolean): number {
    let fresh = 0;
    for (const { statements: cited, ...proposal } of proposals) {
      const statements = cited.map((statement) => this.citations.of(statement));
      const [known] = [...this.standing].find(([, other]) => isSameFinding(keysOf(other), keysOf(statements))) ?? [];
      const id = known ?? digestOf(...keysOf(statements).sort()).slice(0, ID_LENGTH);
      this.confirmed.add(id);
      // A finding keeps its first words, so that the record and a baseline stay as they are.
      if (this.record.findings.has(id)) continue;
      const { kind, situation, why } = proposal;
      const finding: RecordedFinding = { kind, statements, situation, why, model };
      this.standing.set(id, statements);
      this.change(({ findings }) => findings.set(id, findings.get(id) ?? finding));
      fresh++;
    }
    if (request.isOutdated) return fresh;
    for (const { id } of isSound ? request.reopened : []) this.doubted.add(id);
    for (const subject of request.batch.subjects) this.markAnswered(subject, request, model);
    return fresh;
  }

  private answeredParts({ reviewed }: ReviewRecord, subject: Subject): readonly string[] {
    const { digest, answered = [] } = reviewed.get(subject.key) ?? {};
    return digest === this.subjects.digestOf(subject) ? answered : [];
  }

  private markAnswered(subject: Subject, { batch: { part } }: Request, model: string): void {
    const entry = { file: this.subjects.pathOf(subject.holder), digest: this.subjects.digestOf(subject), model };
    this.change((record) => {
      const done = new Set([...this.answeredParts(record, subject), part?.name]);
      const answered = part?.names.filter((name) => done.has(name));
      record.reviewed.set(subject.key, answered?.length === part?.names.length ? entry : { ...entry, answered });
    });
  }

  /** So that later commands, which do not say `--all`, go on with them. */
  forgetReviews(): void {
    this.change(({ reviewed }) => this.subjects.selected.forEach(({ key }) => reviewed.delete(key)));
  }

  private change(change: (record: ReviewRecord) => unknown): void {
    change(this.record);
    this.changes.push(change);
  }

  /** Ends the findings that no answer has confirmed. With `isWhole`, also drops what the project no longer has. */
  close(isWhole: boolean): void {
    const { fileSystem, repositories } = this.workspace;
    const isEnded = (id: string, { statements, dismissed }: RecordedFinding): boolean => {
      if (this.standing.has(id)) return dismissed === undefined && this.doubted.has(id) && !this.confirmed.has(id);
      const paths = statements.map(({ file }) => joinPath(this.subjects.root, file));
      if (!isWhole || paths.some((path) => repositories.isNotCheckedOut(path))) return false;
      // A statement may be changed back, and a person's verdict should then still hold.
      return dismissed === undefined || paths.some((path) => !fileSystem.stat(path));
    };
    const ended = [...this.record.findings].flatMap(([id, finding]) => (isEnded(id, finding) ? id : []));
    const keys = new Set(this.subjects.all.map(({ key }) => key));
    // With other values, a chart may render what it now leaves out.
    const isGone = (file: string): boolean => {
      const path = joinPath(this.subjects.root, file);
      return fileSystem.stat(path) ? !this.subjects.input.unrendered : !repositories.isNotCheckedOut(path);
    };
    this.change(({ findings, reviewed }) => {
      for (const [id, statements] of this.standing) {
        const finding = findings.get(id);
        if (finding?.statements.some(({ file }, at) => file !== statements[at]?.file))
          findings.set(id, { ...finding, statements });
      }
      for (const id of ended)
        if (findings.get(id)?.dismissed === this.record.findings.get(id)?.dismissed) findings.delete(id);
      for (const [key, { file }] of isWhole ? reviewed : []) if (!keys.has(key) && isGone(file)) reviewed.delete(key);
    });
  }

  save(): void {
    const changes = this.changes.splice(0);
    if (changes.length > 0) this.file.update((record) => changes.forEach((change) => change(record)));
  }
}
