// What the checker knows of English nouns and adjectives.

/** Each line is one meaning, named by its first word. */
export const NOUN_SYNONYMS = `
  answer reply response
  customer client
  email e-mail
  phone telephone
  picture image photo photograph
  error mistake
  folder directory
  bullet bullets bullet-point
  physician doctor
  medicine medication
  dose dosage
  surname last-name
  full complete entire whole
  big large
  short brief concise
  begin start
  cancel cancelled canceled
  fail unsuccessful
  succeed successful pass
  delete remove
  late overdue
  approved accepted
  rejected denied declined refused
  color colour
  license licence
  informal casual
  prose paragraph`;

/** A thing with one of these before it is no longer that thing: a masked number is not the number. */
export const ALTERING_WORDS = `
  masked redacted anonymized pseudonymized hashed encrypted obfuscated sanitized truncated partial fake dummy mock
  draft blank provisional preliminary placeholder sample example fictional synthetic test simulated dry-run not no non`;

/** Adjectives that carry over a list: `production tables or indexes`. So do those with an adjective's ending. */
export const ADJECTIVES = `
  production staging live old new raw full private public secret temporary stale other open empty large small own real`;

/** A thing has one of these at a time, so `the child fare` excludes `the adult fare`. */
export const SINGLE_VALUED_NOUNS = `
  grade fare tier status priority severity level rate price discount size category class band rating verdict result
  plan tariff rank score postage shipping tone language format mode state bracket`;

/** People, to whom "it" does not refer. */
export const PERSON_NOUNS = `
  user customer guest caller patient student owner person someone anyone you they member tenant visitor reader buyer
  employee manager passenger driver author applicant`;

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
  approved rejected
  high low
  hot cold
  wet dry
  early late
  public private
  up down
  positive negative
  running stopped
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
  length: "short long detailed",
  "system of units": "metric imperial",
  "temperature scale": "celsius fahrenheit kelvin",
  currency: "dollars euros yen sterling",
  "letter case": "uppercase lowercase",
  order: "ascending descending",
  voice: "active passive",
  indentation: "tabs spaces",
};

/** With no other words beside them, a limit or a format is that of the answer as a whole. */
export const WHOLE_ANSWER_WORDS = `answer output length long only all every each strictly exclusively`;

/** Words that may stand beside a slot's value, and only name the slot: `a formal tone`. */
export const SLOT_NOUNS = `
  format form language tone style unit spelling voice order plain full valid strict pure point list text system measurement`;
