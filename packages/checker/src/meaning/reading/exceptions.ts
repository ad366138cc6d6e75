// Tells the sentences and parentheses that make an exception to a rule from those that only add to it.

import type { Sentence, Span, Word } from "@adl/parser";
import type { Exception } from "../form.ts";
import { setOf } from "../lexicon/nouns.ts";
import { meaningOfWord } from "./terms.ts";
import { VERDICTS } from "./voice.ts";

const EXCEPTING = setOf("exception exempt");
/** A phrase that starts with one of these says where or when a rule holds. */
const NARROWING = setOf("in for with before after without");
const PLACES = setOf("outside during across under above below");

/**
 * `Exception: students`, `unless it is empty`, `this does not apply to drafts`, or `- in production`. Words with no
 * clause count only where they follow a rule.
 */
export function isException(said: readonly Word[], { parts, openings }: Sentence, followsRule: boolean): boolean {
  const isDenied = said.some(({ kind }) => kind.sense === "no" || kind.sense === "not" || kind.sense === "never");
  if (said.some(({ base }) => EXCEPTING.has(base)))
    return !isDenied && !said.some(({ text }) => /^(?:raise|throw|catch)/.test(text));
  const lead = said[0]?.kind.sense ?? "";
  if (isDenied && said.some(({ base }) => base === "apply") && lead !== "do") return true;
  const isAboutRule = lead === "this" && said.some(({ base }) => base === "apply" || base === "hold");
  if (isAboutRule && said.some(({ text }) => text.startsWith("only"))) return true;
  if (!followsRule || openings.length > 0 || parts.some(({ kind }) => kind === "clause")) return false;
  const [first] = parts;
  if (first?.kind === "qualifier") return first.sense === "unless" || first.sense === "if";
  return NARROWING.has(lead) || lead === "only";
}

/** `(in production)`, `(unless asked)`, `(drafts are fine)`. */
export function exceptionInAside(said: readonly Word[], span: Span): Exception | undefined {
  const [first, second] = said;
  if (first?.kind.sense === "example") return undefined;
  // `(to main)` is a place, and `(to save time)` a reason.
  const isPlace =
    first?.text === "to" ? said.length === 2 || second?.kind.tag === "Determiner" : PLACES.has(first?.text ?? "");
  const narrows =
    isPlace ||
    (first?.comparison?.comparator?.startsWith(">") === true && said.length === 1) ||
    (first?.kind.tag === "Preposition" && NARROWING.has(first.kind.sense));
  if (narrows || said.some(({ kind, base }) => /^(?:unless|if|only)$/.test(kind.sense) || EXCEPTING.has(base)))
    return { ...span, allows: undefined, condition: undefined };
  const isLeave = said.some(({ base }) => VERDICTS.get(base) === "leave");
  return isLeave ? { ...span, allows: said.map(meaningOfWord), condition: undefined } : undefined;
}
