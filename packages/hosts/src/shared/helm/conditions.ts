// Says in words which values turn a place in a template on.

import { listOf, quote, type SourceFile } from "@adl/model";
import { countLeading, scanTemplate, type Action } from "@adl/parser";
import { getOrCompute } from "@adl/util";
import { isChain, sourcesOfActions, type Sourced, type TextSource } from "./sources.ts";

const COMPARISONS: Readonly<Record<string, readonly [holds: string, fails: string]>> = {
  eq: ["is", "is not"],
  ne: ["is not", "is"],
  gt: ["is above", "is at most"],
  le: ["is at most", "is above"],
  lt: ["is below", "is at least"],
  ge: ["is at least", "is below"],
};

const CONVERSION = /^(?:int|int64|float64|toString)$/;

/** The `if`, `else` or the like that a place stands under. */
interface Arm {
  readonly action: Action;
  /** The arm before it in its block. */
  readonly earlier: Arm | undefined;
  readonly outer: Arm | undefined;
}

function armsAfterEach(actions: readonly Action[]): (Arm | undefined)[] {
  let arm: Arm | undefined;
  return actions.map((action) => {
    if (action.kind === "open") arm = { action, earlier: undefined, outer: arm };
    else if (action.kind === "else" && arm) arm = { action, earlier: arm, outer: arm.outer };
    else if (action.kind === "end") arm = arm?.outer;
    return arm;
  });
}

export class Conditions {
  private readonly arms = new Map<SourceFile, readonly (Arm | undefined)[]>();
  private readonly scanned = new Map<SourceFile, readonly Action[]>();
  private readonly sourced = new Map<SourceFile, Map<Action, Sourced>>();

  /** `helpers` gives the files in which the chart may define a named template. */
  constructor(private readonly helpers: () => readonly SourceFile[]) {}

  /** All that must hold for the text at an offset to be printed, from the outside in. */
  at(file: SourceFile, offset: number): string[] {
    const actions = this.actionsOf(file);
    const passed = countLeading(actions, ({ end }) => end <= offset);
    const innermost = getOrCompute(this.arms, file, () => armsAfterEach(actions))[passed - 1];
    const conditions: string[][] = [];
    for (let own = innermost; own; own = own.outer)
      for (let arm: Arm | undefined = own; arm; arm = arm.earlier) {
        const [test, holds] = [this.sourcedIn(file).get(arm.action), arm === own];
        const counts = test?.keyword === "if" || test?.keyword === "with" || (test?.keyword === "range" && !holds);
        // One that reads no value, such as a test of a file's name, is nothing that a user can turn on.
        if (counts && test.sources.some(({ kind }) => kind !== "unknown"))
          conditions.push(this.wordsFor(test.tokens, holds, test));
      }
    return conditions.reverse().flat();
  }

  private actionsOf(file: SourceFile): readonly Action[] {
    return getOrCompute(this.scanned, file, () => scanTemplate(file.text).actions);
  }

  private sourcedIn(file: SourceFile): Map<Action, Sourced> {
    return getOrCompute(this.sourced, file, () => sourcesOfActions(this.actionsOf(file), []));
  }

  private wordsFor(tokens: readonly string[], holds: boolean, test: Sourced): string[] {
    const [[head = ""] = [], ...operands] = operandsOf(tokens);
    const nameOf = (words: readonly string[]): string =>
      (words.length === 4 && CONVERSION.test(words[1] ?? "") ? words.slice(2, 3) : words)
        .map((word) => (isChain(word) ? (this.nameOf(test.resolve(word)) ?? word) : word))
        .join(" ")
        .replace(/(?<=\() | (?=\))/g, "");
    const [left, right, third] = operands;
    if (tokens[0] === "(" && !left) return this.wordsFor(tokens.slice(1, -1), holds, test);
    if ((head === "not" || head === "empty") && left && !right) return this.wordsFor(left, !holds, test);
    if (head === "and" || head === "or") {
      const parts = operands.map((operand) => this.wordsFor(operand, holds, test));
      return (head === "and") === holds ? parts.flat() : [`(${parts.map((part) => part.join(" and ")).join(" or ")})`];
    }
    if (Object.hasOwn(COMPARISONS, head) && left && right && !third)
      return [`${nameOf(left)} ${COMPARISONS[head]?.[holds ? 0 : 1]} ${nameOf(right)}`];
    const template =
      head === "include" && this.nameOf([{ kind: "template", name: left?.[0]?.slice(1, -1) ?? "", dot: [] }]);
    return [
      `${template || nameOf(tokens)} is ${tokens.length === 1 || template ? (holds ? "set" : "not set") : holds}`,
    ];
  }

  /** As `--set` names it. A named template stands for the values that it reads. */
  private nameOf([source, other]: readonly TextSource[]): string | undefined {
    if (source?.kind === "field" && !other)
      return source.path.slice(source.path[0] === "Values" ? 1 : 0).join(".") || undefined;
    if (source?.kind !== "template") return undefined;
    const read = this.helpers().flatMap((file) => {
      if (!file.text.includes(`define "${source.name}"`)) return [];
      const [actions, sourced] = [this.actionsOf(file), this.sourcedIn(file)];
      const isDefine = (action: Action): boolean => sourced.get(action)?.keyword === "define";
      const first = actions.findIndex((action) => isDefine(action) && action.code.includes(`"${source.name}"`));
      const last = actions.findIndex((action, at) => at > first && isDefine(action));
      return actions
        .slice(first < 0 ? actions.length : first, last < 0 ? undefined : last)
        .flatMap((action) => sourced.get(action)?.sources ?? []);
    });
    const values = new Set(
      read.flatMap((each) => (each.kind === "field" && each.path[0] === "Values" ? each.path.slice(1).join(".") : [])),
    );
    return `the template ${quote(source.name)}${values.size > 0 ? `, which reads ${listOf([...values], "and", 4)},` : ""}`;
  }
}

/** Splits a pipeline at the blanks outside parentheses. */
function operandsOf(tokens: readonly string[]): string[][] {
  const operands: string[][] = [];
  let depth = 0;
  for (const token of tokens) {
    if (depth === 0) operands.push([]);
    operands.at(-1)?.push(token);
    depth += token === "(" ? 1 : token === ")" ? -1 : 0;
  }
  return operands;
}
