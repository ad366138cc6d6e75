import { toFileSpan, type Branch, type MappedText, type Span, type Text } from "@adl/parser";
import type { Location } from "../findings/source.ts";
import type { DefiningText } from "./symbols.ts";

/** What is kept of a prompt once its tree is gone. All spans in it are offsets in `content.text`. */
export interface Body extends DefiningText {
  /** As written: line ends, INCLUDE lines and ignore comments are still there. See `expandBody`. */
  readonly content: MappedText;
  /** Asking for those of a skill may parse it again; `actionKeys` tells whether that is worth it. */
  readonly directives: readonly Directive[];
  /** Each `actionKey` and `leadKey` of the directives. */
  readonly actionKeys: readonly number[];
  readonly toolUses: readonly ToolUse[];
  /** Hyphenated names in rules, other than those that the body defines. */
  readonly mentions: readonly Mention[];
  /** In an agent's own prompt: the runs of text that give orders and have a code span. */
  readonly ordersWithCode: readonly Text[];
  readonly includes: readonly Inclusion[];
  /** Whole lines that a build leaves out. */
  readonly ignoreComments: readonly Span[];
}

export function locate(body: Body, span: Span): Location {
  const { start, end } = toFileSpan(body.content, span);
  return { file: body.file, start, end };
}

/** A DEFINE, the whole body, or what stands under a WHEN or a prose heading. */
export interface Scope {
  readonly parent: Scope | undefined;
  /** The DEFINE's category; empty for the others. */
  readonly category: string;
  /** What is in it holds only sometimes. */
  readonly conditional: boolean;
  /** No sibling of the same category stands beside it or beside any scope around it. */
  sole: boolean;
}

/** One thing that a prompt tells the model, reduced to hashes of its normalised words. */
export interface Directive extends Span {
  readonly body: Body;
  /** `action` is what a WHEN orders: its own action, an AND line or a step. */
  readonly kind: "always" | "never" | "assert" | "when" | "action";
  readonly scope: Scope;
  readonly branch: Branch | undefined;
  /** The whole rule with all that is under it; 0 where a repeat means nothing. */
  readonly ruleKey: number;
  /** What is ordered or forbidden; 0 if that is unknown. */
  readonly actionKey: number;
  /** The same without a trailing explanation, such as ` - it is slow`; 0 if there is none. */
  readonly leadKey: number;
}

export interface ToolUse extends Span {
  readonly name: string;
  /** The rule tells the model to call it, as opposed to forbidding or describing it. */
  readonly ordered: boolean;
  /** It stands in a NEVER, which is no use of the tool. */
  readonly forbidden: boolean;
  /** Tools that the same sentence offers instead: `use a() or b()`. */
  readonly alternatives: readonly string[];
}

export interface Mention extends Span {
  readonly name: string;
  /** The name defined in the same body that it is one slip away from. */
  readonly localSlip?: string;
}

export interface Inclusion extends Span {
  readonly pathSpan: Span;
  readonly scope: Scope;
  /** The included file, with links resolved; nothing if the INCLUDE is wrong. */
  readonly target: string | undefined;
}
