// Finds the values that an action gives to things: a limit, a format or language, what to lead with, a status.

import type { Word } from "@adl/parser";
import type { Complements, Setting, Term } from "../form.ts";
import { meaningOf, slotsOf } from "../lexicon/lexicon.ts";
import { setOf, SINGLE_VALUED_NOUNS, SLOT_NOUNS, WHOLE_ANSWER_WORDS } from "../lexicon/nouns.ts";
import { ASSIGNING_VERBS, LABELLING_VERBS, LIGHT_VERBS, SIZING_VERBS } from "../lexicon/verbs.ts";
import { AFTER_NOUN } from "./complements.ts";
import { dimensionOf, quantityOf } from "./terms.ts";

const NO_SETTINGS: readonly Setting[] = [];
const LIMIT_ROLES = new Set(["", AFTER_NOUN, "in", "to", "for", "with"]);

/** These take a slot's value as their object: `use JSON`. */
const CHOOSING_VERBS = setOf("use output return write speak answer keep create be give");
/** These may be done again with another value: `include a summary in Welsh`. */
const ADDING_VERBS = setOf("include add attach offer");
/** What these give is an outcome, if it is a string: `report "normal"`. */
const REPORTING_VERBS = setOf("report answer return output say call label classify");
const GRADING_VERBS = setOf("rate grade rank classify label");
/** These give one of a kind: `charge the child fare`. The others may give several. */
const AWARDING_VERBS = setOf("charge assign award set choose");
const APPLYING_VERBS = setOf("give apply use offer book recommend");

const PUTTING_VERBS = setOf("include give mention");
const LEADING_VERBS = setOf("lead start open");
const CLOSING_VERBS = setOf("end close finish conclude");
function subjectOf(terms: readonly Term[], verb?: string): string[] {
  const meanings = terms.map(({ meaning }) => meaning).filter((meaning) => !WHOLE_ANSWER_WORDS.has(meaning));
  return [...new Set(verb === undefined || LIGHT_VERBS.has(verb) ? meanings : [...meanings, verb])].sort();
}

function limitOf(verb: string, terms: readonly Term[]): Setting | undefined {
  const [only, other] = terms.filter(({ word }) => word.comparison);
  const comparison = only?.word.comparison;
  if (!comparison || other || comparison.comparator === "!=" || !LIMIT_ROLES.has(only.role)) return undefined;
  const { comparator } = comparison;
  const value = quantityOf(comparison);
  // A number alone is a name, as in `open port 443`.
  if (!value.unit && !comparator && (!ASSIGNING_VERBS.has(verb) || verb === "write") && verb !== "be") return undefined;
  // `flag orders over $500` picks some orders out, and so does `add one operator`.
  const picksOut =
    only.role === AFTER_NOUN
      ? !SIZING_VERBS.has(verb) && value.unit !== "times" && !only.word.text.startsWith("at ")
      : !comparator && (only.role === "for" || verb === "add");
  return {
    slot: `amount ${dimensionOf(comparison)}`.trim(),
    subject: subjectOf(
      terms.filter((term) => term !== only),
      verb === "set" ? undefined : verb,
    ),
    value,
    exclusion: picksOut ? "never" : "always",
  };
}

