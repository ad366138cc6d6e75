// Most skills are prose, in which a few sentences order or forbid. Parsing it costs more than all other checks together,
// so it is parsed only where two such sentences could contradict each other.

import { lineStartAt, sliceOf, wordOf, Words, type Span } from "@adl/parser";
import { possibleMeaningsOf, relativesOf } from "../lexicon/lexicon.ts";
import { mayGiveValue } from "./settings.ts";

/** "Always" and "must" give an order only at the start of a clause, or after "you" or a helping verb. */
const ORDER = String.raw`(?:always|must)(?<=(?:^|[^\w ]|\d|\b(?:you|should|must|please|then|and|also|\w+ly)) *(?:always|must))`;
const ORDERING = new RegExp(ORDER, "im");
const FORCE_AND_VERB = new RegExp(
  String.raw`(?:(${ORDER})|never|do not|don['’]t)[*_]* +[*_]*(not +|never +)?(?:[a-z]+ly +)?([a-z-]+)(?=((?:[^\n.]|\.\w){0,200}))`,
  "gim",
);
/** An order that goes on with one of these also forbids, as `always use tabs, not spaces` does. */
const DENIAL = /\b(?:not|never|instead|rather|before|after)\b/i;
const STEM = /\b(?!(?:the|and|for|with|not|you|your|this|that|from|when|before)\b)\w{3,4}/g;
const MOST_RULES = 200;

interface Sentence {
  readonly isOrder: boolean;
  readonly verbs: readonly string[];
  /** What follows the verb. */
  readonly rest: string;
}

function sentencesIn(text: string): Sentence[] {
  return [...text.matchAll(FORCE_AND_VERB)].flatMap(({ 1: order, 2: denial, 3: verb = "", 4: rest = "", index }) => {
    const isHeading = text[lineStartAt(text, index)] === "#";
    const isOrder = order !== undefined && denial === undefined;
    return isHeading ? [] : { isOrder, verbs: possibleMeaningsOf(wordOf(verb).base), rest };
  });
}

const stemsOf = ({ rest }: Sentence): string[] =>
  (rest.toLowerCase().match(STEM) ?? []).map((stem) => stem.replace(/s$/, ""));

const mayHaveValue = ({ rest, verbs }: Sentence): boolean =>
  mayGiveValue(new Words(rest, { start: 0, end: rest.length }).list, verbs);

function mayContradict(order: Sentence, other: Sentence): boolean {
  const isSameVerb = order.verbs.some((verb) => verb !== "be" && other.verbs.includes(verb));
  const areRelated = order.verbs.some((verb) =>
    other.verbs.some((its) => relativesOf(verb).includes(its) || relativesOf(its).includes(verb)),
  );
  if (!isSameVerb && !areRelated) return false;
  // Two orders with one verb can clash only in the values that they give.
  if (other.isOrder && !areRelated && !DENIAL.test(order.rest + other.rest))
    return mayHaveValue(order) && mayHaveValue(other);
  const [these, those] = [stemsOf(order), stemsOf(other)];
  return these.length < 2 || those.length === 0 || these.some((stem) => those.includes(stem));
}

/** `prose` is what lies outside the text's code blocks. */
export function mayContradictItself(text: string, prose: readonly Span[]): boolean {
  if (!ORDERING.test(text)) return false;
  const sentences = prose.flatMap((span) => sentencesIn(sliceOf(text, span))).slice(0, MOST_RULES);
  return sentences.some(
    (order) => order.isOrder && sentences.some((other) => other !== order && mayContradict(order, other)),
  );
}
