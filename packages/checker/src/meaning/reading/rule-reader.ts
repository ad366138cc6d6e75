// Gives the directives of one body their forms. The words of each are parsed at once. The rest is worked out when it is
// asked for, as it is only for rules that may meet another.

import {
  countLeading,
  hasHole,
  endsInColon,
  LONGEST_RUN,
  parseSentences,
  type Sentence,
  type When,
  sliceOf,
  spansOf,
  statementsAt,
  textsOf,
  Words,
  type ConstantLookup,
  type Span,
  type Statement,
  type Word,
} from "@adl/parser";
import { getOrCompute } from "@adl/util";
import type {
  Condition,
  Directive,
  Exception,
  RuleAction,
  RuleForm,
  RulePart,
  RuleScope,
  Section,
  Test,
  Totality,
  Understanding,
} from "../form.ts";
import { ALWAYS_TRUE, bothOf, MOST_CASES } from "../logic/conditions.ts";
import { defineAround, scopesAround, type DirectiveOutline } from "./directives.ts";
import { EXPECTED } from "./imperative.ts";
import { isOpaque, opaqueCondition, readCondition, scanCondition } from "./read-condition.ts";
import { ABOUT_RULES, findTotality, FIRST_MATCH, OVERRIDE, remarksIn } from "./remarks.ts";
import { SentenceReader } from "./sentences.ts";
import {
  conditionsMayMeet,
  mayExcludeItself,
  sketchesMeet,
  sketchOf,
  sketchOfCondition,
  type ConditionSketch,
  type Sketch,
} from "./sketch.ts";
import { isForeign } from "./terms.ts";

const NONE: readonly never[] = [];

export class Form implements RuleForm {
  readonly kind: Directive["kind"];
  readonly constants: ConstantLookup | undefined;
  readonly words: readonly Word[];
  /** Nothing if a template hides some of it, or if it is too long. */
  private readonly scanned: Words | undefined;
  /** Nothing for those either, nor for another language. */
  private readonly sentences: readonly Sentence[] | undefined;
  private ownSketch: Sketch | undefined = undefined;
  private ownReading: SentenceReader | undefined = undefined;
  private allExceptions: readonly Exception[] | undefined = undefined;
  private ownClaim: Test | false | undefined = undefined;
  private isOverriding: boolean | undefined = undefined;

  constructor(
    readonly directive: Directive,
    private readonly reader: RuleReader,
  ) {
    const { source } = reader;
    const span = this.span;
    this.kind = directive.kind;
    this.constants = reader.constants;
    const isHidden = span.end - span.start > LONGEST_RUN || (reader.hasHoles && hasHole(sliceOf(source, span)));
    this.scanned = isHidden ? undefined : new Words(source, span, this);
    this.words = this.scanned?.list ?? NONE;
    this.sentences =
      this.scanned && !isForeign(this.words) ? parseSentences(this.scanned, EXPECTED[this.kind]) : undefined;
  }

  private get span(): Span {
    const { text, items, end } = this.directive;
    return items.length > 0 ? { start: text.start, end } : text;
  }

  get sketch(): Sketch {
    const { scanned, sentences, directive } = this;
    return (this.ownSketch ??= scanned
      ? sketchOf(scanned, sentences, directive.items.length > 0)
      : { keys: NONE, reach: NONE });
  }

  private get read(): SentenceReader {
    if (this.ownReading) return this.ownReading;
    const { scanned, sentences, directive, constants } = this;
    const { source } = this.reader;
    const read = (this.ownReading = new SentenceReader(this));
    if (!scanned || !sentences) read.parts.push({ ...this.span, role: "unread", verb: undefined, doubt: undefined });
    else if (directive.items.length === 0) read.read(scanned, sentences);
    else
      read.readList(
        new Words(source, directive.text, this),
        directive.items.map((item) => wordsOfItem(source, item, constants)),
      );
    return read;
  }

  /** What a line that ends in a colon announces is in the rules under it. */
  get actions(): readonly RuleAction[] {
    const { text, items, body } = this.directive;
    const mayAnnounce = items.length === 0 && (this.kind !== "never" || body.length > 0);
    return mayAnnounce && endsInColon(this.reader.source, text.end) ? NONE : this.read.actions;
  }

  get parts(): readonly RulePart[] {
    return this.read.parts;
  }

  get additions(): string {
    return this.read.additions;
  }

  get isForWholeText(): boolean {
    return this.read.isForWholeText;
  }

  get understanding(): Understanding {
    const own = this.ownUnderstanding;
    return own === "read" && this.reader.hasUnreadCondition(this.directive.scope) ? "partly read" : own;
  }

  private get ownUnderstanding(): Understanding {
    const isPlain = (part: Sentence["parts"][number]): boolean =>
      part.kind === "clause" ? !part.group.isGuess : part.kind === "qualifier";
    if (
      this.directive.items.length === 0 &&
      this.sentences?.length &&
      this.sentences.every(({ parts }) => parts.every(isPlain))
    )
      return "read";
    const { parts } = this;
    if (parts.every(({ role }) => role === "unread")) return "unread";
    return parts.some(({ role, isGuess }) => role === "unread" || isGuess) ? "partly read" : "read";
  }

