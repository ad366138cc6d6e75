import { matchesAt } from "../text/cursor.ts";
import { HOLE } from "../text/hole.ts";
import { lineEndAt } from "../text/lines.ts";
import { DerivedText, FileSlice, type MappedText } from "../text/mapped.ts";
import type { Span } from "../text/span.ts";
import { scanTemplate, stringLiteral, type Action, type TemplateProblem } from "./actions.ts";
import { BranchMap, type Branch } from "./branches.ts";
import { addsUnderKey, findLineEnders, mayAddAfterWord } from "./line-ends.ts";

/** An action that ends its line, and prints an unknown number of keys, items or documents. */
export interface Splice {
  /** An offset in the outline. */
  readonly offset: number;
  /** The column at which it prints, where the template shows that. */
  readonly indent: number | undefined;
}

/** A Helm template as YAML: control actions are gone, every branch is present, and what is printed is a hole. */
export interface HelmOutline {
  readonly file: MappedText;
  readonly yaml: MappedText;
  readonly actions: readonly Action[];
  readonly branches: BranchMap;
  readonly splices: readonly Splice[];
  /** The `define` blocks, which print nothing where they stand. */
  readonly definitions: readonly Span[];
  readonly problem: TemplateProblem | undefined;
}

export function outlineHelm(text: string): HelmOutline {
  const { actions, problem } = scanTemplate(text);
  const writer = new OutlineWriter(text, actions);
  writer.write();
  const { yaml, branches, splices, definitions } = writer;
  return { file: new FileSlice(text), yaml, actions, branches, splices, definitions, problem };
}

