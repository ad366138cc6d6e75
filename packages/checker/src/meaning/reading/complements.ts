// Reads what follows a verb as terms: its object, what follows each preposition, and its purpose. A list gives one reading
// for each of its members.

import type { Complement, NounList, NounPhrase, Range, Word, Words } from "@adl/parser";
import type { Complements, Term } from "../form.ts";
import { phrasalVerbMeaning, slotsOf, verbMeaning } from "../lexicon/lexicon.ts";
import { CLASS_NOUNS, TEXT_NOUNS } from "../lexicon/nouns.ts";
import { ASSIGNING_VERBS, GIVING_VERBS, LABELLING_VERBS, SAYING_VERBS, SIZING_VERBS } from "../lexicon/verbs.ts";
import { isEmptyWord, termOf, termsOfName } from "./terms.ts";

/** One member of a list. */
interface Member {
  readonly head: Term | undefined;
  readonly others: readonly Term[];
}

const MOST_READINGS = 24;
const NO_TERMS: readonly Term[] = [];

/** The role of a comparison that picks out some of a noun: `orders over $500`. */
export const AFTER_NOUN = "of";

const isAdjective = ({ kind }: Word): boolean =>
  kind.part === "adjective" || (kind.tag === "Word" && kind.form !== "base" && kind.form !== "s");

export class ComplementReader {
  verb: Term;
  /** How the members of its lists are joined, if it has any. */
  link: "or" | "and" | "both" | undefined;
  /** Its object has "no" before it, or is "nothing". */
  isDenied = false;
  /** It says that it holds in all of its text: `in this skill`. */
  isForWholeText = false;
  /** It has an "it" that stands for nothing known. */
  hasLoosePronoun = false;
  private object: readonly Member[] | undefined;
  private readonly lists: (readonly Member[])[] = [];
  private readonly shared: Term[] = [];
  private purpose = NO_TERMS;

  /** `antecedent` gives what "it" stands for, with the head last. */
  constructor(
    private readonly words: Words,
    verb: Word,
    private readonly antecedent: () => readonly Term[],
  ) {
    this.verb = { role: "", meaning: verbMeaning(verb.base), word: verb };
  }

  read(complements: readonly Complement[], role = ""): this {
    for (let at = 0; at < complements.length; at++) {
      const complement = complements[at] as Complement;
      if (complement.kind === "nouns") this.nouns(complement, role, complements[at + 1]);
      else if (complement.kind === "adverb") this.adverb(this.words.at(complement.from));
      else if (complement.kind === "purpose")
        this.purpose = this.termsIn({ from: complement.from + 1, to: complement.to }, "");
      else if (complement.kind === "subclause")
        this.shared.push(
          ...this.termsIn({ from: complement.from + 1, to: complement.to }, this.words.at(complement.from).kind.sense),
        );
      else this.shared.push(...this.wordForWord(complement));
    }
    return this;
  }

  adverb(word: Word): void {
    const { tag, sense } = word.kind;
    if (word.text === "yourself" && !this.object) this.object = [{ head: termOf(word), others: [] }];
    if (tag !== "Adverb" || (sense === "particle" && this.takesParticle(word))) return;
    if (sense === "manner" || sense === "particle" || sense === "only" || sense === "just" || sense === "also")
      this.shared.push(termOf(word, "how"));
  }

  private takesParticle({ text }: Word): boolean {
    const { word } = this.verb;
    const meaning = phrasalVerbMeaning(word.base, text);
    if (meaning !== undefined) this.verb = { role: "", meaning, word: { ...word, text: `${word.text} ${text}` } };
    return meaning !== undefined;
  }

  /** The words of a phrase that carry its meaning, in any order. */
  private termsIn(range: Range, role: string): Term[] {
    const isSmall = (word: Word): boolean => isEmptyWord(word) || word.kind.sense === "you" || word.kind.sense === "it";
    return this.words.slice(range).flatMap((word) => (isSmall(word) ? [] : termOf(word, role)));
  }

