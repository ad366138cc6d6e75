import { lineEndAt, sliceOf } from "@adl/parser";
import { redactSecrets } from "@adl/secrets";
import { passageSpansOf } from "../prompts/passages.ts";

export interface Passage {
  /** Its first line in the prompt, from 0. */
  readonly line: number;
  /** Without the indent of its first line, and with its secrets masked. */
  readonly text: string;
  /** Equal for two passages that differ only in spacing. */
  readonly words: string;
  readonly indent: number;
  /** The first line of the statement that it is nested under. */
  readonly under: string | undefined;
}

export function passagesOf(prompt: string): Passage[] {
  const shown = redactSecrets(prompt);
  return passageSpansOf(prompt).map(({ line, indent, parent, ...span }) => ({
    line,
    text: sliceOf(shown, span).replace(new RegExp(`^[ \\t]{0,${indent}}`, "gm"), ""),
    words: sliceOf(prompt, span).replace(/\s+/g, " "),
    indent,
    under: parent && shown.slice(parent.start, lineEndAt(shown, parent.start)).trim(),
  }));
}