  get condition(): Condition {
    return this.reader.conditionOf(this.directive.scope);
  }

  get claim(): Test | undefined {
    return (this.ownClaim ??= this.readClaim() ?? false) || undefined;
  }

  private readClaim(): Test | undefined {
    const { text, items } = this.directive;
    const [fact] = this.parts;
    if (this.kind !== "assert" || items.length > 0 || fact?.role !== "fact" || this.exceptions.length > 0)
      return undefined;
    const isWhole = this.parts.every(
      (part) =>
        part === fact || part.role === "reason" || /[.;!–—-]/.test(this.reader.source.slice(fact.end, part.start)),
    );
    const [test, other] = isWhole
      ? readCondition(this.reader.source, { start: text.start, end: fact.end }, this.constants).flat()
      : [];
    const isPlain = test && !other && test.subject.length > 0 && test.predicate.length > 0 && !test.isIndefinite;
    return isPlain && this.words[0]?.kind.tag !== "Pronoun" && this.words[0]?.kind.sense !== "this" ? test : undefined;
  }

  get exceptions(): readonly Exception[] {
    const { body, next, items } = this.directive;
    const below = (): (Statement | undefined)[] => [
      ...(items.length > 0 ? items.flatMap((item) => item.body) : body),
      next,
    ];
    return (this.allExceptions ??= [
      ...this.read.exceptions,
      ...below().flatMap((node) => this.reader.exceptionsIn(node)),
    ]);
  }

  get overrides(): boolean {
    const { directive, reader } = this;
    return (this.isOverriding ??=
      OVERRIDE.test(sliceOf(reader.source, directive)) ||
      scopesAround(directive.scope).some((scope) => reader.overrides(scope)));
  }

  private get when(): RuleScope | undefined {
    return scopesAround(this.directive.scope).find(({ kind }) => kind === "when");
  }

  get firstMatch(): Span | undefined {
    return this.when && this.reader.firstMatchOf(this.when);
  }

  get totality(): Totality | undefined {
    return this.when && this.reader.totalityIn(defineAround(this.when));
  }

  get section(): Section | undefined {
    return this.reader.outline.sectionAt(this.directive.start);
  }
}

function wordsOfItem(source: string, item: Statement, constants: ConstantLookup | undefined): Words {
  return new Words(source, textsOf(item)[0] ?? { start: item.end, end: item.end }, { constants });
}

function isOnePlainCase(words: readonly Word[]): boolean {
  const isPlain = ({ kind, isForeign }: Word): boolean =>
    !isForeign && kind.tag !== "Open" && kind.tag !== "Close" && (kind.tag !== "Link" || kind.sense === "and");
  const isWord = (word: Word | undefined): boolean => word !== undefined && word.kind.tag !== "Link";
  return words.length < 100 && isWord(words[0]) && isWord(words.at(-1)) && words.every(isPlain);
}

interface ScannedWhen {
  readonly words: Words;
  readonly sketch: ConditionSketch;
}

export class RuleReader {
  readonly source: string;
  readonly hasHoles: boolean;
  readonly constants: ConstantLookup | undefined;
  /** In the order of the source. */
  readonly forms: readonly Form[];
  private readonly conditions = new Map<RuleScope, Condition>();
  private readonly scannedWhens = new Map<RuleScope, ScannedWhen>();
  private ownConditions: Map<RuleScope, Condition> | undefined;
  private overridingScopes: Map<RuleScope, boolean> | undefined;
  private totalities: Map<RuleScope, Totality | undefined> | undefined;
  /** Each says that the first match wins, and has the DEFINE that it stands in. */
  private announcements: (Span & { readonly define: Span | undefined })[] | undefined;

  constructor(readonly outline: DirectiveOutline) {
    this.source = outline.tree.text;
    this.hasHoles = hasHole(this.source);
    this.constants = outline.constants.length > 0 ? constantsOf(outline) : undefined;
    this.forms = outline.directives.map((directive) => new Form(directive, this));
  }

  formOf({ start }: Directive): RuleForm {
    return this.forms[countLeading(this.forms, ({ directive }) => directive.start < start)] as RuleForm;
  }

  /** False only for rules that are sure not to meet, as most pairs are. */
  mayMeet(own: Form, reader: RuleReader, other: Form): boolean {
    if (!sketchesMeet(own.sketch, other.sketch)) return false;
    const a = this.sketchOfWhen(own);
    const b = a && reader.sketchOfWhen(other);
    return !a || !b || conditionsMayMeet(a, b);
  }

  /** Only for a rule that has one WHEN around it, and no condition of its own. */
  private sketchOfWhen({ directive: { scope }, words }: Form): ConditionSketch | undefined {
    const isPlain = scope.kind === "when" && (scope.parent?.kind === "define" || scope.parent?.kind === "body");
    if (
      !isPlain ||
      (scope.head as When).conditionItems > 0 ||
      words[0]?.kind.tag === "Preposition" ||
      words.some(({ kind }) => kind.sense === "if" || kind.sense === "colon")
    )
      return undefined;
    return this.scannedWhen(scope).sketch;
  }

