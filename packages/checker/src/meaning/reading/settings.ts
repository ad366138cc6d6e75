// Finds the values that an action gives to things: a limit, a format or language, what to lead with, a status.

import type { Setting, Term } from "@adl/model";
import {
  isAssigning,
  isClosing,
  isLabelling,
  isLeading,
  isLightVerb,
  isSingleValued,
  isSizing,
  isSlotNoun,
  isWholeAnswer,
  slotsOf,
} from "../lexicon/lexicon.ts";
import type { Complements } from "./complements.ts";
import { dimensionOf, quantityOf } from "./terms.ts";

const NO_SETTINGS: readonly Setting[] = [];
const LIMIT_ROLES = new Set(["", "in", "to", "for", "with"]);

/** These take a slot's value as their object: `use JSON`. */
const CHOOSING_VERBS = new Set(["use", "output", "return", "write", "speak", "answer", "keep", "create", "be", "give"]);
/** These may be done again with another value: `include a summary in Welsh`. */
const ADDING_VERBS = new Set(["include", "add", "attach", "offer"]);
/** What these give is an outcome, if it is a string: `report "normal"`. */
const REPORTING_VERBS = new Set(["report", "answer", "return", "output", "say", "call", "label", "classify"]);
const GRADING_VERBS = new Set(["rate", "grade", "rank", "classify", "label"]);
/** These give one of a kind: `charge the child fare`. The others may give several. */
const AWARDING_VERBS = new Set(["charge", "assign", "award", "set", "choose"]);
const APPLYING_VERBS = new Set(["give", "apply", "use", "offer", "book", "recommend"]);

function subjectOf(terms: readonly Term[], verb?: string): string[] {
  const meanings = terms.map(({ meaning }) => meaning).filter((meaning) => !isWholeAnswer(meaning));
  return [...new Set(verb === undefined || isLightVerb(verb) ? meanings : [...meanings, verb])].sort();
}

function limitOf(verb: string, terms: readonly Term[], { comparisons }: Complements): Setting | undefined {
  const [only] = comparisons;
  if (!only || comparisons.length > 1 || only.piece.comparator === "!=" || !LIMIT_ROLES.has(only.role))
    return undefined;
  const { piece, followsNoun } = only;
  const value = quantityOf(piece);
  // A number alone is a name, as in `open port 443`.
  if (!value.unit && !piece.comparator && (!isAssigning(verb) || verb === "write") && verb !== "be") return undefined;
  // `flag orders over $500` picks some orders out, and so does `add one operator`.
  const picksOut = followsNoun
    ? !isSizing(verb) && value.unit !== "times" && !piece.text.startsWith("at ")
    : only.role === "for" && !piece.comparator;
  const subject = subjectOf(
    terms.filter(({ written }) => written !== piece.text),
    verb === "set" ? undefined : verb,
  );
  return {
    slot: `amount ${dimensionOf(piece)}`.trim(),
    subject,
    value,
    exclusion: picksOut || (verb === "add" && !piece.comparator) ? "never" : "always",
  };
}

function slotSettings(verb: string, all: readonly Term[]): Setting[] {
  const isPlain = all.some(({ written }) => written === "plain");
  const terms = all.map((term) =>
    isPlain && term.written === "text" ? { ...term, meaning: "plaintext", written: "plain text" } : term,
  );
  const values = terms.filter(({ meaning }) => slotsOf(meaning).length > 0);
  const value = values.at(-1);
  if (!value || values.length > 1) return [];
  const { role, meaning } = value;
  const others = terms.filter((term) => term !== value);
  const isManner = role === "in" || role === "as" || (role === "with" && isLightVerb(verb));
  const standsAlone = others.every(
    (term) => term.role !== role || isSlotNoun(term.meaning) || isWholeAnswer(term.meaning),
  );
  if (!standsAlone || !(isManner || (role === "" && CHOOSING_VERBS.has(verb)))) return [];
  const isOnly = others.some(({ written }) => written === "only");
  return slotsOf(meaning).map((slot) => ({
    slot,
    subject: subjectOf(
      others.filter((term) => term.role !== role && !/^(?:tone|language|format|style)$/.test(term.written)),
      verb,
    ),
    value: [value],
    // An answer may use both tables and bullets.
    exclusion: (slot === "layout" && !isManner && !isOnly) || ADDING_VERBS.has(verb) ? "never" : "always",
  }));
}

