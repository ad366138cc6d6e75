// One request: its text, and what its ids stand for.

import { citationKey, locationOfStatement, meetingsOf, type ReviewStatement } from "@adl/checker";
import { listOf, type ChatRequest, type Diagnostic, type Location, type PromptText } from "@adl/model";
import { derivedFrom } from "@adl/util";
import { sha256 } from "../../files/digest.ts";
import { focusOf, textsOf, type Batch } from "./plan.ts";
import { digestOf, type Line, type Subject, type Subjects } from "./subjects.ts";
import { ANSWER_SCHEMA, HEADINGS, INSTRUCTIONS } from "./wording.ts";

/** A recorded finding, at its statements in the project that is reviewed. */
export interface Earlier {
  readonly id: string;
  readonly kind: string;
  readonly statements: readonly ReviewStatement[];
  readonly isDismissed: boolean;
}

/** What a request says is known may take this share of the context. */
export const SHARE_OF_KNOWN = 0.05;
const ID_LENGTH = 6;

/** A module stands in the request of each skill that joins it. */
const idOf = derivedFrom((statement: ReviewStatement): string =>
  parseInt(sha256(citationKey(statement)).slice(0, 12), 16)
    .toString(36)
    .slice(-ID_LENGTH),
);

const titleOf = ({ holder }: Subject): string => `${holder.kind} ${JSON.stringify(holder.name)}`;

/** Who gets which texts and tools. */
export function audienceOf(all: Subjects, subjects: readonly Subject[]): string[] {
  const texts = textsOf(subjects);
  const listed = [...new Set(subjects.flatMap((subject) => [...subject.joins, subject]))];
  const lines = listed.map((subject) => {
    const numbers = subject.texts.map((text) => texts.indexOf(text) + 1).join(", ");
    if (subject.holder.kind === "agent")
      return `- The ${titleOf(subject)} gets text ${numbers}. Its tools: ${subject.tools ? JSON.stringify(subject.tools) : "not known"}.`;
    const joined = listOf(subject.joins.map(titleOf), "or", Infinity);
    return `- The ${titleOf(subject)} is text ${numbers}. It is ${joined ? `added to the prompt of the ${joined}` : "read alone, with tools that are not known"}.`;
  });
  const tools = [...new Set(listed.flatMap(({ tools = [] }) => tools))].flatMap((name) => all.describeTool(name) ?? []);
  return [...lines, ...tools.map((tool) => `- Tool: ${JSON.stringify(tool)}`)];
}

export class Request {
  /** It follows from all that is asked about, so it tells an answer to an earlier text. */
  readonly id: string;
  /** The earlier findings that the model is asked to confirm. */
  readonly reopened: Earlier[] = [];
  /** The answer is to the request as it was before some text changed. */
  isOutdated = false;
  private readonly lines = new Map<string, Line>();
  private readonly ids = new Map<ReviewStatement, string>();
  private readonly repeats = new Map<string, number>();
  private readonly asked = new Set<ReviewStatement>();
  /** The statements of each finding that the model is told not to report. */
  private readonly settled: ReviewStatement[][] = [];
  private readonly material: string[];

  constructor(
    readonly all: Subjects,
    readonly batch: Batch,
  ) {
    const { subjects } = batch;
    const focus = focusOf(subjects);
    const texts = textsOf(subjects);
    this.material = [
      ...audienceOf(all, subjects),
      ...texts.flatMap((text, at) => this.addText(text, at + 1, focus.has(text))),
    ];
    this.id = digestOf(
      ...subjects.map((subject) => subject.key + all.digestOf(subject)),
      batch.part?.name ?? "",
      ...this.lines.keys(),
    );
  }

