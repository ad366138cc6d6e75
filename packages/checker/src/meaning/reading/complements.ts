// Reads what follows a verb: its object, what follows each preposition, and its purpose. A list gives one reading for
// each of its members.

import type { Term } from "@adl/model";
import type { ComparisonPiece, Piece } from "@adl/parser";
import {
  isAdverb,
  isAlsoNoun,
  isAssigning,
  isBaseVerb,
  isDelegating,
  isGiving,
  isLabelling,
  isListedAdjective,
  isPerson,
  isSizing,
  meaningOf,
  slotsOf,
} from "../lexicon/lexicon.ts";
import {
  ANYTHING,
  ARTICLES,
  CLAUSE_OPENERS,
  DETERMINERS,
  FILLERS,
  PREPOSITIONS,
  PRONOUNS,
  UNIVERSALS,
} from "../lexicon/small-words.ts";
import { startsOrder } from "./clauses.ts";
import { countedNoun, meaningsOf, termOf, wordOf } from "./terms.ts";

export interface Complements {
  readonly object: Term | undefined;
  readonly details: readonly Term[];
  readonly purpose: readonly Term[];
  /** Those in the object and the details, with their roles and whether a noun stands before them. */
  readonly comparisons: readonly PlacedComparison[];
}

export interface PlacedComparison {
  readonly piece: ComparisonPiece;
  readonly role: string;
  readonly followsNoun: boolean;
}

/** One member of a list: `the name of a donor` has the words `name` and the owner `donor`. */
interface Member {
  words: Piece[];
  owner: Piece[];
  hasArticle: boolean;
}

/** The object, or what follows one preposition. */
interface Phrase {
  role: string;
  readonly members: Member[];
}

const MOST_READINGS = 16;
const newMember = (): Member => ({ words: [], owner: [], hasArticle: false });

export class ComplementReader {
  /** How the members of its lists are joined. */
  readonly links = new Set<string>();
  private readonly phrases: Phrase[] = [{ role: "", members: [newMember()] }];
  /** Adverbs and embedded clauses, which hold for every member. */
  private readonly shared: Term[] = [];
  private purpose: Term[] = [];
  private isInOwner = false;

  constructor(
    private readonly verb: string,
    pieces: readonly Piece[],
  ) {
    for (let at = 0; at < pieces.length; at++) if (!this.take(pieces, at)) break;
  }

  private get phrase(): Phrase {
    return this.phrases.at(-1) as Phrase;
  }

  private get member(): Member {
    return this.phrase.members.at(-1) as Member;
  }

  private open(role: string): void {
    this.phrases.push({ role, members: [newMember()] });
    this.isInOwner = false;
  }

  /** Gives false once it has taken all the rest. */
  private take(pieces: readonly Piece[], at: number): boolean {
    const piece = pieces[at] as Piece;
    const [word, next] = [wordOf(piece), wordOf(pieces[at + 1])];
    const hasNoun = this.member.words.length > 0;
    const isDemonstrative = word === "that" && !hasNoun && pieces.length - at <= 2;
    if (word === ":" || (CLAUSE_OPENERS.has(word) && !isDemonstrative))
      return this.embed(pieces.slice(word === "that" ? at + 1 : at));
    if (word === "to" && this.isInfinitive(pieces, at + 1)) {
      const rest = pieces.slice(at + 1);
      if (isDelegating(this.verb) || at === 0) return this.embed(rest);
      this.purpose = rest
        .filter((part) => part.kind !== "mark" && !ARTICLES.has(wordOf(part)))
        .map((part) => termOf(part));
      return false;
    }
    const role = PREPOSITIONS.get(word);
    if (word === "in" && next === "order" && wordOf(pieces[at + 2]) === "to") return true;
    if (word === "order" && next === "to" && wordOf(pieces[at - 1]) === "in") return true;
    if (role === "of") this.isInOwner = hasNoun;
    else if (role !== undefined) this.open(role);
    else if (/^(?:,|\/|and|or|nor)$/.test(word)) {
      if (hasNoun) this.phrase.members.push(newMember());
      this.links.add(word);
      this.isInOwner = false;
    } else if (word === "both" || word === "either") this.links.add(word);
    else if (this.isAdverbHere(word, pieces[at + 1])) this.shared.push(termOf(piece, "how"));
    else if (
      hasNoun &&
      at === pieces.length - 1 &&
      isSizing(this.verb) &&
      slotsOf(meaningOf(word)).length > 0 &&
      this.phrase.role === ""
    ) {
      // `keep the tone formal`.
      this.open("as");
      this.noun(piece, word);
    } else if (this.opensRelativeClause(word, at === pieces.length - 1)) return this.embed(pieces.slice(at));
    else if (!FILLERS.has(word) && piece.kind !== "mark") this.noun(piece, word);
    return true;
  }

  /** In `a route the tools did not return`, a second article starts a clause about the noun before it. */
  private opensRelativeClause(word: string, isLast: boolean): boolean {
    const last = wordOf(this.member[this.isInOwner ? "owner" : "words"].at(-1));
    if (!DETERMINERS.has(word) || isLast || last === "" || DETERMINERS.has(last) || last.endsWith("ing")) return false;
    const takesTwo = isGiving(this.verb) || isLabelling(this.verb) || isAssigning(this.verb);
    return !(takesTwo && this.phrases.length === 1 && (isPerson(meaningOf(last)) || this.phrase.members.length === 1));
  }

  private embed(pieces: readonly Piece[]): false {
    this.shared.push({ role: "that", meaning: meaningsOf(pieces), written: pieces.map(({ text }) => text).join(" ") });
    return false;
  }

