// What names stand for. The checker's symbols/ finds these, for the checks and for the editor alike.

import type { Location } from "../findings/source.ts";
import type { DefiningText, Definition } from "./definitions.ts";
import type { Resource } from "./resources.ts";

/** A constant, a component or another name that a text defines. */
export interface Local {
  readonly text: DefiningText;
  readonly definition: Definition;
}

type Several<Member> = readonly [Member, ...Member[]];

/**
 * What a name stands for. It has several definitions if they are duplicates, stand in different branches of a template,
 * or reach one text through different prompts.
 */
export type NameSymbol =
  | { readonly kind: "resource"; readonly name: string; readonly resources: Several<Resource> }
  | { readonly kind: "local"; readonly name: string; readonly locals: Several<Local> }
  | { readonly kind: "tool"; readonly name: string }
  /** Its name is its absolute path. */
  | { readonly kind: "file"; readonly name: string };

/** A reference stands where only a name can. A mention has the same letters, and may mean something else. */
export type NameRole = "definition" | "reference" | "mention";

export interface NameUse extends Location {
  readonly symbol: NameSymbol;
  readonly role: NameRole;
}
