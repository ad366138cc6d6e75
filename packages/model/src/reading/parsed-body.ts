import type { Call, Placeholder, Skim, Statement, Tree } from "@adl/parser";
import type { Body, ToolUse } from "../project/body.ts";
import type { Format } from "../project/resources.ts";
import type { EmbeddedText } from "./embedded.ts";

/** What a prompt is for, and what it is written in. `prompt` is an agent's own. */
export interface BodyUse {
  readonly role: "skill" | "module" | "fragment" | "hint" | "prompt";
  readonly format: Format;
}

/** Whether a text is ADL by where it stands. Other texts are mostly prose, and ADL only if they show it. */
export function isAlwaysAdl({ role, format }: BodyUse): boolean {
  return role !== "prompt" && (format === "manifest" || format === "source");
}

/** What one walk over a prompt's tree finds. */
export interface Bindings {
  /** Every statement, in the order of the source. */
  readonly statements: readonly Statement[];
  /** It has a rule that starts with a keyword, or a constant. */
  readonly hasRules: boolean;
  readonly calls: readonly Call[];
  /** The calls that stand in a NEVER. */
  readonly forbiddenCalls: ReadonlySet<Call> | undefined;
  readonly placeholders: readonly Placeholder[];
  readonly toolUses: readonly ToolUse[];
}

/**
 * A prompt with its tree and symbols. Offsets are in its own text. Prose is parsed only when `tree` or `symbols` is
 * read, so a rule first asks what is cheaper to know.
 */
export interface ParsedBody extends EmbeddedText {
  readonly use: BodyUse;
  readonly skim: Skim;
  readonly tree: Tree;
  readonly symbols: Bindings;
  /** The rules of ADL apply to it, as they do not to prose. */
  readonly isAdl: boolean;
  /** Prose too may have an ALWAYS or a NEVER. Without any keyword it has no need of a tree. */
  readonly mayHaveRules: boolean;
  /** Where the text passed a limit, if it has been parsed. */
  readonly overflow: Tree["overflow"];
  readonly summary: Body;
}