function edgeSetting(verb: string, terms: readonly Term[]): Setting | undefined {
  const head = terms.at(-1);
  const isPutFirst =
    (verb === "include" || verb === "give" || verb === "mention") &&
    head?.role === "" &&
    terms.length === 2 &&
    terms[0]?.written === "first";
  if (isPutFirst) return { slot: "opening", subject: [], value: [head], exclusion: "always" };
  const value = terms.findLast(({ role }) => role === "with");
  if (!value || !(isLeading(verb) || isClosing(verb))) return undefined;
  const subject = subjectOf(terms.filter(({ role }) => role !== "with"));
  return { slot: isLeading(verb) ? "opening" : "ending", subject, value: [value], exclusion: "always" };
}

function assignment(verb: string, terms: readonly Term[]): Setting | undefined {
  const object = terms.at(-1);
  if (object?.role === "" && object.meaning.startsWith('"') && REPORTING_VERBS.has(verb))
    return { slot: "outcome", subject: subjectOf(terms.slice(0, -1)), value: [object], exclusion: "label" };
  // `rate the supplier low`.
  if (object && terms.length === 2 && GRADING_VERBS.has(verb) && terms.every(({ role }) => role === ""))
    return { slot: "outcome", subject: subjectOf(terms.slice(0, 1)), value: [object], exclusion: "label" };
  // One may write to several people, but in only one form.
  const roles = /^(?:write|express|format)$/.test(verb) ? ["as"] : ["to", "as", "by"];
  const value = terms.filter(
    ({ role, written }) => roles.includes(role) || (verb === "round" && /^(?:up|down)$/.test(written)),
  );
  const rest = terms.filter((term) => !value.includes(term));
  const noun = rest.find(({ role, meaning }) => role === "" && isSingleValued(meaning));
  const subject = rest.map(({ meaning }) => meaning).sort();
  if (value.length > 0 && (isAssigning(verb) || isLabelling(verb) || verb === "be")) {
    const setsNoun = noun !== undefined && value[0]?.role !== "by";
    if (verb === "be" && !setsNoun) return undefined;
    const exclusion = setsNoun || isAssigning(verb) ? "always" : "label";
    return {
      slot: setsNoun || verb === "set" ? "value" : `${verb} ${value[0]?.role ?? ""}`,
      subject,
      value,
      exclusion,
    };
  }
  const kind = rest.filter((term) => term.role === "" && term !== noun);
  if (!noun || kind.length === 0 || !(AWARDING_VERBS.has(verb) || APPLYING_VERBS.has(verb))) return undefined;
  const isNamed = kind.some(({ written }) => /^["“A-Z]/.test(written));
  return {
    slot: "value",
    subject: terms.flatMap((term) => (kind.includes(term) ? [] : term.meaning)).sort(),
    value: kind,
    exclusion: AWARDING_VERBS.has(verb) || isNamed ? "always" : "label",
  };
}

/** Whether the verb gives its object a value, even where no number or slot is named. */
export function givesValue(verb: string): boolean {
  return (
    isAssigning(verb) ||
    isLeading(verb) ||
    isClosing(verb) ||
    isLabelling(verb) ||
    AWARDING_VERBS.has(verb) ||
    APPLYING_VERBS.has(verb)
  );
}

export function settingsOf(verb: string, complements: Complements): readonly Setting[] {
  const { object, details } = complements;
  const terms = object ? [...details, object] : details;
  const limit = limitOf(verb, terms, complements);
  if (limit) return [limit];
  const slots = slotSettings(verb, terms);
  if (slots.length > 0) return slots;
  const setting = edgeSetting(verb, terms) ?? assignment(verb, terms);
  return setting ? [setting] : NO_SETTINGS;
}
