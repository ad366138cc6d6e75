// English has few words of only one part of speech, so the grammar chooses between its productions by looking ahead.
// The files of this folder answer its questions. They see a run of the kinds of words, and never the words.

import { kindOf, type Kind, type Sense } from "../words.ts";

/** How well a word fits as the verb of an order, or as that of a subject. */
export const FIT = { none: 0, possible: 1, likely: 2, sure: 3 } as const;

const END = kindOf("Stop", "stop");
const FINITE: ReadonlySet<Sense> = new Set(["be", "have", "do", "must", "need", "needless", "may", "can", "will"]);

export const prefersVerb = ({ verb }: Kind): boolean => verb === "only" || verb === "mostly";
export const isSubjectPronoun = ({ sense }: Kind): boolean => sense === "you" || sense === "they";
export const isFinite = ({ tag, sense, form }: Kind): boolean =>
  tag === "Helper" && FINITE.has(sense) && form !== "ing";
export const endsPhrase = ({ tag }: Kind): boolean =>
  tag === "Stop" || tag === "Link" || tag === "Opener" || tag === "Close";
export const opensObject = (kind: Kind): boolean =>
  kind.tag === "Determiner" || (kind.tag === "Pronoun" && !isSubjectPronoun(kind));
export const isNounWord = ({ tag }: Kind): boolean => tag === "Word" || tag === "Literal" || tag === "Amount";

export class KindRun {
  constructor(readonly kinds: readonly Kind[]) {}

  at(place: number): Kind {
    return this.kinds[place] ?? END;
  }

  afterLinks(place: number): number {
    while (this.at(place).tag === "Link") place++;
    return place;
  }

  /** Whether the run of links that starts here has one of this sense. */
  hasLink(place: number, sense: Sense): boolean {
    for (; this.at(place).tag === "Link"; place++) if (this.at(place).sense === sense) return true;
    return false;
  }

  afterStops(place: number): number {
    while (this.kinds[place]?.tag === "Stop") place++;
    return place;
  }

  afterAdverbs(place: number): number {
    while (this.at(place).tag === "Adverb" || this.at(place).sense === "either") place++;
    return place;
  }
}
