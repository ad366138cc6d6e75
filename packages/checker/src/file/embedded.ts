import { lineEndAt, lineStartAt, toFileSpan, type Branch, type MappedText, type Span, type Tree } from "@adl/parser";
import type { Details } from "../model/findings.ts";
import type { Report, Rule } from "../rule.ts";
import type { FileContext } from "./context.ts";
import { findIgnoreComments, ignoreOf, lineFrom } from "./ignores.ts";

/** Text inside a file, and the way to report a place in it. */
export abstract class Embedded {
  /** The rule that `report` speaks for. */
  protected rule: Rule | undefined;

  readonly text: string;
  /** Most texts lie in one branch of a template, or in none, and then no offset needs mapping. */
  protected readonly spansBranches: boolean;
  private readonly onlyBranch: Branch | undefined;

  constructor(
    readonly context: FileContext,
    readonly content: MappedText,
  ) {
    const branches = context.helm?.branches;
    const { start = 0, end = Infinity } = content as Partial<Span>;
    this.text = content.text;
    this.spansBranches = branches?.changesWithin(start, end) === true;
    this.onlyBranch = branches?.at(start);
  }

  readonly report: Report = (span, message, details) => {
    if (this.rule) this.reportAs(this.rule, span, message, details);
  };

  reportAs(rule: Rule, span: Span, message: string, details?: Details): void {
    const fix = this.context.fixIn(this.content, details?.fix);
    this.context.report(rule, toFileSpan(this.content, span), message, {
      help: details?.help,
      related: details?.related,
      fix,
    });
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
