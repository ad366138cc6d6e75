// Shows a project's recorded review as findings, and keeps them up to date as its files change.

import {
  findingOf,
  isMarkdownPath,
  isWithin,
  packageAround,
  quote,
  type Environment,
  type Finding,
  type SourceFile,
} from "@adl/model";
import { appendTo } from "@adl/util";
import { isBody } from "./prompts.ts";
import { BrokenRecord, parseRecord, REVIEW_FILE, type RecordedFinding } from "./record.ts";
import { FindingPlacer, type PlacedFinding } from "./standing.ts";
import { locationOfStatement, type ReviewStatement } from "./statements.ts";

export const MODEL_FINDING = "model-finding";

/** What a model is asked to find, and what a message calls each. */
export const FINDING_KINDS = {
  conflict: "a conflict",
  "two-values": "two values for one limit",
  gap: "a case that no rule covers",
  overlap: "a case that two rules cover",
  hidden: "a rule that another hides",
  missing: "a use of something that is not there",
  repeat: "a repeat",
} as const;

export class ReviewFindings {
  /** The files that findings may be in and that no host reads: the pages of skills, or the record if it is broken. */
  readonly otherPaths: ReadonlySet<string>;
  private readonly open = new Map<string, RecordedFinding>();
  private readonly placer: FindingPlacer;
  private readonly problem: Finding | undefined;

  private constructor(
    private readonly root: string,
    file: SourceFile,
  ) {
    try {
      for (const [id, finding] of parseRecord(file).findings)
        if (finding.dismissed === undefined) this.open.set(id, finding);
    } catch (error) {
      if (!(error instanceof BrokenRecord)) throw error;
      const message = `${REVIEW_FILE} ${error.message}, so the findings of its review are not shown`;
      const help = "repair it, or take it from version control again";
      this.problem = findingOf(MODEL_FINDING, { file, start: 0, end: 0 }, message, { help, severity: "error" });
    }
    this.placer = new FindingPlacer(root, [...this.open]);
    this.otherPaths = new Set(
      this.problem ? [file.path] : this.placer.pagePaths.filter((path) => isWithin(root, path)),
    );
  }

  /** Nothing for a project with no record, or one that is loaded to be built or formatted. */
  static of({ root, files, keepsDocuments }: Environment): ReviewFindings | undefined {
    const path = `${root}/${REVIEW_FILE}`;
    return !keepsDocuments && files.exists(path) ? new ReviewFindings(root, files.read(path)) : undefined;
  }

  byPath(...project: Parameters<FindingPlacer["place"]>): Map<string, Finding[]> {
    const byPath = new Map<string, Finding[]>();
    const placed = this.open.size > 0 ? [...this.placer.place(...project)] : [];
    for (const finding of this.problem ? [this.problem] : placed.map(([id, at]) => this.findingAt(id, at)))
      appendTo(byPath, finding.file.path, finding);
    return byPath;
  }

  /** Nothing is reported in a package, nor in a page that the record does not name yet. */
  private isShown({ source }: ReviewStatement): boolean {
    const { path } = source.file;
    const isPage = !isBody(source) && source.content.text === source.file.text && isMarkdownPath(path);
    return packageAround(this.root, path) === undefined && (!isPage || this.otherPaths.has(path));
  }

  private findingAt(id: string, { statements, holder }: PlacedFinding): Finding {
    const { kind, situation, why, model } = this.open.get(id) as RecordedFinding;
    const first = statements.find((statement) => this.isShown(statement));
    const others = statements.filter((statement) => statement !== first).map(locationOfStatement);
    const what = Object.entries(FINDING_KINDS).find(([name]) => name === kind)?.[1] ?? "a defect";
    const message = `a model (${quote(model).slice(1, -1)}) finds ${what}. Situation: ${situation}${why && ` Why: ${why}`}`;
    const help = `if it is wrong: adl review --dismiss ${id} --reason "…"`;
    const related = others.map((other) => ({ ...other, message: first ? "the other side" : "the statement" }));
    const at = first ? locationOfStatement(first) : { file: holder.file, start: holder.start, end: holder.end };
    return { ...findingOf(MODEL_FINDING, at, message, { help, related: related[0] && related }), reviewId: id };
  }
}
