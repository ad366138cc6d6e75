// A review by a model, as far as it needs no model. This file has the format of adl-review.json. prompts.ts says who gets
// which texts, statements.ts what can be cited in them, and standing.ts which recorded findings still hold, and where.

import { compareText, type SourceFile } from "@adl/model";
import { asRecord } from "@adl/util";

export const REVIEW_FILE = "adl-review.json";
const VERSION = 1;

/** A statement is known by its words, so that it is found again wherever it moves. */
export interface Citation {
  /** From the project's root. */
  readonly file: string;
  /** The file is a page that a skill links to. */
  readonly isPage?: boolean | undefined;
  readonly text: string;
  /** The words of the statements that it is nested under, and of those nested under it. */
  readonly context?: string | undefined;
  /** How many with the same words stand before it in its file. */
  readonly repeat?: number | undefined;
}

export interface RecordedFinding {
  readonly kind: string;
  readonly statements: readonly Citation[];
  readonly situation: string;
  readonly why: string;
  readonly model: string;
  /** The reason, once a person has dismissed it. */
  readonly dismissed?: string | undefined;
}

export interface ReviewedPrompt {
  /** That of its agent or skill. */
  readonly file: string;
  /** Of all that the model was shown of it. */
  readonly digest: string;
  readonly model: string;
  /** Only while a prompt that takes several requests is unfinished: those that are answered. */
  readonly answered?: readonly string[] | undefined;
}

export interface ReviewRecord {
  /** By a name such as `agent/lead`. */
  readonly reviewed: Map<string, ReviewedPrompt>;
  /** By id. */
  readonly findings: Map<string, RecordedFinding>;
}

/** Says what is wrong with the file, in words that follow its name. */
export class BrokenRecord extends Error {}

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === "string";
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.length > 0 && value.every(test);
const shaped =
  (fields: Readonly<Record<string, Test>>): Test =>
  (value) =>
    Object.entries(fields).every(([key, test]) => test(asRecord(value)?.[key]));

const isReviewed = shaped({ file: isText, digest: isText, model: isText, answered: optional(listOf(isText)) });
const isFinding = shaped({
  kind: isText,
  statements: listOf(
    shaped({ file: isText, text: isText, context: optional(isText), repeat: optional(Number.isInteger) }),
  ),
  situation: isText,
  why: isText,
  model: isText,
  dismissed: optional(isText),
});

export function parseRecord({ text, unreadable }: SourceFile): ReviewRecord {
  if (unreadable !== undefined) throw new BrokenRecord(`cannot be read: ${unreadable}`);
  let data: Readonly<Record<string, unknown>> | undefined;
  try {
    data = asRecord(JSON.parse(text));
  } catch {
    throw new BrokenRecord(/^<{7} /m.test(text) ? "has the markers of a merge conflict" : "is not JSON");
  }
  if (Number(data?.version) > VERSION) throw new BrokenRecord("was written by a later version of adl");
  const entriesOf = <Entry>(section: string, test: Test): Map<string, Entry> => {
    const entries = asRecord(data?.[section]);
    if (data?.version !== VERSION || !entries) throw new BrokenRecord("is not the record of a review");
    const [wrong] = Object.entries(entries).find(([, entry]) => !test(entry)) ?? [];
    if (wrong !== undefined) throw new BrokenRecord(`has a damaged entry, ${JSON.stringify(wrong)}`);
    return new Map(Object.entries(entries) as [string, Entry][]);
  };
  return { reviewed: entriesOf("reviewed", isReviewed), findings: entriesOf("findings", isFinding) };
}

/** Sorted, with no dates, and several lines to an entry, so that git can merge changes to different entries. */
export function formatRecord({ reviewed, findings }: ReviewRecord): string {
  const sorted = (entries: ReadonlyMap<string, unknown>): unknown =>
    Object.fromEntries([...entries].sort(([a], [b]) => compareText(a, b)));
  return `${JSON.stringify({ version: VERSION, reviewed: sorted(reviewed), findings: sorted(findings) }, undefined, 2)}\n`;
}
