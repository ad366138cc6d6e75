import type { ConstantType, MappedText, Span } from "@adl/parser";
import type { SourceFile } from "../findings/source.ts";

/** A name that a DEFINE gives. Its own span is that of the name, and all spans are offsets in its text. */
export interface Definition extends Span {
  readonly name: string;
  /** `CONST`, `COMPONENT` or any other word after DEFINE; empty if there is none. */
  readonly category: string;
  /** The statement, with all that is under it. */
  readonly extent: Span;
  /** Where the statement that it stands directly under starts; -1 if there is none. */
  readonly parent: number;
  /** The nearest DEFINE around it, or the whole text. */
  readonly scope: Span;
  /** No scope around it has a sibling, so it holds for all of its text and reaches other texts of the prompt. */
  readonly isTopLevel: boolean;
  /** Only a constant has one. */
  readonly value: (Span & { readonly type: ConstantType }) | undefined;
  /** The text of its DESCRIPTION. */
  readonly description: Span | undefined;
}

/** A prompt or a scenario, as far as names go. */
export interface DefiningText {
  readonly file: SourceFile;
  readonly content: MappedText;
  /** In the order of the source. */
  readonly definitions: readonly Definition[];
  /** Each has the `start` of its line, and the file that it brings in. */
  readonly includes: readonly {
    readonly start: number;
    readonly pathSpan: Span;
    readonly target: string | undefined;
  }[];
}
