// The words that give an English sentence its shape.

export function wordsIn(list: string): string[] {
  return list.trim().split(/\s+/);
}

const setOf = (list: string): ReadonlySet<string> => new Set(wordsIn(list));

export const ARTICLES = setOf("a an the any its their his her our my this that these those such");
export const DETERMINERS = setOf(`${[...ARTICLES].join(" ")} your every each all some no another both`);
export const PRONOUNS = setOf("it them him");
/** An object that is any object. */
export const ANYTHING = setOf("anything anyone anybody");
export const UNIVERSALS = setOf("all every each");

export const COPULAS = setOf("is are am be been being was were becomes become gets stays remains seems looks");
export const AUXILIARIES = setOf(`${[...COPULAS].join(" ")} has have had do does did can will`);
export const NEGATORS = setOf("not no never cannot");
export const MODALS = setOf("must should shall will need needs");
/** What is only allowed or tried is not ordered. */
export const HEDGES = setOf(
  "may might can could optionally consider maybe perhaps preferably ideally usually sometimes",
);

/** These add nothing to an action. */
export const FILLERS = setOf(`please also too just simply ever still then always yourself kindly instead anyway actually
  altogether whatsoever else`);
/** Adverbs that do not end in -ly. */
export const ADVERBS = setOf(
  "first last again now yet twice once verbatim together alone later aloud only away back up down out off aside",
);
export const NOT_ADVERBS = setOf(
  "reply apply supply family assembly anomaly comply rely multiply tally early daily weekly monthly ally fly july italy friendly",
);

/** Each preposition, by the role that it gives to what follows. */
export const PREPOSITIONS: ReadonlyMap<string, string> = new Map(
  wordsIn(`in:in inside:in within:in on:in at:in into:to onto:to to:to toward:to towards:to from:from with:with
    using:with without:without for:for about:about regarding:about concerning:about by:by via:by through:by over:by
    as:as before:before after:after during:during between:between across:across against:against under:under above:above
    below:below outside:outside per:per near:near beyond:beyond like:like around:around behind:behind of:of`).map(
    (entry) => entry.split(":") as [string, string],
  ),
);

/** What follows is a clause of its own, which is compared as a whole. */
export const CLAUSE_OPENERS = setOf("that which who whom whose what why how whether where you they we");

export const CONNECTIVES = setOf("so if when while because since unless whatever whenever although though it not");

/** Small words of other languages. A rule that has one is matched word for word. */
export const FOREIGN_WORDS =
  setOf(`le la les des du une et ne pas sans sauf avec dans der das den dem ein eine einen und
  nicht kein keine ohne mit wenn el los las del una con sin que y por para il lo gli di senza não sem uma het een niet
  geen zonder de och inte nie`);
