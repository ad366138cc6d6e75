// What the checker knows of English nouns and adjectives. Words are in their base forms, and outside the synonyms each
// stands for its meaning.

import { wordsIn } from "@adl/parser";

export const setOf = (list: string): ReadonlySet<string> => new Set(wordsIn(list));

/** Each line is one meaning in every subject, named by its first word. */
export const NOUN_SYNONYMS = `
  answer reply response
  phone telephone
  photo photograph
  folder directory
  bullet bulletpoint
  physician doctor
  surname lastname
  full complete entire whole
  big large
  short brief concise
  fail unsuccessful
  succeed successful
  late overdue
  approve accept
  reject deny decline refuse
  color colour
  license licence
  informal casual
  prose paragraph`;

/** A thing with one of these before it is no longer that thing: a masked number is not the number. */
export const ALTERING_WORDS = setOf(`
  mask redact anonymize pseudonymize hash encrypt obfuscate sanitize truncate partial fake dummy mock draft blank
  provisional preliminary placeholder sample example fictional synthetic test simulate dryrun --dry-run --help not no non`);

/** A thing has one of these at a time, so `the child fare` excludes `the adult fare`. */
export const SINGLE_VALUED_NOUNS = setOf(`
  grade fare tier status priority severity level rate price discount size category class band verdict result
  plan tariff rank score postage ship tone language format mode state bracket`);

/** People, to whom "it" does not refer. */
export const PERSON_NOUNS = setOf(`
  user customer client guest caller patient student owner person someone anyone you they member tenant visitor reader buyer
  employee manager passenger driver author applicant`);

/** The second of each pair is the first denied. Most words that start with "un" or "non-" need no entry. */
export const DENIED_STATES = `
  valid/invalid present/absent present/missing open/closed online/offline enabled/disabled active/inactive true/false
  on/off complete/incomplete correct/incorrect available/unavailable eligible/ineligible sufficient/insufficient
  connected/disconnected possible/impossible legal/illegal secure/insecure healthy/unhealthy safe/unsafe clear/unclear
  sure/unsure known/unknown ready/unready relevant/irrelevant accurate/inaccurate compatible/incompatible
  required/optional alive/dead consistent/inconsistent happy/unhappy agree/disagree stable/unstable in/out
  armed/disarmed`;

/** Nothing is in two states of one line, but it may be in none. */
export const CONTRARY_STATES = `
  empty full
  succeed fail
  approve reject
  high low
  hot cold
  wet dry
  early late
  public private
  up down
  positive negative
  run stop
  internal external
  domestic international
  weekday weekend
  odd even
  monday tuesday wednesday thursday friday saturday sunday`;

/** Each slot holds one value at a time. Markdown can hold prose and tables, so format and layout are two slots. */
export const SLOTS: Readonly<Record<string, string>> = {
  format: "json yaml xml csv html markdown plaintext toml",
  layout: "json yaml xml csv prose table bullet",
  language: `english french german spanish italian portuguese dutch swedish danish norwegian finnish polish czech greek
    russian ukrainian turkish arabic hebrew hindi chinese mandarin japanese korean thai vietnamese indonesian welsh`,
  spelling: "british american",
  tone: "formal informal",
  length: "short long detail",
  "system of units": "metric imperial",
  "temperature scale": "celsius fahrenheit kelvin",
  currency: "dollar euro yen sterling",
  "letter case": "uppercase lowercase",
  order: "ascend descend",
  voice: "active passive",
  indentation: "tab space",
};

/** With no other words beside them, a limit or a format is that of the answer as a whole. */
export const WHOLE_ANSWER_WORDS = setOf(`answer output length long only all every each strictly exclusively`);

/** Words that may stand beside a slot's value, and only name the slot: `a formal tone`. */
export const SLOT_NOUNS = setOf(`
  format form language tone style unit spell voice order plain full valid strict pure point list text system measurement`);

/** After a name these only say what kind of thing it is: the `helm` command. */
export const CLASS_NOUNS = setOf("tool command flag option file folder function script program utility");

/** After "this", these mean the whole text: `in this skill`. */
export const TEXT_NOUNS = setOf("skill routine workflow crew agent prompt task session conversation");