  private scannedWhen(when: RuleScope): ScannedWhen {
    let scanned = this.scannedWhens.get(when);
    if (!scanned) {
      const words = scanCondition(this.source, (when.head as When).condition, this.constants);
      this.scannedWhens.set(when, (scanned = { words, sketch: sketchOfCondition(words) }));
    }
    return scanned;
  }

  /** False only for a WHEN whose own tests can all hold. */
  mayExcludeItself(when: RuleScope): boolean {
    if (!/\s(?:and|but)\s/i.test(sliceOf(this.source, (when.head as When).condition))) return false;
    const { words, sketch } = this.scannedWhen(when);
    return mayExcludeItself(words, sketch);
  }

  /** Whether a WHEN here or further out matches only the same words. */
  hasUnreadCondition(scope: RuleScope): boolean {
    if (scope.parent && this.hasUnreadCondition(scope.parent)) return true;
    if (scope.kind !== "when") return false;
    // Most conditions are spared their parse.
    const { list } = this.scannedWhen(scope).words;
    const isPlain = !this.hasHoles && (scope.head as When).conditionItems === 0 && isOnePlainCase(list);
    return !isPlain && this.ownCondition(scope).flat().some(isOpaque);
  }

  /** What the WHEN or the heading of this scope adds to those around it. */
  ownCondition(scope: RuleScope): Condition {
    const { head, kind } = scope;
    if (!head || kind === "define") return ALWAYS_TRUE;
    return getOrCompute((this.ownConditions ??= new Map<RuleScope, Condition>()), scope, () => {
      if (head.kind !== "when" || kind !== "when") return opaqueCondition(this.source, textsOf(head).at(-1) ?? head);
      const end = head.body[head.conditionItems - 1]?.end;
      if (end !== undefined) return opaqueCondition(this.source, { start: head.condition.start, end });
      return readCondition(this.source, head.condition, this.constants, this.scannedWhens.get(scope)?.words);
    });
  }

  conditionOf(scope: RuleScope): Condition {
    return getOrCompute(this.conditions, scope, () => {
      const condition = bothOf(scope.parent ? this.conditionOf(scope.parent) : ALWAYS_TRUE, this.ownCondition(scope));
      return condition.length > MOST_CASES ? opaqueCondition(this.source, scope) : condition;
    });
  }

  /** The exceptions that a statement makes to the rule above it. */
  exceptionsIn(node: Statement | undefined): readonly Exception[] {
    const isRemark =
      node?.kind === "prose" || node?.kind === "item" || (node?.kind === "clause" && node.keyword.word === "ASSERT");
    if (!isRemark || node.text.end - node.text.start > LONGEST_RUN) return NONE;
    return new SentenceReader({ kind: "plain", condition: ALWAYS_TRUE }).read(new Words(this.source, node.text))
      .exceptions;
  }

  /** The words that say that only the first match applies among this WHEN and its siblings. */
  firstMatchOf(when: RuleScope): Span | undefined {
    const { statements } = this.outline.tree;
    this.announcements ??= spansOf(FIRST_MATCH, this.source).map((words) => ({
      ...words,
      define: statementsAt(statements, words.start).findLast(({ kind }) => kind === "define"),
    }));
    if (this.announcements.length === 0) return undefined;
    const next = countLeading(this.announcements, ({ start }) => start < when.start);
    const after = this.announcements[next];
    const looksBack =
      after && after.start >= when.end && /^[^\n]*\babove\b/.test(this.source.slice(after.start, after.end + 80));
    return [this.announcements[next - 1], looksBack ? after : undefined].find((words) => {
      if (!words || this.outline.sectionAt(words.start) !== this.outline.sectionAt(when.start)) return false;
      return !words.define || (words.define.start <= when.start && when.end <= words.define.end);
    });
  }

  totalityIn(place: RuleScope): Totality | undefined {
    return getOrCompute(
      (this.totalities ??= new Map<RuleScope, Totality | undefined>()),
      place,
      () => findTotality(this.source, place) ?? (place.parent && this.totalityIn(defineAround(place.parent))),
    );
  }

  /** Whether a statement of the scope, other than a rule, says that its rules override others. */
  overrides(scope: RuleScope): boolean {
    return getOrCompute((this.overridingScopes ??= new Map<RuleScope, boolean>()), scope, () => {
      if (scope.kind === "when") return OVERRIDE.test(sliceOf(this.source, scope));
      return remarksIn(this.source, scope).some(
        ({ words }) => OVERRIDE.test(words) && ABOUT_RULES.test(words) && !words.startsWith("ALWAYS"),
      );
    });
  }
}

/** A constant that is defined twice has no one value. */
function constantsOf({ constants, tree }: DirectiveOutline): ConstantLookup {
  const values = new Map<string, string | undefined>();
  for (const constant of constants) {
    const name = sliceOf(tree.text, constant.name);
    values.set(name, values.has(name) ? undefined : sliceOf(tree.text, constant.value));
  }
  return (name) => values.get(name);
}
