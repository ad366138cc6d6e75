// The form of a rule: what a statement directs the agent to do, in a shape that can be reasoned about. What cannot be
// read so stays opaque, and matches only the same words. All spans are offsets in the text of the rule's body.

import type { Branch, Comparison, Span, Statement, Word } from "@adl/parser";

/** The whole body, a DEFINE, a WHEN, or a line such as `For staging:` with what hangs under it. */
export interface RuleScope extends Span {
  readonly kind: "body" | "define" | "when" | "context";
  readonly parent: RuleScope | undefined;
  /** The statement that opens it. */
  readonly head: Statement | undefined;
  readonly statements: readonly Statement[];
  /** The directives that stand directly in it. */
  readonly directives: Directive[];
}

/** A statement that directs the agent, before its words are read. */
export interface Directive extends Span {
  /**
   * `action` is what a WHEN orders: its own action, an AND line or an item. A `step` is one of a sequence. A `plain` one
   * has no keyword, and orders or forbids with a word such as "never". An `imperative` has not even that.
   */
  readonly kind: "always" | "never" | "assert" | "action" | "step" | "plain" | "imperative";
  /** The words after the keyword. */
  readonly text: Span;
  /** The items that complete it, as under `NEVER share:`. */
  readonly items: readonly Statement[];
  /** The statements under it and the one after it, any of which may be its exception. */
  readonly body: readonly Statement[];
  readonly next: Statement | undefined;
  readonly scope: RuleScope;
  readonly branch: Branch | undefined;
}

/** What a sentence, or a part of one, does. A `fact` says how things are, and `unread` fits no production. */
export type Role = "order" | "ban" | "leave" | "fact" | "condition" | "exception" | "reason" | "remark" | "unread";

export interface RulePart extends Span {
  readonly role: Role;
  /** For an order, a ban or a leave in the active voice. The words before it only give the force. */
  readonly verb: Span | undefined;
  /** It is an order to choose instead of the one before, or a ban that holds only together with that. */
  readonly isChoice?: boolean;
  /** Its verb may be none, so the rule is only partly read. */
  readonly isGuess?: boolean;
  /** Why this reading may be wrong. */
  readonly doubt: string | undefined;
}

export type Understanding = "read" | "partly read" | "unread";

export interface RuleForm {
  readonly directive: Directive;
  /** Its own words and those of its items; none if a template hides some of them. */
  readonly words: readonly Word[];
  /** The words in its parentheses and examples, which say more than the actions do. */
  readonly additions: string;
  readonly parts: readonly RulePart[];
  readonly understanding: Understanding;
  /** Of all the WHENs around it. */
  readonly condition: Condition;
  /** None if it only states a fact, or cannot be read. */
  readonly actions: readonly RuleAction[];
  /** What an ASSERT that orders nothing says holds, if that is one test. */
  readonly claim: Test | undefined;
  /** Those that hold for all its actions: `Exception: students`, also on the next line. */
  readonly exceptions: readonly Exception[];
  /** It says that it holds in all of its text: `in this skill`. */
  readonly isForWholeText: boolean;
  /** It says that it overrides other rules. */
  readonly overrides: boolean;
  /** The words that put its WHEN in a list of which only the first match applies. */
  readonly firstMatch: Span | undefined;
  readonly totality: Totality | undefined;
  readonly section: Section | undefined;
}

/** A heading, and the text up to the next. */
export interface Section {
  readonly start: number;
  readonly level: number;
  readonly parent: Section | undefined;
  /** An `occasion` says when or for whom its rules hold. A `topic`, such as "Python", may mean that or not. */
  readonly kind: "general" | "procedure" | "occasion" | "topic";
  /** A bare order under it is an example, or a mistake to avoid. */
  readonly hasExamples: boolean;
}

export interface Exception extends Span {
  /** For one within a sentence. Two rules with the same exception meet as if they had none. */
  readonly wording?: string;
  /** The meanings of its words, if it only allows a thing and names no occasion: `drafts are fine`. */
  readonly allows: readonly string[] | undefined;
  /** When it holds, if it says so with "unless". */
  readonly condition: Condition | undefined;
}

