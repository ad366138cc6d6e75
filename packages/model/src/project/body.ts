import { toFileSpan, type Branch, type MappedText, type Span, type Text } from "@adl/parser";
import type { Location } from "../findings/source.ts";
import type { DefiningText } from "./definitions.ts";

/** What is kept of a prompt once its tree is gone. All spans in it are offsets in `content.text`. */
export interface Body extends DefiningText {
  /** As written: line ends, INCLUDE lines and ignore comments are still there. See `expandBody`. */
  readonly content: MappedText;
  /** How many of its rules were understood. The checker keeps the rules themselves here too. */
  readonly rules: { readonly read: number; readonly partlyRead: number; readonly unread: number };
  readonly toolUses: readonly ToolUse[];
  /** Hyphenated names in rules, other than those that the body defines. */
  readonly mentions: readonly Mention[];
  /** Names that can only mean something of the project's, other than those that the body defines. */
  readonly references: readonly Reference[];
  /** In an agent's own prompt: the runs of text that give orders and have a code span. */
  readonly ordersWithCode: readonly Text[];
  readonly includes: readonly Inclusion[];
  /** In a Helm template: the texts that its actions print from elsewhere in the chart. */
  readonly prints?: readonly Print[];
  /** Whole lines that a build leaves out. */
  readonly ignoreComments: readonly Span[];
}

export function locate(body: Pick<Body, "file" | "content">, span: Span): Location {
  const { start, end } = toFileSpan(body.content, span);
  return { file: body.file, start, end };
}

export interface ToolUse extends Span {
  readonly name: string;
  /** The rule tells the model to call it, as opposed to forbidding or describing it. */
  readonly ordered: boolean;
  /** It stands in a NEVER, which is no use of the tool. */
  readonly forbidden: boolean;
  /** By its words alone it is a call of a tool, and not of a function in some code or query. */
  readonly readsAsTool: boolean;
  /** Tools that the same sentence offers instead: `use a() or b()`. */
  readonly alternatives: readonly string[];
}

export interface Mention extends Span {
  readonly name: string;
  /** The name defined in the same body that it is one slip away from. */
  readonly localSlip?: string;
}

export interface Reference extends Span {
  readonly name: string;
  readonly kind: "component" | "section" | "constant" | "skill" | "agent" | "module";
  /** It says "above" or "below", so it means a part of its own text. */
  readonly isLocal: boolean;
}

/** The span is that of the hole which the action leaves. */
export interface Print extends Span {
  /** Of the excerpts that it may print. */
  readonly ids: readonly string[];
  /** It prints all the texts that it finds, as of a list, and not one of them. */
  readonly printsEach: boolean;
  /** Where the action is, in the file. */
  readonly action: Span;
  readonly branch: Branch | undefined;
}

export interface Inclusion extends Span {
  readonly pathSpan: Span;
  /** The included file, with links resolved; nothing if the INCLUDE is wrong. */
  readonly target: string | undefined;
}

/** Whether it takes no text from elsewhere, by INCLUDE or by an action. */
export function standsAlone({ includes, prints }: Body): boolean {
  return includes.length === 0 && !prints;
}
