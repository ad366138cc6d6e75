// What names stand for. The checker's symbols/ finds these, for the checks and for the editor alike.

import type { Location } from "../findings/source.ts";
import type { DefiningText, Definition } from "./definitions.ts";
import type { Resource } from "./resources.ts";

/** A constant, a component or another name that a text defines. */
export interface Local {
  readonly text: DefiningText;
  readonly definition: Definition;
}

/** A subject of conditions, or a member of its list. */
export interface SubjectSymbol {
  readonly kind: "subject" | "member";
  readonly name: string;
  readonly subject: string;
  /** The subject's, in words, if it is known. */
  readonly type: string | undefined;
  /** What gives the subject its type. */
  readonly origin: "declaration" | "assertion" | "constant" | "schema" | "uses";
  /** The tool that has the schema. */
  readonly tool: string | undefined;
  /** A subject that nothing declares is defined by its first use. */
  readonly definitions: readonly Location[];
  /** The names of the subjects that are read with it, or of all members of its list. */
  readonly siblings: readonly string[];
}

type Several<Member> = readonly [Member, ...Member[]];

/**
 * What a name stands for. It has several definitions if they are duplicates, stand in different branches of a template,
 * or reach one text through different prompts.
 */
export type NameSymbol =
  | { readonly kind: "resource"; readonly name: string; readonly resources: Several<Resource> }
  | { readonly kind: "local"; readonly name: string; readonly locals: Several<Local> }
  | SubjectSymbol
  | { readonly kind: "tool"; readonly name: string }
  /** Its name is its absolute path. */
  | { readonly kind: "file"; readonly name: string };

/**
 * A reference stands where only a name can. A mention has the same letters, and may mean something else. A paraphrase
 * means the same in other words, as `the order is 30 days old` does the order age.
 */
export type NameRole = "definition" | "reference" | "mention" | "paraphrase";

export interface NameUse extends Location {
  readonly symbol: NameSymbol;
  readonly role: NameRole;
}