function slotSettings(verb: string, all: readonly Term[]): Setting[] {
  const isPlain = all.some(({ word }) => word.text === "plain");
  const terms = all.map((term) =>
    isPlain && term.word.text === "text"
      ? { ...term, meaning: "plaintext", word: { ...term.word, text: "plain text" } }
      : term,
  );
  const values = terms.filter(({ meaning }) => slotsOf(meaning));
  const value = values.at(-1);
  if (!value || values.length > 1) return [];
  const { role, meaning } = value;
  const others = terms.filter((term) => term !== value);
  const isManner = role === "in" || role === "as" || (role === "with" && LIGHT_VERBS.has(verb));
  const standsAlone = others.every(
    (term) => term.role !== role || SLOT_NOUNS.has(term.meaning) || WHOLE_ANSWER_WORDS.has(term.meaning),
  );
  if (!standsAlone || !(isManner || (role === "" && CHOOSING_VERBS.has(verb)))) return [];
  const isOnly = others.some(({ word }) => word.text === "only");
  return (slotsOf(meaning) ?? []).map((slot) => ({
    slot,
    subject: subjectOf(
      others.filter((term) => term.role !== role && !/^(?:tone|language|format|style)$/.test(term.word.text)),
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
    PUTTING_VERBS.has(verb) && head?.role === "" && terms.length === 2 && terms[0]?.word.text === "first";
  if (isPutFirst) return { slot: "opening", subject: [], value: [head], exclusion: "always" };
  const value = terms.findLast(({ role }) => role === "with");
  if (!value || !(LEADING_VERBS.has(verb) || CLOSING_VERBS.has(verb))) return undefined;
  const subject = subjectOf(terms.filter(({ role }) => role !== "with"));
  return { slot: LEADING_VERBS.has(verb) ? "opening" : "ending", subject, value: [value], exclusion: "always" };
}

function assignment(verb: string, terms: readonly Term[]): Setting | undefined {
  const object = terms.at(-1);
  if (object?.role === "" && object.meaning.startsWith('"') && REPORTING_VERBS.has(verb))
    return { slot: "outcome", subject: subjectOf(terms.slice(0, -1)), value: [object], exclusion: "label" };
  // `call it "moderate"`.
  const name = terms.find(({ role }) => role === "as");
  if (verb === "call" && name) return { slot: "outcome", subject: [], value: [name], exclusion: "label" };
  // `rate the supplier low`.
  if (object && terms.length === 2 && GRADING_VERBS.has(verb) && terms.every(({ role }) => role === ""))
    return { slot: "outcome", subject: subjectOf(terms.slice(0, 1)), value: [object], exclusion: "label" };
  // One may write to several people, but in only one form.
  const roles = /^(?:write|express|format)$/.test(verb) ? ["as"] : ["to", "as", "by"];
  const value = terms.filter(
    ({ role, word }) => roles.includes(role) || (verb === "round" && word.kind.sense === "particle"),
  );
  const rest = terms.filter((term) => !value.includes(term));
  const noun = rest.find(({ role, meaning }) => role === "" && SINGLE_VALUED_NOUNS.has(meaning));
  const subject = rest.map(({ meaning }) => meaning).sort();
  if (value.length > 0 && (ASSIGNING_VERBS.has(verb) || LABELLING_VERBS.has(verb) || verb === "be")) {
    const setsNoun = noun !== undefined && value[0]?.role !== "by";
    if (verb === "be" && !setsNoun) return undefined;
    const exclusion = setsNoun || ASSIGNING_VERBS.has(verb) ? "always" : "label";
    return {
      slot: setsNoun || verb === "set" ? "value" : `${verb} ${value[0]?.role ?? ""}`,
      subject,
      value,
      exclusion,
    };
  }
  const kind = rest.filter((term) => term.role === "" && term !== noun);
  if (!noun || kind.length === 0 || !(AWARDING_VERBS.has(verb) || APPLYING_VERBS.has(verb))) return undefined;
  const isNamed = kind.some(({ word }) => word.kind.tag === "Literal");
  return {
    slot: "value",
    subject: terms.flatMap((term) => (kind.includes(term) ? [] : term.meaning)).sort(),
    value: kind,
    exclusion: AWARDING_VERBS.has(verb) || isNamed ? "always" : "label",
  };
}

/** Whether a rule with these words and verbs could have a setting. */
export function mayGiveValue(words: readonly Word[], verbs: readonly string[]): boolean {
  const assigns = (verb: string): boolean =>
    ASSIGNING_VERBS.has(verb) || LABELLING_VERBS.has(verb) || LEADING_VERBS.has(verb) || CLOSING_VERBS.has(verb);
  const isValue = (word: Word): boolean => {
    if (word.kind.sense === "string") return verbs.some((verb) => REPORTING_VERBS.has(verb));
    const meaning = meaningOf(word.base);
    return (
      word.comparison !== undefined ||
      slotsOf(meaning) !== undefined ||
      SINGLE_VALUED_NOUNS.has(meaning) ||
      meaning === "plain" ||
      (meaning === "first" && verbs.some((verb) => PUTTING_VERBS.has(verb))) ||
      (word.kind.sense === "it" && verbs.includes("call"))
    );
  };
  return verbs.some(assigns) || words.some(isValue);
}

export function settingsOf(verb: string, { object, details }: Complements): readonly Setting[] {
  const terms = object ? [...details, object] : details;
  if (
    !mayGiveValue(
      terms.map(({ word }) => word),
      [verb],
    ) &&
    verb !== "call"
  )
    return NO_SETTINGS;
  const limit = limitOf(verb, terms);
  if (limit) return [limit];
  const slots = slotSettings(verb, terms);
  if (slots.length > 0) return slots;
  const setting = edgeSetting(verb, terms) ?? assignment(verb, terms);
  return setting ? [setting] : NO_SETTINGS;
}