  /** Each word has its place for a role, so a clause covers those that start with the same words. */
  private wordForWord(range: Range): Term[] {
    const said = this.words
      .slice(range)
      .filter((word, at) => !isEmptyWord(word) && (at > 0 || word.kind.tag !== "That"));
    return said.map((word, at) => termOf(word, `#${at}`));
  }

  private nouns(list: NounList, ownRole: string, next: Complement | undefined): void {
    const { words, verb } = this;
    let role = ownRole;
    if (list.hasPreposition) {
      const preposition = words.at(list.from);
      const isParticle = (!this.object || list.members.length === 0) && this.takesParticle(preposition);
      const { sense } = preposition.kind;
      // `leave the tip out of the total`.
      if (!isParticle) role = sense === "other" ? preposition.text : sense === "of" ? "from" : sense;
      if (list.members.length === 0) return isParticle ? undefined : void this.shared.push(termOf(preposition, "how"));
      if (this.namesWholeText(list)) return void (this.isForWholeText = true);
    } else if (role === "") {
      // `give the guest a key`, and `label it a risk`.
      const isReceiver = GIVING_VERBS.has(verb.meaning) && next?.kind === "nouns" && !next.hasPreposition;
      role = this.object ? (this.labels ? "as" : "also") : isReceiver ? "to" : "";
    }
    const wasDenied = this.isDenied;
    const members = list.members.map((phrase) => this.member(phrase, list, role));
    // The last word of `choose full, partial or none` is one of the choices.
    if (members.length > 1 && words.at(list.to - 1).text === "none") this.isDenied = wasDenied;
    if (members.length > 1) this.noteLink(list);
    if (role === "") this.object = members;
    else this.lists.push(members);
  }

  private get labels(): boolean {
    const { meaning } = this.verb;
    return LABELLING_VERBS.has(meaning) || (ASSIGNING_VERBS.has(meaning) && meaning !== "write") || meaning === "call";
  }

  private namesWholeText({ members: [first, other] }: NounList): boolean {
    const phrase = first?.owner ?? first;
    return (
      !!phrase &&
      !other &&
      this.words.at(phrase.from).text === "this" &&
      TEXT_NOUNS.has(this.words.at(phrase.head).base)
    );
  }

  private noteLink({ members }: NounList): void {
    const { sense } = this.words.at((members.at(-1)?.from ?? 0) - 1).kind;
    const isBoth = this.words.at(members[0]?.from ?? 0).kind.sense === "both";
    if (this.link !== "or") this.link = sense === "or" || sense === "slash" ? "or" : isBoth ? "both" : "and";
  }

  private member(phrase: NounPhrase, { members }: NounList, role: string): Member {
    const own = this.phrase(phrase, role);
    const first = members[0] as NounPhrase;
    const last = members.at(-1) as NounPhrase;
    if (first === last || !own.head) return own;
    const { words } = this;
    const isBare = phrase.words.from === phrase.from;
    // `the contents of a Secret or a ConfigMap`, and `the name or address of a donor`.
    if (phrase !== first && first.owner && !phrase.owner) {
      const { head, others } = this.phrase({ ...first, owner: undefined }, role);
      return { head, others: [...others, ...own.others, own.head] };
    }
    const others = [...own.others];
    if (phrase !== last && !phrase.owner && last.owner && last.words.from === last.from)
      others.push(...this.all(last.owner, role));
    // `staging or production tables`.
    if (phrase !== last && isAdjective(own.head.word) && last.head > last.words.from)
      return { head: termOf(words.at(last.head), role), others: [...others, own.head] };
    // `production tables or indexes`, and `a runnable destructive or mutating command`.
    if (phrase !== first && isBare && (phrase.head === phrase.from || isAdjective(words.at(first.head))))
      others.push(
        ...words
          .slice({ from: first.words.from, to: first.head })
          .filter(isAdjective)
          .map((word) => termOf(word, role)),
      );
    // `a route, host or policy the tools did not return`.
    if (phrase !== last && last.relative && !phrase.relative) others.push(...this.wordForWord(last.relative));
    return { head: own.head, others };
  }

