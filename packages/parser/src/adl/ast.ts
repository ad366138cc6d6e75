import type { Span } from "../text/span.ts";

export type Dialect = "prompt" | "scenario";

export interface Tree {
  readonly text: string;
  readonly dialect: Dialect;
  readonly statements: readonly Statement[];
  /** Lines that start with `#`, and those of HTML comments. They may stand anywhere, so they are kept beside the tree. */
  readonly comments: readonly Span[];
  /** Words that were read as a keyword although they are not spelt as one. */
  readonly misspellings: readonly Keyword[];
  /** The marker of a code fence that runs to the end of the text, because nothing closes it. */
  readonly unclosedFence: Span | undefined;
  /** Where the text passed a limit. The tree is then empty, since a part of one would only mislead. */
  readonly overflow: (Span & { readonly limit: "nesting" | "statements" }) | undefined;
}

export interface Keyword extends Span {
  /** The right spelling. */
  readonly word: string;
}

/** A run of words, continuation lines included. It is empty where the author wrote nothing. */
export interface Text extends Span {
  readonly inlines: readonly Inline[];
}

interface Node extends Span {
  /** What is nested under the statement, or follows it on its line. The span covers these too. */
  readonly body: readonly Statement[];
}

/** `DEFINE COMPONENT name AS alias`, with everything in its scope as the body. */
export interface Define extends Node {
  readonly kind: "define";
  readonly keyword: Keyword;
  /** `SYSTEM`, `DOMAIN`, `COMPONENT` or any other kind; empty if none is written. */
  readonly category: string;
  readonly name: Span;
  readonly alias: Span | undefined;
  /** The end of the DEFINE line. */
  readonly headEnd: number;
}

/** `type` is no value: `DEFINE refund amount AS money in USD` declares what a subject of conditions is. */
export type ConstantType = "text" | "integer" | "duration" | "list" | "unknown" | "type";

export interface Constant extends Node {
  readonly kind: "constant";
  readonly keyword: Keyword;
  readonly name: Span;
  /** `AS`, or what stands in its place. */
  readonly separator: Span;
  readonly value: Text;
  readonly type: ConstantType;
}

export type ClauseWord = "DESCRIPTION" | "REQUIRES" | "ALWAYS" | "NEVER" | "ASSERT";

export interface Clause extends Node {
  readonly kind: "clause";
  readonly keyword: Keyword & { readonly word: ClauseWord };
  readonly text: Text;
}

export interface When extends Node {
  readonly kind: "when";
  readonly keyword: Keyword;
  readonly condition: Text;
  /** `THEN` or `:`. Without one the action is empty and all the words are in the condition. */
  readonly separator: Keyword | undefined;
  readonly action: Text;
  /** How many statements of the body come before THEN, and so list conditions. */
  readonly conditionItems: number;
}

/** A further `AND` or `THEN` line of a rule. */
export interface Continuation extends Node {
  readonly kind: "continuation";
  readonly keyword: Keyword;
  readonly text: Text;
  /** A THEN that continues no rule. */
  readonly stray: boolean;
}

export interface Foreach extends Node {
  readonly kind: "foreach";
  readonly keyword: Keyword;
  readonly variable: Span;
  readonly collection: Span;
  readonly text: Text;
}

export interface Include extends Node {
  readonly kind: "include";
  readonly keyword: Keyword;
  /** Without its quotes. */
  readonly path: Span;
}

/** A list item or a `STEP n:`. */
export interface Item extends Node {
  readonly kind: "item";
  readonly marker: Span;
  readonly text: Text;
}

export interface Prose extends Node {
  readonly kind: "prose";
  readonly text: Text;
}

/** A code fence, indented code or a table: nothing in it is ADL. */
export interface Verbatim extends Node {
  readonly kind: "fence" | "table";
}

export type Statement = Define | Constant | Clause | When | Continuation | Foreach | Include | Item | Prose | Verbatim;

export interface Quoted extends Span {
  readonly kind: "string" | "code";
}

/** `${agent.tools}` or `<pod>`. */
export interface Placeholder extends Span {
  readonly kind: "placeholder" | "blank";
  readonly name: string;
}

/** A word with a hyphen or an underscore in it, which may name a component, a resource or a tool. */
export interface Name extends Span {
  readonly kind: "name";
  readonly name: string;
}

export interface Call extends Span {
  readonly kind: "call";
  readonly name: string;
  readonly arguments: readonly Argument[];
  /** The parentheses hold more than named arguments, such as `...` or an expression. */
  readonly partial: boolean;
}

export interface Argument extends Span {
  readonly name: string;
  readonly value: Value;
}

/** `hole` fits any type; `word` is unquoted text, which may name a constant. */
export type ValueType = "string" | "integer" | "number" | "boolean" | "null" | "array" | "object" | "word" | "hole";

export interface Value extends Span {
  readonly type: ValueType;
  /** Without quotes. */
  readonly text: string;
  readonly items: readonly Value[];
}

export type Inline = Quoted | Placeholder | Name | Call;
