// The form of a rule: what a statement directs the agent to do, in a shape that can be reasoned about. What cannot be
// read so stays an opaque phrase, which matches only itself. All spans are offsets in the text of the rule's body.

import type { Branch, Span, Statement } from "@adl/parser";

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
  /** `action` is what a WHEN orders: its own action, an AND line or an item. A `step` is one of a sequence. */
  readonly kind: "always" | "never" | "assert" | "action" | "step";
  /** The words after the keyword. */
  readonly text: Span;
  /** The items that complete it, as under `NEVER share:`. */
  readonly items: readonly Statement[];
  readonly scope: RuleScope;
  readonly branch: Branch | undefined;
}

export interface RuleForm {
  readonly directive: Directive;
  /** Its words without case, spacing and final punctuation; empty if a template hides some of them. */
  readonly wording: string;
  /** Of all the WHENs around it. */
  readonly condition: Condition;
  /** None if it only states a fact, or cannot be read. */
  readonly actions: readonly RuleAction[];
  /** What an ASSERT that orders nothing says holds, if that is one test. */
  readonly claim: Test | undefined;
  /** `unless they are audited`, also on the next line. */
  readonly exceptions: readonly Span[];
  /** The meanings of the words that were not read as an action or as a reason. */
  readonly remarks: string;
  /** It says that it overrides other rules. */
  readonly overrides: boolean;
  /** The words that put its WHEN in a list of which only the first match applies. */
  readonly firstMatch: Span | undefined;
  readonly totality: Totality | undefined;
  /** Where the last heading before it starts, or -1. */
  readonly section: number;
}

/** Words that say that every case gets an outcome. */
export interface Totality extends Span {
  /** `DESCRIPTION The fare of every passenger` hints at it, `every reading gets a status` states it. */
  readonly strength: "hinted" | "stated" | "exactly-one";
}

export type Force = "must" | "must-not";

/** One verb with one object. `NEVER edit or sign a contract` has two. */
export interface RuleAction extends Span {
  readonly force: Force;
  readonly verb: Term;
  /** The noun at the head of the object. */
  readonly object: Term | undefined;
  /** The object's modifiers, the adverbs and what follows prepositions. */
  readonly details: readonly Term[];
  /** What the action is done for: `to trace it`. */
  readonly purpose: readonly Term[];
  readonly settings: readonly Setting[];
  /** That of its rule, with its own `if` or `when`. */
  readonly condition: Condition;
  /** It is ordered or forbidden by itself, and not as one of several choices or only together with another. */
  readonly isFirm: boolean;
  /** It comes from a plain passive, which may as well describe what others do: `logs are deleted`. */
  readonly isDescriptive: boolean;
  /** It is forbidden with the word "never". */
  readonly isAbsolute: boolean;
  /** How words other than the verb and nouns were read: `"it" is read as "subscription"`. */
  readonly readings: readonly string[];
}

export interface Term {
  /** A preposition, `how` for an adverb, `that` for a clause, or empty. */
  readonly role: string;
  /** The same for all inflections and synonyms. */
  readonly meaning: string;
  readonly written: string;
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
  /** As written; empty if none is. */
  readonly unit: string;
  /** Of that unit, in the base unit. */
  readonly unitSize: number;
  /** It counts things, so only whole numbers occur. */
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
}

/** Tests that all hold. */
export type Case = readonly Test[];

/** Holds in any of its cases. With one empty case it always holds. */
export type Condition = readonly Case[];
