// Gives each sentence of a rule, and each part of one, its role, and reads the orders and bans as actions.

import { quote } from "@adl/model";
import {
  parseSentences,
  Words,
  type ClauseSyntax,
  type Complement,
  type ConstantLookup,
  type Qualifier,
  type Range,
  type Sentence,
  type Span,
} from "@adl/parser";
import type { Complements, Condition, Directive, Exception, Role, RuleAction, RulePart, Term } from "../form.ts";
import { verbCovers } from "../lexicon/lexicon.ts";
import { PERSON_NOUNS, setOf } from "../lexicon/nouns.ts";
import { JOINING_VERBS } from "../lexicon/verbs.ts";
import { ALWAYS_TRUE } from "../logic/conditions.ts";
import { Action, impliedBans, type ClauseContext } from "./action.ts";
import { ComplementReader } from "./complements.ts";
import { exceptionInAside, isException } from "./exceptions.ts";
import { EXPECTED, hasLink, imperativeOf } from "./imperative.ts";
import { readCondition } from "./read-condition.ts";
import { meaningOfWord, meaningsOf } from "./terms.ts";
import { activeVoiceOf, helpersOf, reversed, verbsOf, type ActiveVoice, type Stance } from "./voice.ts";

export interface RuleContext {
  readonly kind: Directive["kind"];
  readonly constants?: ConstantLookup;
  /** That of the WHENs around it. It is read only when it is needed. */
  readonly condition: Condition;
}

/** A rule with more is a paragraph, of which the start is compared. */
const MOST_ACTIONS = 64;
const NO_TERMS: readonly Term[] = [];
const QUALIFIER_ROLES: Readonly<Record<Qualifier["sense"], Role>> = {
  if: "condition",
  unless: "exception",
  because: "reason",
  example: "remark",
  contrast: "remark",
};
/** Any other words before a colon may say when the rule after it holds. */
const LABELS = setOf("note important rule critical warning remember tip caution mandatory require reminder");

/** What "it" stands for after a condition: its subject, or where that is a person, the thing that it ends on. */
function antecedentIn(condition: Condition): readonly Term[] {
  const test = condition[0]?.[0];
  const head = test?.subject.at(-1);
  if (!test || !head || head.word.kind.sense === "it") return NO_TERMS;
  if (PERSON_NOUNS.has(head.meaning)) return test.predicate.length > 1 ? test.predicate.slice(-1) : test.subject;
  const end = test.subject.findIndex(({ word }) => word.kind.tag === "Preposition");
  return end > 0 ? test.subject.slice(0, end) : test.subject;
}

export class SentenceReader {
  readonly parts: RulePart[] = [];
  readonly actions: Action[] = [];
  /** Those that are sentences of their own. */
  readonly exceptions: Exception[] = [];
  additions = "";
  isForWholeText = false;
  /** The stance of the last clause, and its actions. */
  private stance: Stance | undefined;
  private previous: readonly Action[] = [];
  private words!: Words;

  constructor(private readonly rule: RuleContext) {}

  /** `NEVER store:` and the items under it, each of which completes those words. */
  readList(lead: Words, items: readonly Words[]): void {
    const isChoice = this.rule.kind !== "never" && lead.list.some(({ kind }) => kind.sense === "either");
    const kept = lead.list.findIndex(({ text }) => /^(?::|any of(?: the)?|following|these)$/.test(text));
    const to = lead.at(kept - 1).text === "the" ? kept - 1 : kept;
    // Only a verb, or a preposition, leads straight into its items.
    const completes =
      !isChoice && to > 0 && (to === 1 || to < lead.list.length - 1 || lead.at(to - 1).kind.tag === "Preposition");
    if (!completes) this.read(lead);
    for (const item of items) {
      if (item.list.length === 0) continue;
      if (completes) this.read(item.after(lead, to));
      else {
        this.words = item;
        this.addPart("remark", { from: 0, to: item.list.length });
        this.additions += ` ${meaningsOf(item.list)}`;
      }
    }
    if (isChoice) this.actions.length = 0;
  }

