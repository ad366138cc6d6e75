// A template may print text that stands in another file. It asks for that excerpt, and the other file is then read
// again to check it, so that each finding is in the file that has the text.

import type { Span } from "@adl/parser";
import type { Finding } from "../findings/findings.ts";

export interface Excerpt<Context> {
  /** The path of a file, or a name under which files provide a part of themselves. */
  readonly target: string;
  readonly isFile: boolean;
  /** Excerpts with the same id are read once. */
  readonly id: string;
  /** Checks the text, and gives whether it was there. */
  readonly read: (context: Context, part: Span) => boolean;
  /** What the asking file reports if no file has the text. */
  readonly ifMissing?: Finding | undefined;
}

/** What one file asks of others, and has given them. */
export interface ExcerptLog<Context> {
  readonly asked: Excerpt<Context>[];
  readonly provided: string[];
  /** The ids of the excerpts that it holds. */
  readonly found: string[];
}