  private all(phrase: NounPhrase, role: string): readonly Term[] {
    const { head, others } = this.phrase(phrase, role);
    return head ? [...others, head] : others;
  }

  private phrase(phrase: NounPhrase, role: string): Member {
    const { words } = this;
    const others: Term[] = [];
    for (let at = phrase.from; at < phrase.words.from; at++) {
      const { sense } = words.at(at).kind;
      if (sense === "no" && role === "" && (at === 0 || !SAYING_VERBS.has(this.verb.meaning))) this.isDenied = true;
      else if (sense === "owner" || sense === "all" || sense === "some" || sense === "no")
        others.push(termOf(words.at(at), role));
    }
    let head: Term | undefined;
    const headAt = this.headOf(phrase, role);
    for (let at = phrase.words.from; at < phrase.words.to; at++) {
      const word = words.at(at);
      const { tag, sense } = word.kind;
      let terms: readonly Term[];
      if (tag === "Pronoun") terms = this.pronoun(word, role);
      else if (sense === "name") terms = termsOfName(word, role).reverse();
      else if (at > headAt && CLASS_NOUNS.has(word.base) && words.at(headAt).kind.sense === "name") continue;
      else
        terms = [
          termOf(
            word,
            at <= headAt ? (tag === "Adverb" && sense !== "manner" ? "how" : role) : this.roleAfterHead(word, role),
          ),
        ];
      for (const term of terms) others.push(term);
      if (at === headAt && terms.length > 0) head = others.pop();
    }
    if (phrase.owner) others.push(...this.all(phrase.owner, role));
    if (phrase.relative) others.push(...this.wordForWord(phrase.relative));
    return { head, others };
  }

  private headOf({ head, words: { from, to } }: NounPhrase, role: string): number {
    if (head <= from) return head;
    const before = this.words.at(head - 1);
    const word = this.words.at(head);
    // `label the parcel "small"`, and `keep the tone formal`.
    const isValue =
      role === "" &&
      head === to - 1 &&
      (word.kind.tag === "Literal" ? this.labels && this.verb.meaning !== "call" : this.isSlotValue(word));
    return isValue || (before.kind.sense === "name" && CLASS_NOUNS.has(word.base)) ? head - 1 : head;
  }

  private isSlotValue(word: Word): boolean {
    return (
      SIZING_VERBS.has(this.verb.meaning) &&
      slotsOf(termOf(word).meaning) !== undefined &&
      this.verb.meaning !== "write"
    );
  }

  private roleAfterHead(word: Word, role: string): string {
    if (word.kind.tag === "Adverb") return "how";
    if (role !== "") return role;
    if (word.kind.sense === "compared") return AFTER_NOUN;
    return (this.labels && word.kind.form !== "ed") || this.isSlotValue(word) ? "as" : role;
  }

  private pronoun(word: Word, role: string): readonly Term[] {
    const { sense } = word.kind;
    if (sense === "none") this.isDenied ||= role === "";
    if (sense === "any" || (sense === "none" && role === "")) return NO_TERMS;
    const antecedent = sense === "it" ? this.antecedent() : NO_TERMS;
    this.hasLoosePronoun ||= sense === "it" && role === "" && antecedent.length === 0;
    return antecedent.length > 0
      ? antecedent.map((term) => ({ ...term, role, pronoun: word.text }))
      : [termOf(word, role)];
  }

  /** One for each way to choose a member of each list. */
  readings(): Complements[] {
    const { shared, purpose, object } = this;
    let readings: Complements[] = object
      ? object.map(({ head, others }) => ({
          object: head,
          details: others.length > 0 ? shared.concat(others) : shared,
          purpose,
        }))
      : [{ object: undefined, details: shared, purpose }];
    for (const members of this.lists) {
      const earlier = readings;
      readings = [];
      for (const reading of earlier)
        for (const { head, others } of members)
          if (readings.length < MOST_READINGS)
            readings.push({
              object: reading.object,
              details: reading.details.concat(others, head ?? NO_TERMS),
              purpose,
            });
    }
    return readings;
  }
}
