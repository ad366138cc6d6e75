import { EmbeddedText, type FileContext, type ScenarioText } from "@adl/model";
import {
  hasHole,
  parseAdl,
  touches,
  type FormatOptions,
  type MappedText,
  type Span,
  type TextEdit,
  type Tree,
} from "@adl/parser";
import { runnerCheck, type RunnerCheck } from "../fitness-runner/checks.ts";
import { parseGate, type Gate } from "../fitness-runner/gate.ts";
import { readAsRunner, type RunnerReading } from "../fitness-runner/runner.ts";
import type { RunnerStatement } from "../fitness-runner/statements.ts";
import { formatScenario } from "./format.ts";
import { SCENARIO_VOCABULARY } from "./vocabulary.ts";

/** An assertion in both readings: the gate that was written, and the check that the runner makes of it. */
export interface Assertion {
  readonly statement: RunnerStatement;
  readonly gate: Gate;
  readonly check: RunnerCheck;
}

export interface ScenarioUse {
  /** What the author takes it for, where a file name shows that. */
  readonly writtenAs: "adl" | "markdown" | undefined;
  /** A CrewFitness runs on its own, and only suites judge a DEFER. */
  readonly isJudged: boolean;
  /** The text starts with its file's byte order mark when the runner gets it. */
  readonly bom: boolean;
}

export class ParsedScenario extends EmbeddedText implements ScenarioText {
  /** What the author wrote. Empty for the Markdown form, which has no statements of ADL. */
  readonly tree: Tree;
  readonly reading: RunnerReading;
  readonly assertions: readonly Assertion[];
  readonly isMarkdown: boolean;
  readonly vocabulary = SCENARIO_VOCABULARY;
  /** Helm decides some of the text, so nothing can be said about what is missing. */
  readonly isTemplated: boolean;

  constructor(
    context: FileContext,
    content: MappedText,
    readonly use: ScenarioUse,
  ) {
    super(context, content);
    this.reading = readAsRunner(content.text, use.bom);
    const isAdl = this.reading.form === "adl";
    this.tree = parseAdl(isAdl ? content.text : "", "scenario");
    this.isMarkdown = use.writtenAs === "markdown";
    this.isTemplated = hasHole(content.text);
    this.assertions = this.reading.statements
      .filter(({ kind }) => kind === "assertion")
      .map((statement) => ({ statement, gate: parseGate(statement.value), check: runnerCheck(statement.value) }));
    this.honourIgnores(isAdl ? this.tree : parseAdl(content.text, "scenario"));
  }

  gateAt(offset: number): (Span & { readonly value: string }) | undefined {
    return this.assertions.find(({ statement }) => touches(statement, offset))?.statement;
  }

  /** The runner would take a comment inside a statement as a part of it. */
  takesCommentAt(lineStart: number): boolean {
    return this.reading.form === "adl" && this.reading.statements.some(({ start }) => start === lineStart);
  }

  format(options: FormatOptions): TextEdit[] {
    const isAdl = this.reading.form === "adl" && !this.isMarkdown;
    return isAdl ? formatScenario(this.tree, this.use.bom, options) : [];
  }
}