  read(words: Words, sentences = parseSentences(words, EXPECTED[this.rule.kind])): this {
    this.words = words;
    this.stance = undefined;
    if (!sentences) this.addPart("unread", { from: 0, to: words.list.length });
    let label: Sentence | undefined;
    for (const sentence of sentences ?? []) {
      const [only, other] = sentence.parts;
      const isLabel = only?.kind === "opaque" && !other && words.at(sentence.to).kind.sense === "colon";
      if (this.isObjectOfPrevious(sentence)) this.fragment(sentence, sentence, false);
      else if (isLabel && sentence !== sentences?.at(-1)) label = sentence;
      else {
        this.sentence(sentence, label);
        label = undefined;
      }
    }
    for (const aside of words.asides ?? []) this.aside(aside);
    return this;
  }

  /** `report it as: name, type and port` and `tell the caller: restart it` order nothing after their colons. */
  private isObjectOfPrevious({ from }: Sentence): boolean {
    const { words } = this;
    const last = this.previous.at(-1);
    if (!last || words.at(from - 1).kind.sense !== "colon") return false;
    const passesOn =
      last.force === "must" && (last.verb.word.kind.sense === "delegates" || last.verb.word.base === "show");
    return passesOn || words.at(from - 2).kind.sense === "as";
  }

  private addPart(role: Role, range: Range, verb?: Span, doubt?: string, isGuess = false): void {
    const { start, end } = this.words.spanOf(range);
    this.parts.push({ role, start, end, verb, doubt, isGuess });
  }

  private sentence(sentence: Sentence, label: Sentence | undefined): void {
    const { words } = this;
    const isFirst = this.stance === undefined;
    const whole = { from: (label ?? sentence).from, to: sentence.to };
    const mayBeException = !isFirst || EXPECTED[this.rule.kind] === "statement";
    const followsRule = this.actions.length > 0 || this.rule.kind === "plain";
    if (mayBeException && isException(words.slice(whole), sentence, followsRule)) {
      this.addPart("exception", whole);
      this.exceptions.push({ ...words.spanOf(whole), allows: undefined, condition: undefined });
      return;
    }
    const opening: ClauseContext = { rule: this.rule, own: ALWAYS_TRUE, exceptions: [] };
    if (label && !LABELS.has(words.at(label.to - 1).base)) this.qualify([opening], "if", label, 0);
    for (const part of sentence.openings)
      this.qualify([opening], part.kind === "qualifier" ? part.sense : "if", part, part.kind === "qualifier" ? 1 : 0);
    const open: ClauseContext[] = [];
    let isQualified = false;
    for (const part of sentence.parts) {
      if (part.kind === "clause") {
        if (isQualified) open.length = 0;
        isQualified = false;
        const context = { ...opening };
        open.push(context);
        this.clause(part, sentence, context);
      } else if (part.kind === "qualifier") {
        this.qualify(open, part.sense, part, 1);
        isQualified = true;
      } else this.fragment(part, sentence, isFirst);
    }
    this.stance ??= "fact";
  }

  /** Gives the clauses of a sentence a condition or an exception, whose words start `skip` words into the range. */
  private qualify(contexts: readonly ClauseContext[], sense: Qualifier["sense"], range: Range, skip: number): void {
    const { words } = this;
    this.addPart(QUALIFIER_ROLES[sense], range);
    if (sense === "example" || sense === "contrast") this.additions += ` ${meaningsOf(words.slice(range))}`;
    if (sense !== "if" && sense !== "unless") return;
    const condition = readCondition(
      words.source,
      words.spanOf({ from: range.from + skip, to: range.to }),
      this.rule.constants,
    );
    const exception = {
      ...words.spanOf(range),
      wording: meaningsOf(words.slice(range)),
      allows: undefined,
      condition: words.at(range.from).text === "unless" ? condition : undefined,
    };
    for (const context of contexts)
      if (sense === "unless") context.exceptions = [...context.exceptions, exception];
      else context.own = [...context.own].flatMap((these) => condition.map((those) => [...these, ...those]));
  }

