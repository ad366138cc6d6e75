// Reads a model's reply. Its words are untrusted, and are only ever shown as text.

import { FINDING_KINDS, type ReviewStatement } from "@adl/checker";
import { asList, asRecord } from "@adl/util";
import { parseJson } from "../../projects/settings.ts";
import type { Request } from "./request.ts";

export interface Proposal {
  readonly kind: string;
  readonly statements: readonly ReviewStatement[];
  readonly situation: string;
  readonly why: string;
}

export interface Answer {
  /** The id of the request, if the reply repeats it. */
  readonly request: string | undefined;
  readonly findings: readonly Readonly<Record<string, unknown>>[];
}

/** Why a finding is not taken. */
export type Dropped = "unknownId" | "noSituation" | "neverMeet" | "known";

const LONGEST_ANSWER = 1_000_000;
const LONGEST_SENTENCE = 600;
const MOST_STATEMENTS = 8;
const FENCE = "```";

/** A model may think aloud first, and may put its JSON in a block of code, which must then be the only one and end the reply. */
export function parseAnswer(reply: string): Answer | { readonly error: string } {
  if (reply.length > LONGEST_ANSWER) return { error: "the answer is longer than a million characters" };
  const said = (/^\s*<think>/.test(reply) ? reply.slice(reply.indexOf("</think>") + "</think>".length) : reply).trim();
  if (said === "") return { error: "the answer is empty" };
  const [, block, ...rest] = said.split(new RegExp(`^${FENCE}\\w*[ \\t\\r]*$`, "m"));
  const data = asRecord(parseJson(block !== undefined && rest.join("\0") === "" && rest.length > 0 ? block : said));
  const findings = asList(data?.findings).map(asRecord);
  if (!Array.isArray(data?.findings) || !findings.every((finding) => finding !== undefined))
    return { error: `the answer is not JSON of the form {"findings": […]}${data ? "" : ", or it was cut short"}` };
  return { request: typeof data.request === "string" ? data.request : undefined, findings };
}

/** `mask` takes the secrets out of a sentence. */
export function verify(
  { kind, rules, situation, why }: Answer["findings"][number],
  request: Request,
  mask: (text: string) => string,
): Proposal | Dropped {
  const sentence = (value: unknown): string => {
    const words =
      typeof value === "string"
        ? mask(value)
            .replace(/[\s\p{C}]+/gu, " ")
            .trim()
        : "";
    return words.length > LONGEST_SENTENCE ? `${words.slice(0, LONGEST_SENTENCE).replace(/\S{0,40}$/, "")}…` : words;
  };
  const cited = asList(rules).map((id) => request.statementOf(String(id).replace(/[[\]\s]/g, "")));
  if (cited.length === 0 || !cited.every((statement) => statement !== undefined)) return "unknownId";
  const statements = [...new Set(cited)].slice(0, MOST_STATEMENTS);
  if (!/[\p{L}\p{N}]/u.test(sentence(situation))) return "noSituation";
  if (!request.meet(statements)) return "neverMeet";
  if (request.isSettled(statements)) return "known";
  // A model that follows no schema also writes "Two values".
  const name = typeof kind === "string" ? (kind.toLowerCase().match(/[a-z]+/g) ?? []).join("-") : "";
  return {
    kind: Object.hasOwn(FINDING_KINDS, name) ? name : "other",
    statements,
    situation: sentence(situation),
    why: sentence(why),
  };
}