  private addText(text: PromptText, number: number, isAsked: boolean): string[] {
    const { part } = this.batch;
    const all = this.all.linesOf(text);
    const lines = part ? all.filter((line) => part.lines.has(line)) : all;
    const name = JSON.stringify(this.all.ownerOf(text)?.name ?? this.all.pathOf(text));
    const shown = lines.map((line) => {
      const { statement } = line;
      const stem = idOf(statement);
      const repeat = (this.repeats.get(stem) ?? 0) + 1;
      const id = repeat > 1 ? `${stem}${repeat}` : stem;
      this.repeats.set(stem, repeat);
      this.lines.set(id, line);
      if (!this.ids.has(statement)) this.ids.set(statement, id);
      if (isAsked) this.asked.add(statement);
      return `[${id}] ${line.shown}`;
    });
    return shown.length === 0 ? [] : ["", `Text ${number}, ${name}${isAsked ? "" : " (background)"}:`, ...shown];
  }

  get statements(): ReviewStatement[] {
    return [...this.ids.keys()];
  }

  statementOf(id: string): ReviewStatement | undefined {
    return this.lines.get(id)?.statement;
  }

  /** Whether one agent reads all these statements together. */
  meet(statements: readonly ReviewStatement[]): boolean {
    return this.batch.subjects
      .flatMap(meetingsOf)
      .some((meets) => statements.every((statement) => meets(statement.source)));
  }

  isSettled(statements: readonly ReviewStatement[]): boolean {
    return this.settled.some((known) => isSameFinding(known, statements));
  }

  /** `checked` are the findings of `adl check`. Call it once. */
  chat(checked: readonly Diagnostic[], earlier: readonly Earlier[], context: number): ChatRequest {
    const placed = this.statements.map((statement) => ({ statement, at: locationOfStatement(statement) }));
    const statementAt = ({ file, start }: Location): ReviewStatement | undefined =>
      placed.find(({ at }) => at.file === file && at.start <= start && start < at.end)?.statement;
    // In characters, at the fewest that a token may have.
    let room = context * SHARE_OF_KNOWN * 2;
    const note = (statements: readonly (ReviewStatement | undefined)[], what: string): string[] => {
      const ids = statements.map((statement) => statement && this.ids.get(statement));
      const line = `- ${[...new Set(ids)].join(" and ")}: ${what}`;
      return ids.includes(undefined) || (room -= line.length) < 0 ? [] : [line];
    };
    const settled = checked.flatMap((found) => {
      const statements = [found, ...(found.related ?? [])].flatMap((place) => statementAt(place) ?? []);
      if (!statementAt(found)) return [];
      if (new Set(statements).size > 1) this.settled.push(statements);
      return note(statements, `${found.rule.id} (${found.rule.finds})`);
    });
    const open = earlier.flatMap((finding) => {
      const { statements, kind, isDismissed } = finding;
      const isAsked = statements.some((statement) => this.asked.has(statement)) && this.meet(statements);
      const line = isAsked ? note(statements, kind) : [];
      // A part of a text may lack what made it a finding.
      if (isDismissed || this.batch.part) settled.push(...line);
      else if (line.length > 0) this.reopened.push(finding);
      return this.reopened.includes(finding) ? line : [];
    });
    const user = [
      ...(this.asked.size < this.ids.size ? [HEADINGS.background, ""] : []),
      ...(this.batch.part ? [HEADINGS.part, ""] : []),
      "BEGIN MATERIAL",
      ...this.material,
      "END MATERIAL",
      ...(settled.length > 0 ? ["", HEADINGS.settled, ...new Set(settled)] : []),
      ...(open.length > 0 ? ["", HEADINGS.earlier, ...open] : []),
    ];
    return { system: INSTRUCTIONS, user: user.join("\n"), temperature: 0, schema: ANSWER_SCHEMA };
  }
}

/** A model may cite one statement more, or one fewer, each time that it finds the same defect. */
export function isSameFinding<Statement>(a: readonly Statement[], b: readonly Statement[]): boolean {
  const [few, many] = a.length <= b.length ? [a, b] : [b, a];
  return few.every((statement) => many.includes(statement)) && (few.length > 1 || many.length === 1);
}