  /** Words with no verb after a dash or a colon spell out what came before. Elsewhere they are not understood. */
  private fragment(range: Range, sentence: Sentence, isFirst: boolean): void {
    const isRemark = !isFirst && range.from === sentence.from;
    this.addPart(isRemark ? "remark" : "unread", range);
    if (!isRemark || this.words.at(range.from - 1).kind.sense === "colon")
      this.additions += ` ${meaningsOf(this.words.slice(range))}`;
  }

  private aside(span: Span): void {
    const said = new Words(this.words.source, span).list;
    const exception = exceptionInAside(said, span);
    if (exception) this.exceptions.push(exception);
    else this.additions += ` ${meaningsOf(said)}`;
  }

  private clause(clause: ClauseSyntax, sentence: Sentence, context: ClauseContext): void {
    const { words, rule } = this;
    const { group, subject } = clause;
    const isOrdered =
      this.stance === undefined && (rule.kind === "action" || rule.kind === "step" || rule.kind === "always");
    const voice =
      subject.length > 0
        ? activeVoiceOf(words, clause, helpersOf(words, clause), isOrdered)
        : imperativeOf(words, clause, sentence, rule.kind, this.stance);
    const earlier = this.stance;
    this.stance = subject.length > 0 && voice.source === "described" ? "fact" : voice.stance;
    if (voice.stance === "fact") {
      this.addPart(this.actions.length > 0 ? "remark" : "fact", clause);
      return;
    }
    const readers = voice.verbs.map((verb) => this.complementsOf(clause, voice, verb, context));
    // To avoid a thing is not to use it.
    const avoids = voice.verbs[0]?.base === "avoid";
    const isInOrder = voice.runs[0]?.[1] === clause.complements;
    const deniesObject = isInOrder && readers[0]?.isDenied === true;
    // Each of the two turns an order into a ban, so together they cancel out.
    const stance = deniesObject === avoids ? voice.stance : reversed(voice.stance);
    const isActive = isInOrder && group.verbs.length > 0 && stance === voice.stance;
    const verb = isActive ? words.spanOf({ from: group.verbs[0] ?? 0, to: group.to }) : undefined;
    const isGuess = group.isGuess && group.verbs.length > 0;
    const loosePronoun = readers[0]?.hasLoosePronoun ? "its pronoun stands for nothing here" : undefined;
    const doubt = isGuess ? `${quote(voice.verbs[0]?.text ?? "")} may be no verb` : loosePronoun;
    this.addPart(voice.source === "described" && stance !== "leave" ? "fact" : stance, clause, verb, doubt, isGuess);
    this.isForWholeText ||= readers[0]?.isForWholeText === true;
    if (stance === "leave") {
      this.allow(clause, readers[0]);
      return;
    }
    if (stance === "fact" || this.actions.length >= MOST_ACTIONS) return;
    const force = stance === "ban" ? "must-not" : "must";
    const isAbsolute =
      stance === "ban" &&
      (words.slice(group).some(({ kind }) => kind.sense === "never") ||
        (rule.kind === "never" && (earlier === undefined || sentence.from === 0)));
    const said = words.slice({ from: group.verbs[0] ?? group.to, to: clause.to });
    const actions: Action[] = [];
    for (const reader of readers) {
      const readings = reader.readings();
      const verb = avoids ? { ...reader.verb, meaning: "use" } : reader.verb;
      const isOneOfSeveral = force === "must" && readings.length > 1;
      for (const reading of readings)
        actions.push(new Action(context, force, verb, reading, said, voice.source, isAbsolute, isOneOfSeveral));
    }
    this.join(clause, actions, readers[0] as ComplementReader, earlier === stance);
    this.actions.push(...actions);
    if (force === "must") this.actions.push(...this.bansImpliedBy(clause, actions, context));
    this.previous = actions;
  }