  private isInfinitive(pieces: readonly Piece[], at: number): boolean {
    const word = wordOf(pieces[at]);
    if (this.verb === "set") return false;
    return (
      (isBaseVerb(word) && !isAlsoNoun(word) && at < pieces.length - 1) ||
      (startsOrder(pieces, at) && !PREPOSITIONS.has(wordOf(pieces[at + 1])))
    );
  }

  /** In `the first name`, "first" is no adverb. */
  private isAdverbHere(word: string, next: Piece | undefined): boolean {
    if (!isAdverb(word)) return false;
    const beforeNoun =
      next !== undefined && next.kind !== "mark" && !PREPOSITIONS.has(wordOf(next)) && !DETERMINERS.has(wordOf(next));
    return word === "only" || !beforeNoun || (this.member.words.length > 0 && word.endsWith("ly"));
  }

  private noun(piece: Piece, word: string): void {
    const last = this.member.words.at(-1);
    if (last && !this.isInOwner && this.phrase.role === "") {
      const labels = isLabelling(this.verb) || (isAssigning(this.verb) && this.verb !== "write");
      const afterPronoun = PRONOUNS.has(wordOf(last));
      // `label the parcel "small"`, and `give the guest a key`.
      if (labels && (piece.kind === "literal" || afterPronoun || ARTICLES.has(word))) this.open("as");
      else if (
        DETERMINERS.has(word) &&
        !UNIVERSALS.has(wordOf(last)) &&
        !/(?:ed|ing)$/.test(wordOf(last)) &&
        this.phrases.length === 1
      ) {
        this.phrase.role = "to";
        this.open("");
      }
    }
    if (ARTICLES.has(word) && word !== "their") this.member.hasArticle = true;
    else if (!ANYTHING.has(word)) this.member[this.isInOwner ? "owner" : "words"].push(piece);
  }

  /** One for each way to choose a member of each list. A pronoun for the object is replaced by `antecedent`. */
  readings(antecedent: readonly Term[]): Complements[] {
    let readings: Complements[] = [{ object: undefined, details: this.shared, purpose: this.purpose, comparisons: [] }];
    for (const { role, members } of this.phrases) {
      const parts = completed(members).map((member) => termsOfMember(member, role, antecedent));
      if (parts.length === 0) continue;
      readings = readings
        .flatMap((reading) =>
          parts.map(({ head, others, comparisons }) => ({
            object: role === "" ? head : reading.object,
            details: [...reading.details, ...others, ...(head && role !== "" ? [head] : [])],
            purpose: reading.purpose,
            comparisons: [...reading.comparisons, ...comparisons],
          })),
        )
        .slice(0, MOST_READINGS);
    }
    return readings;
  }
}

function isAdjective(piece: Piece | undefined): boolean {
  const word = wordOf(piece);
  return isListedAdjective(meaningOf(word)) || /...(?:ed|al|ive|ous|ful|able|ent|'s)$/.test(word);
}

/** Gives each member of a list the words that it shares with its neighbours. */
function completed(all: readonly Member[]): Member[] {
  const members = all.filter(({ words }) => words.length > 0);
  const [first, last] = [members[0], members.at(-1)];
  if (!first || !last || first === last) return members;
  return members.map((member) => {
    const { words, owner, hasArticle } = member;
    // `the contents of a Secret or a ConfigMap`, and `the name or address of a donor`.
    if (member !== first && first.owner.length > 0 && owner.length === 0) return { ...first, owner: words };
    const sharedOwner = owner.length === 0 && !last.hasArticle ? last.owner : owner;
    // `staging or production tables`, and `production tables or indexes`.
    if (words.length === 1 && member !== last && last.words.length > 1 && isAdjective(words[0]))
      return { ...member, words: [...words, ...last.words.slice(-1)] };
    const shared =
      member !== first && !hasArticle && words.length === 1 ? first.words.slice(0, -1).filter(isAdjective) : [];
    return { words: [...shared, ...words], owner: sharedOwner, hasArticle };
  });
}

function termsOfMember(
  { words, owner }: Member,
  role: string,
  antecedent: readonly Term[],
): { readonly head: Term | undefined; readonly others: Term[]; readonly comparisons: PlacedComparison[] } {
  const comparisons = [...words, ...owner].flatMap((piece, at) =>
    piece.kind === "comparison" ? { piece, role, followsNoun: at > 0 && at < words.length } : [],
  );
  const termsOf = (pieces: readonly Piece[]): Term[] =>
    pieces.flatMap((piece) => {
      if (PRONOUNS.has(wordOf(piece)) && antecedent.length > 0) return antecedent.map((term) => ({ ...term, role }));
      // A ban on a tool covers each call of it.
      const [, name, given] = (piece.kind === "literal" && /^`?([\w-]+)\((.*)\)`?$/.exec(piece.text)) || [];
      if (name === undefined) return [piece, ...countedNoun(piece)].map((part) => termOf(part, role));
      const parts = [...(given ? given.split(", ") : []), name.toLowerCase()];
      return parts.map((meaning) => ({ role, meaning, written: meaning }));
    });
  const terms = termsOf(words);
  // The head is the last noun before a comparison, or a literal: `refunds over $500`, `the "admin" role`.
  const end = words.findIndex((piece, at) => at > 0 && piece.kind === "comparison");
  const literal = words.findLastIndex(({ kind }) => kind === "literal");
  const headAt = termsOf(words.slice(0, literal >= 0 ? literal + 1 : end > 0 ? end : words.length)).length - 1;
  return { head: terms[headAt], others: [...terms.filter((_, at) => at !== headAt), ...termsOf(owner)], comparisons };
}