/** Words that say that every case gets an outcome. */
export interface Totality extends Span {
  /** `DESCRIPTION The fare of every passenger` hints at it, `every reading gets a status` states it. */
  readonly strength: "hinted" | "stated" | "exactly-one";
}

export type Force = "must" | "must-not";

/** What follows a verb, for one member of each list. */
export interface Complements {
  /** The noun at the head of the object. */
  readonly object: Term | undefined;
  /** The object's modifiers, the adverbs and what follows prepositions. */
  readonly details: readonly Term[];
  /** What the action is done for: `to trace it`. */
  readonly purpose: readonly Term[];
}

/** One verb with one object. `NEVER edit or sign a contract` has two. */
export interface RuleAction extends Complements {
  readonly force: Force;
  readonly verb: Term;
  readonly settings: readonly Setting[];
  /** The words of its clause, from the verb on. */
  readonly words: readonly Word[];
  /** That of its rule together with its own, from an `if` or a `when` in its sentence. */
  readonly condition: Condition;
  readonly ownCondition: Condition;
  /** Those of its own sentence. */
  readonly exceptions: readonly Exception[];
  /** For an order, the choices that it is one of. For a ban, the actions that are forbidden only together. */
  readonly group: readonly RuleAction[] | undefined;
  /**
   * `described` comes from a plain passive, which may as well say what others do: `logs are deleted`. `implied` is the
   * ban that follows from an order of events. `guessed` rests on a word that may be no verb.
   */
  readonly source: "stated" | "passive" | "described" | "implied" | "guessed";
  /** It is forbidden with the word "never". */
  readonly isAbsolute: boolean;
}

export interface Term {
  /** A preposition, `how` for an adverb, a place in a clause that is taken word for word, or empty. */
  readonly role: string;
  /** The same for all inflections and synonyms. */
  readonly meaning: string;
  readonly word: Word;
  /** The "it" or "them" that stands for the word. */
  readonly pronoun?: string;
}

/** A value that an action gives to something: a format, a language, a length, a status. */
export interface Setting {
  /** What kind of value it is, in words. */
  readonly slot: string;
  /** The meanings that say what gets the value; none for the answer as a whole. */
  readonly subject: readonly string[];
  readonly value: readonly Term[] | Quantity;
  /** Whether a second value excludes the first. Labels do so only among the bands of a range. */
  readonly exclusion: "always" | "label" | "never";
}

export interface Interval {
  readonly low: number;
  readonly includesLow: boolean;
  readonly high: number;
  readonly includesHigh: boolean;
}

/** An interval in the base unit of its dimension. */
export interface Quantity extends Interval {
  /** As written, or what it counts; empty for a plain number. */
  readonly unit: string;
  /** Of that unit, in the base unit. */
  readonly unitSize: number;
  /** Only whole numbers occur. */
  readonly isCount: boolean;
}

/** One thing that is true or false. Tests with one key are about the same thing, which has one value at a time. */
export interface Test extends Span {
  readonly key: string;
  readonly value: string | Quantity;
  readonly isNegated: boolean;
  /** What it is about, with the head noun last. */
  readonly subject: readonly Term[];
  /** The rest of its words. */
  readonly predicate: readonly Term[];
  /** `a pod`, `some pods` or a change, which need not be about the same thing or time as the test before it. */
  readonly isIndefinite: boolean;
  /** It has a "not" of its own, and not only a word such as "unpaid". */
  readonly isDenied?: boolean;
  /** Its verb is "is" or "=". */
  readonly hasCopula?: boolean;
  /** For a quantity, the words in parentheses beside it, which may name its band or narrow it. */
  readonly aside?: string;
  /** The words that give a quantity. */
  readonly comparison?: (Comparison & Span) | undefined;
}

/** Tests that all hold. */
export type Case = readonly Test[];

/** Holds in any of its cases. With one empty case it always holds. */
export type Condition = readonly Case[];
