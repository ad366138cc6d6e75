// The syntax of the words inside a rule. A tree names words by their places, so all runs of words of the same kinds share
// one tree. What the words mean is the checker's business.

/** Places among the words of a run of text. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** What a run of text is by its keyword: after ALWAYS or NEVER comes a verb, after THEN likely an order. */
export type Expected = "verb" | "order" | "statement";

export interface Sentence extends Range {
  /** What comes before a comma and the first clause: `if asked,` or `in production,`. */
  readonly openings: readonly (Qualifier | Complement)[];
  readonly parts: readonly (Clause | Qualifier | Opaque)[];
}

export interface Clause extends Range {
  readonly kind: "clause";
  /** The commas and conjunctions before it. */
  readonly links: Range;
  readonly subject: readonly Complement[];
  readonly group: VerbGroup;
  readonly complements: readonly Complement[];
}

export interface VerbGroup extends Range {
  /** Helpers and adverbs stand before the first. None if a helper or nothing is the verb: `are fine`, `"small"`. */
  readonly verbs: readonly number[];
  /** The word is taken for a verb only because of where it stands. */
  readonly isGuess: boolean;
}

/** An object, or with a preposition a prepositional phrase. The range starts at that. */
export interface NounList extends Range {
  readonly kind: "nouns";
  readonly hasPreposition: boolean;
  readonly members: readonly NounPhrase[];
}

export interface NounPhrase extends Range {
  /** After the determiners: the head, and what stands before and after it. */
  readonly words: Range;
  readonly head: number;
  /** What follows "of". */
  readonly owner: NounPhrase | undefined;
  /** A clause about it. */
  readonly relative: Range | undefined;
}

/** `before you commit`, `without asking`. The range starts at the preposition. */
export interface Subclause extends Range {
  readonly kind: "subclause";
  readonly clause: Clause;
}

/** What is matched word for word. A `purpose` or a `content` (`that it failed`) completes a clause; `opaque` fits nothing. */
export interface Opaque extends Range {
  readonly kind: "opaque" | "purpose" | "content" | "adverb";
}

export type Complement = NounList | Subclause | Opaque;

export interface Qualifier extends Range {
  readonly kind: "qualifier";
  readonly sense: "if" | "unless" | "because" | "example" | "contrast";
}

/** One thing that is true or false: `the node is not cordoned`. */
export interface TestSyntax extends Range {
  readonly kind: "test";
  /** Where the subject ends. */
  readonly verb: number;
}

export interface JunctionSyntax {
  readonly kind: "all" | "any" | "not";
  readonly operands: readonly ConditionSyntax[];
}

export type ConditionSyntax = TestSyntax | JunctionSyntax;