const BLOCK_HEADER = /^( *(?:- +)*)(?:\S.*:|-) +[|>][-+\d]{0,2}[ \t]*(?:#.*)?\r?$/;
const LONGEST_KEY_LINE = 1000;
const INDENT_FUNCTION = /\b(n?)indent +(\d+)/;
const REST_IS_BLANK = /[ \t]*(?:\r?\n|$)/y;

function isDefinition({ kind, code }: Action): boolean {
  return kind === "open" && code.startsWith("define");
}

class OutlineWriter {
  readonly yaml: DerivedText;
  readonly branches = new BranchMap();
  readonly splices: Splice[] = [];
  readonly definitions: Span[] = [];
  private branch: Branch | undefined;
  /** The source is handled up to here. */
  private done = 0;
  /** Blanks at the start of the current line, held back until something is printed on it. */
  private margin: Span | undefined;
  /** What has been printed on the current line. */
  private line = "";
  /** The indent of the key whose block scalar the current line is in, and of that scalar's text. */
  private blockParent = -1;
  private blockIndent = -1;
  private readonly lastPrint: number;
  private readonly endsLine: readonly boolean[];

  constructor(
    private readonly text: string,
    private readonly actions: readonly Action[],
  ) {
    this.yaml = new DerivedText(new FileSlice(text));
    this.lastPrint = actions.findLast(({ kind }) => kind === "print")?.start ?? -1;
    this.endsLine = findLineEnders(text, actions);
  }

  write(): void {
    for (let index = 0; index < this.actions.length; index++) {
      const action = this.actions[index] as Action;
      this.copyUpTo(action.start);
      const closer = action.kind === "open" ? this.swallowedBlockEnd(index) : index;
      const end = (this.actions[closer] as Action).end;
      if (isDefinition(action)) this.definitions.push({ start: action.start, end });
      else if (closer > index) this.printValue({ ...action, end }, this.endsLine[closer] === true);
      else if (action.kind === "print") this.printAction(action, this.endsLine[index] === true);
      else this.control(action);
      index = closer;
      this.done = end;
      this.dropEmptyLine();
    }
    this.copyUpTo(this.text.length);
  }

  /** The end of a `define`, or of an if-else within one line, whose arms would otherwise run together. */
  private swallowedBlockEnd(opener: number): number {
    const { actions, text } = this;
    const first = actions[opener] as Action;
    let hasElse = false;
    for (let index = opener + 1, depth = 1; index < actions.length; index++) {
      const { kind, start } = actions[index] as Action;
      if (!isDefinition(first) && text.slice((actions[index - 1] as Action).end, start).includes("\n")) break;
      if (kind === "open") depth++;
      else if (kind === "else" && depth === 1) hasElse = true;
      else if (kind === "end" && --depth === 0) return isDefinition(first) || hasElse ? index : opener;
    }
    return opener;
  }

  private control({ kind, code, start }: Action): void {
    const current = this.branch;
    if (kind === "silent") return;
    if (kind === "end") this.branch = current?.parent;
    else {
      const parent = kind === "open" ? current : current?.parent;
      this.branch = { parent, condition: `${current?.condition ?? ""}/${code}` };
    }
    this.branches.enter(start, this.branch);
  }

  private printAction(action: Action, endsLine: boolean): void {
    const literal = stringLiteral(action.code);
    if (literal !== undefined && !action.trimsBefore) {
      const start = this.text.indexOf(action.code, action.start) + 1;
      if (action.code.startsWith("`")) this.copy(start, start + action.code.length - 2);
      else this.print(literal, action.start, action.end);
      return;
    }
    const [, newline, width] = INDENT_FUNCTION.exec(action.code) ?? [];
    if (!endsLine || (this.line !== "" && !newline)) {
      this.printValue(action, endsLine);
      return;
    }
    if (this.line !== "") this.print("\n", action.start, action.start);
    const column = this.margin ? this.margin.end - this.margin.start : 0;
    const keepsMargin = !newline && !action.trimsBefore;
    const indent =
      width === undefined
        ? keepsMargin && column > 0
          ? column
          : undefined
        : Number(width) + (keepsMargin ? column : 0);
    this.margin = undefined;
    if (this.blockParent >= 0 && (indent ?? Infinity) > this.blockParent) {
      const blanks = this.blockIndent >= 0 ? this.blockIndent : Math.max(indent ?? column, this.blockParent + 1);
      this.print(" ".repeat(Math.min(blanks, 1000)), action.start, action.start);
      this.print(HOLE, action.start, action.end);
    } else this.splices.push({ offset: this.yaml.text.length, indent });
  }

  private printValue(action: Action, endsLine: boolean): void {
    const { line } = this;
    const mayAdd = endsLine && line.length < LONGEST_KEY_LINE && !this.isInBlockScalar(line);
    const isSplice = mayAdd && addsUnderKey(line, action, this.text);
    if (isSplice || (mayAdd && mayAddAfterWord(line, action)))
      this.splices.push({ offset: this.yaml.text.length, indent: undefined });
    if (!isSplice) this.print(HOLE, action.start, action.end);
  }

  /** A line that held only actions which print nothing here leaves no line. */
  private dropEmptyLine(): void {
    if (this.line !== "" || !matchesAt(REST_IS_BLANK, this.text, this.done)) return;
    this.done = REST_IS_BLANK.lastIndex;
    this.margin = undefined;
  }

  private copyUpTo(end: number): void {
    const start = this.done;
    let visibleEnd = end;
    while (visibleEnd > start && (this.text[visibleEnd - 1] === " " || this.text[visibleEnd - 1] === "\t"))
      visibleEnd--;
    const onlyMargin = visibleEnd === start ? this.line === "" : this.text[visibleEnd - 1] === "\n";
    this.copy(start, onlyMargin ? visibleEnd : end);
    if (onlyMargin) this.margin ??= { start: visibleEnd, end };
  }

  private copy(start: number, end: number): void {
    this.print(this.text.slice(start, end), start, end);
  }

  private print(text: string, start: number, end: number): void {
    if (text === "") return;
    const { margin } = this;
    this.margin = undefined;
    if (margin) this.copy(margin.start, margin.end);
    this.yaml.substitute(text, start, end);
    // Only an action that prints needs to know whether it stands in a block scalar.
    let from = start < this.lastPrint ? 0 : Math.max(0, text.lastIndexOf("\n"));
    for (let lineEnd = lineEndAt(text, from); lineEnd < text.length; lineEnd = lineEndAt(text, from)) {
      this.trackBlockScalar(this.line + text.slice(from, lineEnd));
      this.line = "";
      from = lineEnd + 1;
    }
    this.line += text.slice(from);
  }

  private isInBlockScalar(line: string): boolean {
    return this.blockParent >= 0 && line.search(/\S/) > this.blockParent;
  }

  private trackBlockScalar(line: string): void {
    const indent = line.search(/\S/);
    if (indent < 0) return;
    if (this.isInBlockScalar(line)) {
      if (this.blockIndent < 0) this.blockIndent = indent;
      return;
    }
    const mayOpenBlock = line.length < LONGEST_KEY_LINE && (line.includes("|") || line.includes(">"));
    this.blockParent = (mayOpenBlock ? BLOCK_HEADER.exec(line)?.[1]?.length : undefined) ?? -1;
    this.blockIndent = -1;
  }
}