  private complementsOf(
    clause: ClauseSyntax,
    { runs }: ActiveVoice,
    verb: Term["word"],
    context: ClauseContext,
  ): ComplementReader {
    const { words } = this;
    const reader = new ComplementReader(words, verb, () => this.antecedent(context));
    for (let at = clause.group.from; at < (clause.group.verbs[0] ?? clause.group.to); at++) reader.adverb(words.at(at));
    for (const [role, complements] of runs) reader.read(complements, role);
    return reader;
  }

  private antecedent({ own }: ClauseContext): readonly Term[] {
    const last = this.previous.at(-1);
    if (last?.object && !PERSON_NOUNS.has(last.object.meaning) && last.object.word.kind.tag !== "Pronoun")
      return [...last.details.filter(({ role }) => role === ""), last.object];
    return antecedentIn(own === ALWAYS_TRUE ? this.rule.condition : own);
  }

  /** A leave weakens a ban of its own rule that has the same verb, and `drafts are fine` any, for what it names. */
  private allow(clause: ClauseSyntax, reader: ComplementReader | undefined): void {
    const isOwnVerb = ({ verb }: RuleAction): boolean => !reader || verbCovers(verb.meaning, reader.verb.meaning);
    if (this.rule.kind !== "plain" && this.rule.kind !== "assert" && !this.actions.some(isOwnVerb)) return;
    const named = this.words.slice(clause).filter(({ kind }) => kind.tag === "Word" || kind.tag === "Literal");
    this.exceptions.push({ ...this.words.spanOf(clause), allows: named.map(meaningOfWord), condition: undefined });
  }

  /** Orders joined by "or" are a choice, and bans joined by "and" forbid only the whole. */
  private join(
    clause: ClauseSyntax,
    actions: readonly Action[],
    { link, verb }: ComplementReader,
    goesOn: boolean,
  ): void {
    const { words } = this;
    const isBan = actions[0]?.force === "must-not";
    const { verbs } = clause.group;
    if (actions.length === 1 && clause.links.from === clause.links.to) return;
    const verbLink = verbs.length > 1 ? words.at((verbs.at(-1) ?? 0) - 1).kind.sense : undefined;
    const isJoined = isBan
      ? link === "both" ||
        (link === "and" && JOINING_VERBS.has(verb.meaning)) ||
        (verbLink === "and" && verbs.length === 2)
      : link === "or" || verbLink === "or" || verbLink === "slash";
    const hasOwnForce = helpersOf(words, clause).stance !== undefined;
    const joinsPrevious =
      goesOn &&
      !hasOwnForce &&
      (isBan
        ? hasLink(words, clause, "then") || (hasLink(words, clause, "and") && !hasLink(words, clause, "comma"))
        : hasLink(words, clause, "or"));
    if (joinsPrevious) this.parts.push({ ...(this.parts.pop() as RulePart), isChoice: true });
    else if (!isJoined) return;
    const group = [...(joinsPrevious ? (this.previous[0]?.group ?? this.previous) : []), ...actions];
    for (const action of group) action.group = group;
  }

  /** `ask before deleting` forbids to delete without asking, or before it. */
  private bansImpliedBy(
    { complements }: ClauseSyntax,
    [action, other]: readonly Action[],
    context: ClauseContext,
  ): Action[] {
    const last: Complement | undefined = complements.at(-1);
    if (last?.kind !== "subclause" || !action || other || action.group) return [];
    const { clause } = last;
    const [verb] = verbsOf(this.words, clause);
    const reader = new ComplementReader(this.words, verb as Term["word"], () =>
      action.object ? [action.object] : NO_TERMS,
    ).read(clause.complements);
    return impliedBans(
      context,
      action,
      this.words.at(last.from).kind.sense,
      reader.verb,
      reader.readings()[0] as Complements,
    );
  }
}
