import type { Body, Directive, SourceFile } from "@adl/model";
import { parseAdl, type Branch, type MappedText } from "@adl/parser";
import { Binder } from "./binder.ts";

const NONE: readonly never[] = [];

/** A `Body`, filled in by the `ParsedBody` that it outlives. */
export class BodySummary implements Body {
  definitions: Body["definitions"] = NONE;
  actionKeys: Body["actionKeys"] = NONE;
  toolUses: Body["toolUses"] = NONE;
  mentions: Body["mentions"] = NONE;
  ordersWithCode: Body["ordersWithCode"] = NONE;
  includes: Body["includes"] = NONE;
  ignoreComments: Body["ignoreComments"] = NONE;
  private kept: readonly Directive[] | undefined = NONE;
  private branch: Branch | undefined = undefined;

  constructor(
    readonly file: SourceFile,
    readonly content: MappedText,
  ) {}

  get directives(): readonly Directive[] {
    return (this.kept ??= new Binder(parseAdl(this.content.text), this, () => this.branch).directives);
  }

  /**
   * Directives take more memory than their text, and those of a skill are seldom asked for. With `findsAgain`, which
   * needs them all in one branch, only their keys are kept.
   */
  setDirectives(directives: readonly Directive[], findsAgain: boolean): void {
    const keys: number[] = [];
    for (const { actionKey, leadKey } of directives) {
      if (actionKey !== 0) keys.push(actionKey);
      if (leadKey !== 0) keys.push(leadKey);
    }
    this.actionKeys = keys;
    this.branch = directives[0]?.branch;
    this.kept = findsAgain ? undefined : directives;
  }
}
