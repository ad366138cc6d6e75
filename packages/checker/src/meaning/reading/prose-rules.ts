// Most skills are prose, in which a few sentences order or forbid. Parsing it costs more than all other checks together,
// so it is parsed only where two such sentences could contradict each other.

import { lineStartAt, sliceOf, wordOf, Words, wordsIn, type Span, type Word } from "@adl/parser";
import { lazily } from "@adl/util";
import { meaningOf, possibleMeaningsOf, relativesOf, slotsOf } from "../lexicon/lexicon.ts";
import { CLASS_NOUNS, SLOTS } from "../lexicon/nouns.ts";
import { mayGiveValue } from "./settings.ts";
import { dimensionOf, termsOfName } from "./terms.ts";

/** "Always" and "must" give an order only at the start of a clause, or after "you" or a helping verb. */
const ORDER = String.raw`(?:always|must)(?<=(?:^|[^\w ]|\d|\b(?:you|should|must|please|then|and|also|\w+ly)) *(?:always|must))`;
const ORDERING = new RegExp(ORDER, "im");
const FORCE_AND_VERBS = new RegExp(
  String.raw`(?:(${ORDER})|never|do not|don['’]t)[*_]* +[*_]*(not +|never +)?(?:[a-z]+ly +)?([a-z-]+(?:(?:, [a-z-]+){0,4},? (?:or|and) [a-z-]+)?)(?=((?:[^\n.]|\.\w){0,200}))`,
  "gim",
);
const mayNameValue = lazily(() => new RegExp(`\\d|\\b(?:${wordsIn(Object.values(SLOTS).join(" ")).join("|")})`, "i"));
/** More sentences are quicker to parse and index than to try in pairs. */
const MOST_PAIRED = 200;

/** One that starts with a word of force. Its other words are scanned only if its verb meets another's. */
class Sentence {
  readonly verbs: readonly string[];
  private scanned: readonly Word[] | undefined;
  private ownSlots: readonly string[] | undefined;

  constructor(
    readonly isOrder: boolean,
    verbs: string,
    private readonly rest: string,
  ) {
    this.verbs = verbs.split(/,? (?:or|and) |, /).flatMap((verb) => possibleMeaningsOf(wordOf(verb).base));
  }

  get words(): readonly Word[] {
    return (this.scanned ??= new Words(this.rest, { start: 0, end: this.rest.length }).list);
  }

  /** The kinds of value that it names, such as a format or a duration. Those may clash whatever the verbs are. */
  get slots(): readonly string[] {
    if (this.ownSlots) return this.ownSlots;
    const words = mayNameValue().test(this.rest) ? this.words : [];
    const slotsOfWord = ({ comparison, base }: Word): readonly string[] =>
      comparison ? [dimensionOf(comparison) || comparison.counted] : (slotsOf(meaningOf(base)) ?? []);
    return (this.ownSlots = words.flatMap(slotsOfWord).filter(Boolean));
  }

  /** For each member of its object, the meanings that another sentence must have too if it is about that. */
  get objects(): string[][] {
    const objects: string[][] = [[]];
    for (const word of this.words) {
      const { tag } = word.kind;
      if (tag === "Link") objects.push([]);
      else if (isNoun(word)) objects.at(-1)?.push(nameOf(word));
      else if (objects.at(-1)?.length || tag === "Stop" || tag === "Opener" || tag === "Pronoun") break;
    }
    return objects.filter((object, at) => at === 0 || object.length > 0);
  }

  mayBeAbout({ objects }: Sentence): boolean {
    const meanings = this.words.map(nameOf);
    const hasPronoun = this.words.slice(0, 2).some(({ kind }) => kind.sense === "it");
    return hasPronoun || objects.some((object) => object.every((meaning) => meanings.includes(meaning)));
  }
}

const isNoun = ({ kind, base }: Word): boolean =>
  kind.tag === "Literal" || (kind.tag === "Word" && kind.form !== "owner" && !CLASS_NOUNS.has(base));

/** A command counts by its program alone. */
const nameOf = (word: Word): string => termsOfName(word, "")[0]?.meaning ?? "";

function sentencesIn(text: string): Sentence[] {
  return [...text.matchAll(FORCE_AND_VERBS)].flatMap(({ 1: order, 2: denial, 3: verbs = "", 4: rest = "", index }) => {
    const isHeading = text[lineStartAt(text, index)] === "#";
    return isHeading ? [] : new Sentence(order !== undefined && denial === undefined, verbs, rest);
  });
}

function mayContradict(order: Sentence, other: Sentence): boolean {
  if (order.slots.some((slot) => other.slots.includes(slot))) return true;
  const isSameVerb = order.verbs.some((verb) => verb !== "be" && other.verbs.includes(verb));
  const areRelated = order.verbs.some((verb) =>
    other.verbs.some((its) => relativesOf(verb).includes(its) || relativesOf(its).includes(verb)),
  );
  if (!isSameVerb && !areRelated) return false;
  if (mayGiveValue(order.words, order.verbs) && mayGiveValue(other.words, other.verbs)) return true;
  // Two orders with one verb can clash only in the values that they give.
  return (areRelated || !other.isOrder) && order.mayBeAbout(other);
}

/** `prose` is what lies outside the text's code blocks. */
export function mayContradictItself(text: string, prose: readonly Span[]): boolean {
  if (!ORDERING.test(text)) return false;
  const sentences = prose.flatMap((span) => sentencesIn(sliceOf(text, span)));
  if (sentences.length > MOST_PAIRED) return true;
  return sentences.some(
    (order) => order.isOrder && sentences.some((other) => other !== order && mayContradict(order, other)),
  );
}
