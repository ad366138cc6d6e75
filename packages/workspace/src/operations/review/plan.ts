// Packs the prompts that need a review into requests that fit the model's context.

import { countTokens } from "@adl/compiler";
import { type PromptText } from "@adl/model";
import { Words } from "@adl/parser";
import { addTo, getOrCompute } from "@adl/util";
import { digestOf, type Line, type Subject, type Subjects } from "./subjects.ts";

export interface Batch {
  readonly subjects: readonly Subject[];
  /** Only where one prompt takes several requests: the lines of this one, and a name for each of them. */
  readonly part?: { readonly lines: ReadonlySet<Line>; readonly name: string; readonly names: readonly string[] };
}

export interface Room {
  /** The tokens that are left for lines in a request about this subject. */
  readonly tokensFor: (subjects: readonly Subject[]) => number;
  /** For a person or a program that runs a command for each request, prompts with nothing in common may share one. */
  readonly joinsUnrelated: boolean;
}

/** A model that is asked about more at once finds less of it. */
const MOST_NEW_TOKENS = 8000;
const MOST_SUBJECTS = 24;
const TOKENS_OF_AN_ID = 7;
const TOKENS_OF_A_TITLE = 30;

/** Its own texts, after those of the agents that it joins. */
export function textsOf(subjects: readonly Subject[]): PromptText[] {
  return [...new Set(subjects.flatMap(({ joins, texts }) => [...joins.flatMap((agent) => agent.texts), ...texts]))];
}

/** The texts that a request asks about. The others are there for what they may clash with. */
export function focusOf(subjects: readonly Subject[]): Set<PromptText> {
  return new Set(subjects.flatMap(({ texts, background }) => texts.filter((text) => !background.has(text))));
}

export class LineTooLong extends Error {
  constructor(readonly line: Line) {
    super();
  }
}

export class Planner {
  private readonly tokens = new Map<string | PromptText, number>();

  constructor(
    private readonly subjects: Subjects,
    private readonly room: Room,
  ) {}

  /** Lazy, since a caller may want only the first. */
  *batches(pending: readonly Subject[]): Generator<Batch> {
    let group: Subject[] = [];
    for (const subject of pending) {
      if (group.length > 0 && !this.mayJoin(group, subject)) {
        yield { subjects: group };
        group = [];
      }
      if (group.length > 0 || this.fits([subject])) group.push(subject);
      else {
        const parts = this.split(subject);
        // With another --context the parts are others.
        const plan = digestOf(parts.map(({ size }) => size).join()).slice(0, 6);
        const names = parts.map((_, at) => `${plan}-${at + 1}`);
        yield* parts.map((lines, at) => ({ subjects: [subject], part: { lines, name: names[at] ?? "", names } }));
      }
    }
    if (group.length > 0) yield { subjects: group };
  }

  private mayJoin(group: readonly Subject[], subject: Subject): boolean {
    const held = new Set(textsOf(group));
    const together = [...group, subject];
    return (
      group.length < MOST_SUBJECTS &&
      (this.room.joinsUnrelated || textsOf([subject]).some((text) => held.has(text))) &&
      this.tokensOfTexts(focusOf(together)) <= Math.max(MOST_NEW_TOKENS, this.tokensOfTexts(focusOf(group))) &&
      this.fits(together)
    );
  }

  private fits(subjects: readonly Subject[]): boolean {
    return this.tokensOfTexts(textsOf(subjects)) <= this.room.tokensFor(subjects);
  }

  private tokensOfTexts(texts: Iterable<PromptText>): number {
    let sum = 0;
    for (const text of texts)
      sum += getOrCompute(this.tokens, text, () => TOKENS_OF_A_TITLE + this.tokensOf(this.subjects.linesOf(text)));
    return sum;
  }

  private tokensOf(lines: Iterable<Line>): number {
    let sum = 0;
    for (const { shown } of lines) sum += getOrCompute(this.tokens, shown, () => TOKENS_OF_AN_ID + countTokens(shown));
    return sum;
  }

  /**
   * First the lines in their order, so that each is read among its neighbours. Then, for each word, the lines that have
   * it, unless they have met already or are too many for one request, which makes the word too common to matter.
   */
  private split(subject: Subject): Set<Line>[] {
    const texts = textsOf([subject]);
    const budget = this.room.tokensFor([subject]) - texts.length * TOKENS_OF_A_TITLE;
    const lines = texts.flatMap((text) => this.subjects.linesOf(text));
    const asked = new Set([...focusOf([subject])].flatMap((text) => this.subjects.linesOf(text)));
    const parts: { lines: Set<Line>; tokens: number }[] = [];
    const costIn = (part: (typeof parts)[number], group: ReadonlySet<Line>): number =>
      this.tokensOf([...group].filter((line) => !part.lines.has(line)));
    const add = (group: ReadonlySet<Line>, candidates: typeof parts): void => {
      const roomy = candidates.map((part) => ({ part, cost: costIn(part, group) }));
      const [best] = roomy.filter(({ part, cost }) => part.tokens + cost <= budget).sort((a, b) => a.cost - b.cost);
      if (!best) parts.push({ lines: new Set(group), tokens: this.tokensOf(group) });
      else {
        for (const line of group) best.part.lines.add(line);
        best.part.tokens += best.cost;
      }
    };
    for (const line of lines) {
      if (this.tokensOf(withHeads([line])) > budget) throw new LineTooLong(line);
      add(withHeads([line]), parts.slice(-1));
    }
    for (const sharing of linesByWord(lines)) {
      const group = withHeads(sharing);
      if (sharing.some((line) => asked.has(line)) && this.tokensOf(group) <= budget) add(group, parts);
    }
    const all = parts.map((part) => part.lines);
    return asked.size === 0 ? all : all.filter((part) => [...part].some((line) => asked.has(line)));
  }
}

function withHeads(lines: readonly Line[]): Set<Line> {
  const all = new Set(lines);
  for (const { head } of all) if (head) all.add(head);
  return all;
}

/** For each word that several lines share, in any of its forms, those lines. The rarest word is first. */
function linesByWord(lines: readonly Line[]): Line[][] {
  const byWord = new Map<string, Set<Line>>();
  for (const line of lines) {
    const { text } = line.statement;
    for (const { kind, base } of new Words(text, { start: 0, end: text.length }).list)
      if (kind.tag === "Word" || kind.tag === "Literal") addTo(byWord, base, line);
  }
  return [...byWord.values()].flatMap((each) => (each.size > 1 ? [[...each]] : [])).sort((a, b) => a.length - b.length);
}
