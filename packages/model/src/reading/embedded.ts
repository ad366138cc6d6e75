import {
  lineEndAt,
  lineStartAt,
  toFileSpan,
  type Branch,
  type FormatOptions,
  type MappedText,
  type Span,
  type TextEdit,
  type Tree,
} from "@adl/parser";
import { SharedResults } from "@adl/util";
import type { Details, Report } from "../findings/findings.ts";
import type { FileContext } from "./file-context.ts";
import { findIgnoreComments, ignoreOf, lineFrom } from "./ignores.ts";

/** Text inside a file, and the way to report a place in it. */
export abstract class EmbeddedText extends SharedResults {
  readonly text: string;
  /** Most texts lie in one branch of a template, or in none, and then no offset needs mapping. */
  readonly spansBranches: boolean;
  private readonly onlyBranch: Branch | undefined;

  constructor(
    readonly context: FileContext,
    readonly content: MappedText,
  ) {
    super();
    const branches = context.helm?.branches;
    const { start = 0, end = Infinity } = content as Partial<Span>;
    this.text = content.text;
    this.spansBranches = branches?.changesWithin(start, end) === true;
    this.onlyBranch = branches?.at(start);
  }

  report(ruleId: string, span: Span, message: string, details?: Details): void {
    const fix = this.context.fixIn(this.content, details?.fix);
    const otherFixes = details?.otherFixes?.flatMap((other) => this.context.fixIn(this.content, other) ?? []);
    this.context.report(ruleId, toFileSpan(this.content, span), message, { ...details, fix, otherFixes });
  }

  reporter(ruleId: string): Report {
    return (span, message, details) => this.report(ruleId, span, message, details);
  }

  /** A place in this text as the `related` of a finding. */
  related(span: Span, message: string): Details["related"] {
    return [{ file: this.context.file, ...toFileSpan(this.content, span), message }];
  }

  branchAt(offset: number): Branch | undefined {
    return this.spansBranches ? this.context.branchAt(this.content.fileStart(offset)) : this.onlyBranch;
  }

  /** Makes the ignore comments in the text count, and gives their lines. */
  protected honourIgnores(tree: Tree): Span[] {
    const { text, content } = this;
    const found = findIgnoreComments(text);
    const starts = found.length > 0 ? new Set(tree.comments.map(({ start }) => start)) : undefined;
    return found
      .filter(({ start }) => starts?.has(start))
      .map((comment) => {
        const ignore = ignoreOf(comment, text, (first) => lineFrom(text, first));
        const covered = comment.wholeFile
          ? { start: 0, end: this.context.file.text.length }
          : toFileSpan(content, ignore);
        this.context.ignores.push({ ...covered, comment: toFileSpan(content, comment), ruleIds: comment.ruleIds });
        return {
          start: lineStartAt(text, comment.start),
          end: Math.min(text.length, lineEndAt(text, comment.start) + 1),
        };
      });
  }
}

/** What a host's runner understands. Statements and gates are in the syntax of an editor's snippets. */
export interface ScenarioVocabulary {
  /** The constants that it reads by their names, and what it does with each. */
  readonly constants: ReadonlyMap<string, string>;
  /** By label. */
  readonly statements: Readonly<Record<string, string>>;
  readonly gates: readonly string[];
  readonly events: readonly string[];
  explainGate(gate: string): string;
}

/** A test of a crew, as its author wrote it. How a runner reads it is its host's concern. */
export interface ScenarioText extends EmbeddedText {
  readonly tree: Tree;
  /** Its author wrote it as Markdown, with its gates as bullets. */
  readonly isMarkdown: boolean;
  readonly vocabulary: ScenarioVocabulary;
  /** The assertion at an offset, with the words that its runner reads. */
  gateAt(offset: number): (Span & { readonly value: string }) | undefined;
  /** Whether a comment can stand above the line that starts here. */
  takesCommentAt(lineStart: number): boolean;
  /** The edits that format it without changing what its runner reads. */
  format(options: FormatOptions): TextEdit[];
}
