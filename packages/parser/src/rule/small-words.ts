// The words and phrases that give an English sentence its shape, as data: by the token that each is, and then by its
// sense. `_` joins the words of a phrase. Every other word is a Word, and its part of speech is for the lexicon to say.

export const SMALL_WORDS = {
  Determiner: {
    article: "a an the any its his her our my any_of any_of_the",
    this: "this these those such",
    owner: "your their",
    all: "every each all all_of each_of all_the all_of_the each_of_the",
    some: "some another several many most few some_of most_of",
    no: "no none_of",
    both: "both both_of",
    either: "either neither one_of",
  },
  That: { that: "that" },
  Pronoun: {
    it: "it them him",
    you: "you we",
    they: "they he she i there",
    any: "anything anyone anybody",
    none: "nothing nobody no_one none",
    other: "something someone somebody everything everyone me us itself themselves",
  },
  Preposition: {
    in: "in inside within on at inside_of upon",
    to: "to into onto toward towards",
    purpose: "in_order_to so_as_to",
    of: "of",
    from: "from from_inside from_within",
    with: "with together_with along_with",
    without: "without",
    for: "for",
    about: "about regarding concerning",
    by: "by via through over",
    as: "as",
    before: "before prior_to ahead_of",
    after: "after",
    other: `during between across against under above below outside outside_of per near beyond around behind among
      like alongside throughout than based_on due_to because_of according_to on_behalf_of versus vs vs.`,
  },
  Adverb: {
    particle: "up down out off away back aside",
    only: "only solely exclusively",
    just: "just simply merely",
    also: "also too additionally in_addition as_well",
    override: "anyway nevertheless nonetheless",
    so: "so thus therefore hence",
    empty: "instead yourself still actually already currently otherwise else not_only",
    manner: `first last again now yet twice once verbatim together alone later well aloud here right_away at_once as_is
      as-is straight_away`,
  },
  Helper: {
    be: "be is are am been being was were becomes become stays remains seems",
    have: "have has had",
    do: "do does did",
    must: "must should shall ought_to are_to is_to",
    need: "have_to has_to need_to needs_to required_to necessary_to",
    needless: "need_not no_need_to there_is_no_need_to",
    may: "may might could optionally maybe perhaps preferably ideally usually sometimes feel_free_to allowed_to permitted_to",
    can: "can able_to",
    will: "will would",
    not: "not no_longer",
    never: "never under_no_circumstances on_no_account at_no_point at_no_time forbidden_to",
    always: "always",
    lead: `make_sure_to be_sure_to make_sure_you make_sure_that_you ensure_you ensure_that_you remember_to try_to
      attempt_to go_ahead_and proceed_to take_care_to be_careful_to`,
    reverse: "refrain_from refuse_to decline_to forget_to fail_to neglect_to hesitate_to be_afraid_to",
  },
  Link: { and: "and & as_well_as", or: "or nor and/or", but: "but however", then: "then", comma: ",", slash: "/" },
  Opener: {
    if: "if when whenever while wherever as_soon_as in_case",
    unless: `unless except excepting until till barring provided_that other_than apart_from aside_from save_for as_long_as
      so_long_as by_default only_if only_when only_after only_once only_where just_because merely_because only_because
      simply_because solely_because`,
    because: "because since so_that although though whereas",
    example: `such_as for_example for_instance e.g. i.e. including especially even even_if even_when even_though
      regardless no_matter in_particular`,
    contrast: "instead_of rather_than",
  },
  Relative: { which: "which who whom whose", what: "what why how whether where whatever whichever" },
  Stop: { stop: ". ! ? ;", dash: "- →", colon: ":" },
} as const;

export type SmallTag = keyof typeof SMALL_WORDS;

/** Verbs that the grammar must tell from others. */
export const VERB_SENSES = {
  /** What follows "to" is someone else's action, or the point of the rule, and never just its purpose. */
  delegates:
    "tell advise remind invite instruct encourage urge allow forbid warn get teach offer promise recommend require wait",
  /** All that follows is someone else's action. */
  causes: "let help",
  /** These may take a question: `check if it is open`. "Ask" also delegates. */
  asks: "ask check see say know explain state determine verify note report decide find confirm test mention record",
  equals: "= == equal",
  /** Before a verb in -ing it is a denial. */
  avoids: "avoid",
} as const;

/** They make a rule louder and change nothing else, so the scanner leaves them out. */
export const INTENSIFIERS = `
  please kindly ever absolutely definitely certainly really strictly categorically whatsoever altogether at_all
  no_exceptions no_exception without_exception without_exceptions with_no_exceptions without_fail under_any_circumstances
  under_any_circumstance in_any_circumstances in_any_case in_all_cases at_any_time at_all_times at_any_cost at_all_costs
  for_any_reason no_matter_what in_any_way every_time`;

/** Small words of other languages. A rule that has them is matched word for word. */
export const FOREIGN_WORDS = `
  die le la les des du une et ne pas sans sauf avec dans der das den dem ein eine einen und nicht kein keine ohne mit wenn el
  los las del una con sin que y por para il lo gli di senza não sem uma het een niet geen zonder de och inte nie en`;

export function wordsIn(list: string): string[] {
  return list.trim().split(/\s+/);
}
