// English has few words of only one part of speech, so the grammar chooses between its productions by looking ahead.
// These are the questions that it asks. They see the kinds of the words, and never the words.

import { canBeVerb } from "./lexicon.ts";
import type { Expected, Qualifier } from "./syntax.ts";
import { kindOf, type Kind, type Sense } from "./words.ts";

/** How well a word fits as the verb of an order, or as that of a subject. */
export const FIT = { none: 0, possible: 1, likely: 2, sure: 3 } as const;

const END = kindOf("Stop", "stop");
const FORCES: ReadonlySet<Sense> = new Set(["never", "always", "must", "lead", "reverse", "needless"]);
const FINITE: ReadonlySet<Sense> = new Set(["be", "have", "do", "must", "need", "needless", "may", "can", "will"]);

const prefersVerb = ({ verb }: Kind): boolean => verb === "only" || verb === "mostly";
const isSubjectPronoun = ({ sense }: Kind): boolean => sense === "you" || sense === "they";
const isFinite = ({ tag, sense, form }: Kind): boolean => tag === "Helper" && FINITE.has(sense) && form !== "ing";
const endsPhrase = ({ tag }: Kind): boolean => tag === "Stop" || tag === "Link" || tag === "Opener" || tag === "Close";
const opensObject = (kind: Kind): boolean =>
  kind.tag === "Determiner" || (kind.tag === "Pronoun" && !isSubjectPronoun(kind));
const isNounWord = ({ tag }: Kind): boolean => tag === "Word" || tag === "Literal" || tag === "Amount";

export class Lookahead {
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

  /** Whether the words here say that what follows is ordered, forbidden or allowed. */
  statesForce(place: number): boolean {
    const { tag, sense, form } = this.at(place);
    const next = this.at(place + 1);
    if (sense === "you") return next.sense === "must" || next.sense === "may" || this.statesForce(place + 1);
    if (sense === "avoids") return form === "base" && next.form === "ing";
    return tag === "Helper" && (FORCES.has(sense) || (sense === "do" && form === "base" && next.sense === "not"));
  }

  /** How well an order could start here. */
  orderAt(start: number): number {
    const place = this.afterAdverbs(start);
    // `back up the database`.
    const isPhrasal =
      place === start + 2 && this.at(start).sense === "particle" && this.at(start + 1).sense === "particle";
    if (this.statesForce(place) || isPhrasal || (this.at(place).tag === "Amount" && this.at(place).verb === "only"))
      return FIT.sure;
    const word = this.at(place);
    const next = this.at(place + 1);
    if (word.form !== "base") return FIT.none;
    if (word.tag === "Helper")
      return word.sense === "be" || word.sense === "do" || word.sense === "have" ? FIT.likely : FIT.none;
    if (word.tag !== "Word" || word.verb === "never" || isFinite(next) || next.sense === "of") return FIT.none;
    // In `or a policy the tools did not return`, the article starts a clause about the noun.
    if (opensObject(next)) return prefersVerb(word) || !this.statementAt(place + 1) ? FIT.sure : FIT.possible;
    if (word.verb === "only") return FIT.sure;
    if (word.verb === "unknown") return endsPhrase(next) && next.sense !== "or" ? FIT.none : FIT.possible;
    const hasObject = next.tag === "Literal" || next.tag === "Relative" || next.sense === "particle";
    if (word.verb === "mostly") return hasObject || next.tag === "That" ? FIT.sure : FIT.likely;
    return hasObject || place > start ? FIT.likely : FIT.possible;
  }

  /** How well the word here fits as the verb of the words before it. */
  private inflectedAt(place: number): number {
    const before = this.at(place - 1);
    const word = this.at(place);
    const next = this.at(place + 1);
    if (word.tag !== "Word" || word.verb === "never" || word.form === "ing") return FIT.none;
    if (before.tag === "Pronoun") return word.form !== "base" || before.sense !== "it" ? FIT.sure : FIT.none;
    if (before.sense === "never" || before.sense === "always" || before.sense === "this") return FIT.likely;
    const followsNoun =
      (isNounWord(before) && before.form !== "owner") || before.tag === "Adverb" || before.tag === "That";
    if (!followsNoun || !canBeVerb(word) || (word.form === "base" && before.form !== "s")) return FIT.none;
    if (
      word.form === "s" &&
      ((before.tag === "Amount" && this.at(place - 2).tag !== "Word") || before.part === "adjective")
    )
      return FIT.none;
    if (opensObject(next) || next.tag === "Relative" || next.tag === "Literal" || next.tag === "Amount")
      return FIT.sure;
    return prefersVerb(word) && next.sense !== "of" && word.form !== "ed" ? FIT.likely : FIT.possible;
  }

  /** The verb of the subject that starts here, and how well it fits. With `isStrict`, no link may come before it. */
  verbOfSubject(from: number, isStrict = false, limit = Infinity): readonly [place: number, fit: number] {
    let [best, fit]: [number, number] = [-1, FIT.none];
    let isInRelative = false;
    for (let place = from + 1; place < limit; place++) {
      const word = this.at(place);
      const startsClause = word.tag === "Relative" || word.tag === "That" || isSubjectPronoun(word);
      if (word.tag === "Stop" || word.tag === "Opener" || word.tag === "Close") break;
      if ((word.tag === "Link" || startsClause) && (isStrict || fit >= FIT.likely)) break;
      isInRelative ||= startsClause;
      const own =
        (isFinite(word) && this.at(place - 1).sense !== "to") || word.sense === "equals"
          ? FIT.sure
          : this.inflectedAt(place);
      if (isInRelative && own >= FIT.likely) {
        isInRelative = false;
        while (this.at(place + 1).tag === "Helper") place++;
      } else if (own > fit) [best, fit] = [place, own];
      if (fit === FIT.sure) break;
    }
    while (best > from + 1 && (this.at(best - 1).tag === "Helper" || this.at(best - 1).tag === "Adverb")) best--;
    return [best, fit];
  }

  /** Whether a subject with its verb starts here. */
  statementAt(place: number): boolean {
    const first = this.at(place);
    if (isSubjectPronoun(first)) return true;
    if (!isNounWord(first) && !opensObject(first) && first.tag !== "That") return false;
    const [verb, fit] = this.verbOfSubject(place, true);
    return fit === FIT.sure && this.at(verb).form !== "ed";
  }

  /** Whether a statement without its subject starts here: `and changes the price`, `causes a race`. */
  private predicateAt(place: number): boolean {
    const word = this.at(place);
    const next = this.at(place + 1);
    if (word.form !== "s" || (word.tag !== "Word" && word.tag !== "Helper") || isFinite(next)) return false;
    return word.verb === "only"
      ? isNounWord(next) || opensObject(next)
      : (word.tag === "Helper" || canBeVerb(word)) && opensObject(next) && !this.relativeAt(place + 1);
  }

  /** Where the verb group of a clause starts: here for an order, further on after a subject, or -1 if there is none. */
  verbGroupOf(place: number, expected: Expected): number {
    const first = this.at(place);
    const order = first.tag === "Pronoun" ? FIT.none : this.orderAt(place);
    if (this.predicateAt(place)) return place;
    const startsSubject = first.tag === "Determiner" || first.tag === "Pronoun" || first.tag === "That";
    const canStart = isNounWord(first) || first.tag === "Helper" || first.tag === "Adverb";
    if (order === FIT.sure || (expected === "verb" && canStart) || first.tag === "Helper") return place;
    if (!canStart && !startsSubject && first.tag !== "Relative") return -1;
    const [verb, fit] = this.verbOfSubject(place, order > FIT.none);
    if (order === FIT.likely && (expected === "order" || fit < FIT.sure)) return place;
    if (order === FIT.possible && fit < (expected === "order" ? FIT.sure : FIT.likely)) {
      const isVerb =
        canBeVerb(first) && first.part === "noun" && !endsPhrase(this.at(place + 1)) && !endsPhrase(this.at(place + 2));
      if (expected === "order" || isVerb) return place;
    }
    return verb < 0 && expected === "order" && (first.tag === "Literal" || first.tag === "Amount") ? place : verb;
  }

  helpersEnd(from: number): number {
    let place = from;
    while (this.isHelperAt(place, place === from)) place++;
    return place;
  }

  /** Whether the word here comes before the verb of its group. "Have" and "do" may also be that verb. */
  private isHelperAt(place: number, isFirst: boolean): boolean {
    const word = this.at(place);
    const next = this.at(this.afterAdverbs(place + 1));
    if (word.tag === "Adverb" || word.sense === "either") return word.sense !== "particle" || !isFirst;
    if (word.sense === "comma" || word.sense === "colon")
      return isFirst || this.at(place - 1).tag !== "Word"
        ? this.orderAt(this.afterLinks(place + 1)) > FIT.none && this.at(place - 1).sense !== "be"
        : false;
    if (word.tag !== "Helper") return this.statesForce(place) && word.sense === "avoids";
    if (word.sense === "have") return next.form === "ed" || next.tag === "Helper";
    return (
      word.sense !== "do" ||
      next.tag === "Helper" ||
      prefersVerb(next) ||
      (next.tag === "Word" && isFirst && opensObject(this.at(place + 2)))
    );
  }

  /** Whether the word here is the verb of a group that starts at `from`. After "is" only a participle is. */
  isVerbAt(place: number, from: number): boolean {
    const word = this.at(place);
    const next = this.at(place + 1);
    if (word.tag === "Adverb" || word.tag === "Helper") return true;
    if (word.tag !== "Word") return false;
    const isAfterBe =
      this.kinds
        .slice(from, place)
        .findLast(({ tag, sense }) => tag === "Helper" && sense !== "not" && sense !== "never" && sense !== "always")
        ?.sense === "be";
    if (!isAfterBe) return true;
    const isAlsoParticiple = word.form === "base" && word.verb === "mostly" && next.tag === "Preposition";
    return word.form === "ed" || isAlsoParticiple || (word.form === "ing" && opensObject(next));
  }

  /** Whether the links here join a further verb to a group: `edit, sign or forward a contract`. */
  joinsVerbs(place: number): boolean {
    const next = this.afterAdverbs(this.afterLinks(place));
    const word = this.at(next);
    if (
      this.at(place).tag !== "Link" ||
      word.tag !== "Word" ||
      this.hasLink(place, "then") ||
      this.hasLink(place, "but")
    )
      return false;
    if (word.form !== this.at(place - 1).form || word.verb === "never" || this.statesForce(next)) return false;
    // `apologise and issue a refund` is two clauses as well, but only "or" and lists of three must share an object.
    return this.hasLink(place, "comma") && this.afterLinks(place) === place + 1 ? this.joinsVerbs(next + 1) : true;
  }

  /** Whether the links here end one clause and start another. */
  private joinsClauses(place: number): boolean {
    const next = this.afterLinks(place);
    if (next === place || this.at(place).sense === "slash") return false;
    const before = this.at(place - 1);
    const word = this.at(next);
    const order = this.orderAt(next);
    if (order === FIT.sure || this.predicateAt(next) || (this.statementAt(next) && this.isClauseSubject(place, next)))
      return true;
    if (order === FIT.none) return false;
    if (this.hasLink(place, "then") || this.hasLink(place, "but")) return true;
    const after = this.at(next + 1);
    if (endsPhrase(after) && word.tag === "Word" && !(this.joinsVerbs(next + 1) && this.standsAmongOrders(place, next)))
      return (
        order === FIT.likely &&
        this.hasLink(place, "and") &&
        (!isNounWord(before) || before.tag === "Literal" || this.hasDeterminer(place))
      );
    if (order === FIT.likely) {
      // `the knowledge base or archive folder` and `names, test results, or dates` are nouns.
      const mayBeNouns = isNounWord(before) && before.tag !== "Literal" && after.tag === "Word" && word.tag === "Word";
      return (
        !mayBeNouns ||
        this.hasLink(place, "and") ||
        (before.form === "s" && this.hasLink(place, "or")) ||
        this.standsAmongOrders(place, next) ||
        (this.at(next + 2).tag === "Preposition" && this.hasLink(place, "comma"))
      );
    }
    return (
      (before.tag === "Literal" && canBeVerb(word) && this.hasLink(place, "and")) || this.standsAmongOrders(place, next)
    );
  }

  /** In `say that A and B are down`, or `A, B and C are down`, the later nouns are no subject of their own. */
  private isClauseSubject(place: number, next: number): boolean {
    const { tag } = this.at(next);
    return (
      tag === "Pronoun" ||
      this.hasLink(place, "comma") ||
      this.hasLink(place, "but") ||
      (tag !== "Word" && this.hasLink(place, "and"))
    );
  }

  private hasDeterminer(end: number): boolean {
    let place = end - 1;
    while (isNounWord(this.at(place))) place--;
    return this.at(place).tag === "Determiner";
  }

  /** In `open the ticket, cache results, and tell the owner`, the second is an order because the third is. */
  private standsAmongOrders(place: number, next: number): boolean {
    if (next !== place + 1 || this.at(place).sense !== "comma") return false;
    for (let at = next; this.at(at).tag !== "Stop"; at++) {
      if (this.at(at).tag !== "Link" || this.at(at).sense === "slash") continue;
      const isLast = this.hasLink(at, "and") || this.hasLink(at, "then") || this.hasLink(at, "or");
      if (isLast && this.orderAt(this.afterLinks(at)) >= FIT.likely) return true;
      // A list of nouns has come to its own end.
      if (isLast && at <= next + 3 && !prefersVerb(this.at(next)) && this.orderAt(this.afterLinks(at)) === FIT.none)
        return false;
    }
    return false;
  }

  /** What kind of qualifier starts here, if one does. Some are known only by the comma before them. */
  qualifierAt(place: number): Qualifier["sense"] | undefined {
    const start = this.afterLinks(place);
    const word = this.at(start);
    // In `say what was changed, and when`, it opens nothing.
    if (word.tag === "Opener")
      return word.sense === "if" && this.at(start + 1).tag === "Stop" ? undefined : (word.sense as Qualifier["sense"]);
    if (word.sense === "so")
      return this.orderAt(start) < FIT.likely && this.verbGroupOf(start + 1, "statement") > start + 1
        ? "because"
        : undefined;
    if (start === place || this.at(place).sense === "slash") return undefined;
    if (word.sense === "not") return "contrast";
    if (!this.hasLink(place, "comma")) return undefined;
    if (word.sense === "which" || word.sense === "empty" || (word.sense === "as" && this.statementAt(start + 1)))
      return this.orderAt(start) > FIT.possible ? undefined : "because";
    return word.sense === "to" && start === place + 1 && this.orderAt(start + 1) > FIT.possible ? "because" : undefined;
  }

  /** Whether more of the clause whose verb is at `verb` comes here. */
  continuesClause(place: number, verb: number): boolean {
    const { tag, sense } = this.at(place);
    // `use: A or B` goes on after its colon, where `avoid X: it is slow` does not.
    if (tag === "Stop") return sense === "colon" && place === verb + 1 && this.at(place + 1).tag !== "Stop";
    if (tag === "Opener") return this.contentAt(place, verb) || this.qualifierAt(place) === undefined;
    if (tag !== "Link") return sense !== "so" || this.qualifierAt(place) === undefined;
    const isBare = place === verb + 1 && this.orderAt(this.afterLinks(place)) > FIT.none;
    return this.qualifierAt(place) === undefined && !isBare && !this.joinsClauses(place);
  }

  /** Which production the next part of a clause or of a subject has. An `adverb` is any one word that stands alone. */
  complementAt(
    place: number,
    verb: number,
    isSubject: boolean,
    mayNest: boolean,
  ): "content" | "purpose" | "subclause" | "preposition" | "nouns" | "adverb" {
    const { tag } = this.at(place);
    if (!isSubject && this.contentAt(place, verb)) return "content";
    if (tag === "Preposition")
      return this.infinitiveAt(place)
        ? "purpose"
        : !isSubject && mayNest && this.subclauseAt(place)
          ? "subclause"
          : "preposition";
    if (this.nounAt(place)) return "nouns";
    return tag === "Adverb" || tag === "Link" || tag === "Stop" ? "adverb" : "content";
  }

  /** Whether a noun phrase starts here. */
  nounAt(place: number): boolean {
    const word = this.at(place);
    if (word.tag === "That") return endsPhrase(this.at(place + 1)) || !this.hasVerbAhead(place);
    if (word.tag === "Adverb")
      return word.sense === "manner" && this.at(place + 1).tag === "Word" && this.at(place - 1).tag === "Preposition";
    return isNounWord(word) || word.tag === "Determiner" || word.tag === "Pronoun";
  }

  private hasVerbAhead(place: number): boolean {
    return (
      isFinite(this.at(place + 1)) ||
      this.verbOfSubject(place + 1, true)[1] >= FIT.likely ||
      opensObject(this.at(place + 1))
    );
  }

  determinersEnd(place: number): number {
    if (this.at(place).tag === "That") place++;
    while (this.at(place).tag === "Determiner") place++;
    return place;
  }

  nounsEnd(from: number): number {
    let place = from;
    while (this.continuesNoun(place, from)) place++;
    return place;
  }

  /** Whether the word here goes on with a noun phrase whose words start at `from`. */
  private continuesNoun(place: number, from: number): boolean {
    const before = this.at(place - 1);
    const word = this.at(place);
    const next = this.at(place + 1);
    if (place > from && before.tag === "Pronoun" && before.sense !== "any" && before.sense !== "other") return false;
    if (word.tag === "Pronoun") return place === from;
    // `the first name`, `highly sensitive data`.
    if (word.tag === "Adverb")
      return (
        word.sense !== "empty" &&
        isNounWord(next) &&
        (place === from ||
          (word.sense === "manner" && next.form !== "s" && (next.form === "ed" || next.part === "adjective")))
      );
    return isNounWord(word);
  }

  /** The noun that the others describe. `a credential found`, `files containing keys` and `refunds over $5` go on past it. */
  headOf(from: number, to: number): number {
    for (let place = from + 1; place < to; place++) {
      const before = this.at(place - 1);
      const word = this.at(place);
      const followsNoun =
        before.tag === "Literal" ||
        before.tag === "Pronoun" ||
        (before.tag === "Word" && before.part === "noun" && (before.form === "base" || before.form === "s"));
      const isLast = place === to - 1;
      const describes =
        word.sense === "compared" ||
        word.tag === "Adverb" ||
        (word.form === "ed" && (isLast || before.form === "s" || this.at(place + 1).tag !== "Word")) ||
        (word.form === "ing" && (before.form === "s" || (isLast && opensObject(this.at(to))))) ||
        (word.part === "adjective" &&
          isLast &&
          (before.form === "s" || before.tag === "Pronoun" || word.verb === "never"));
      if (followsNoun && describes) return place - 1;
    }
    return to - 1;
  }

  /** Whether a clause about the noun before starts here, with or without its "that". */
  relativeAt(place: number): boolean {
    const word = this.at(place);
    if (word.tag === "That" || word.sense === "which" || isSubjectPronoun(word)) return true;
    if (word.tag !== "Determiner" || this.at(place - 1).tag === "Pronoun") return false;
    const [verb, fit] = this.verbOfSubject(place, true);
    return fit >= FIT.likely || (verb > 0 && this.at(verb).form === "ed" && endsPhrase(this.at(verb + 1)));
  }

  /** Whether "to" here is followed by a verb. */
  private infinitiveAt(place: number): boolean {
    const { sense } = this.at(place);
    if (sense !== "to") return sense === "purpose";
    const order = this.orderAt(place + 1);
    const next = this.at(place + 2);
    return (
      order === FIT.sure ||
      (order === FIT.likely &&
        (next.tag === "Relative" || next.form === "s" || !isNounWord(next) === !endsPhrase(next)))
    );
  }

  /** Whether what is said, asked or left to someone else starts here, right after `verb` or further on. */
  private contentAt(place: number, verb: number): boolean {
    const word = this.at(place);
    const next = this.at(place + 1);
    const { sense } = this.at(verb);
    if (word.tag === "Relative" || (word.tag === "That" && !this.nounAt(place))) return true;
    if (this.infinitiveAt(place))
      return word.sense === "to" && (place === verb + 1 || sense === "delegates" || sense === "asks");
    if (word.sense === "not" && next.sense === "to") return true;
    if (place !== verb + 1 || (endsPhrase(word) && word.sense !== "if" && word.sense !== "colon")) return false;
    if (word.sense === "colon") return sense === "asks" && next.tag !== "Stop";
    if (word.sense === "if") return sense === "asks" && (opensObject(next) || next.sense === "they");
    if (word.form === "ing" && canBeVerb(word) && opensObject(next)) return true;
    const causes =
      sense === "causes" || (sense === "have" && this.at(verb).form === "base" && this.at(verb - 1).tag !== "Pronoun");
    return causes || (word.tag !== "Preposition" && this.statementAt(place) && !this.hasRelative(place));
  }

  private hasRelative(from: number): boolean {
    const [verb] = this.verbOfSubject(from, true);
    for (let place = from + 1; place < verb; place++)
      if (opensObject(this.at(place)) && isNounWord(this.at(place - 1))) return true;
    return false;
  }

  /** Whether a preposition of time is followed by a clause: `before you commit`, `without asking`. */
  private subclauseAt(place: number): boolean {
    const { sense } = this.at(place);
    if (sense !== "before" && sense !== "after" && sense !== "without") return false;
    const next = this.at(this.afterAdverbs(place + 1));
    return (next.form === "ing" && next.verb !== "never") || next.sense === "you";
  }

  /** Where words that are taken as they stand end, if they start here: at the sentence's end, or at the next order. */
  opaqueEnd(from: number, isQualifier: boolean): number {
    let hasBaseVerb = false;
    let hasInflected = false;
    let commas = 0;
    for (let place = from + 1; ; place++) {
      const before = this.at(place - 1);
      const word = this.at(place);
      if (word.tag === "Stop" || word.tag === "Close") return place;
      if (
        this.qualifierAt(place) !== undefined &&
        (!isQualifier || this.at(this.afterLinks(place)).sense !== "if") &&
        before.tag !== "Opener" &&
        (!isQualifier || this.at(this.afterLinks(place)).tag === "Opener")
      )
        return place;
      if (word.tag !== "Link") {
        hasInflected ||= isFinite(word) || (this.inflectedAt(place) >= FIT.likely && word.form !== "base");
        hasBaseVerb ||=
          !hasInflected &&
          word.tag === "Word" &&
          word.form === "base" &&
          canBeVerb(word) &&
          (before.sense === "to" ||
            before.tag === "That" ||
            before.sense === "which" ||
            before.tag === "Pronoun" ||
            this.at(from - 1).sense === "causes" ||
            this.at(from - 1).sense === "have");
        continue;
      }
      const next = this.afterLinks(place);
      const hasComma = this.hasLink(place, "comma");
      // In `ask the owner to stop and restart it`, both verbs are the owner's.
      const mayBreak = !hasBaseVerb || this.hasLink(place, "then") || (hasComma && next > place + 1 && commas === 0);
      if (
        (this.statesForce(next) && (hasComma || !hasBaseVerb)) ||
        (mayBreak && this.orderAt(next) > FIT.none && this.joinsClauses(place))
      )
        return place;
      if (hasComma) commas++;
      place = next - 1;
    }
  }

  /** Where the words before the first clause end, as in `if it fails, retry`; -1 if no clause follows them. */
  openingEnd(start: number): number {
    const from = this.afterLinks(start);
    if (this.at(from).tag !== "Opener" && this.at(from).tag !== "Preposition") return -1;
    let fallback = -1;
    for (let place = from + 1; this.at(place).tag !== "Stop"; place++) {
      const next = this.afterLinks(place);
      const isPause = this.hasLink(place, "then") || (next === place + 1 && this.at(place).sense === "comma");
      if (isPause && (this.orderAt(next) >= FIT.likely || this.statementAt(next))) return place;
      if (fallback < 0 && (isPause || (this.statesForce(place) && this.at(place - 1).tag !== "Pronoun")))
        fallback = place;
    }
    return fallback;
  }

  /** Where the test that starts here ends: at the first "and" or "or" that has a test on both sides. */
  testEnd(from: number): number {
    let end = from;
    const partEnd = (start: number): number => {
      let place = start;
      while (place < this.kinds.length && this.at(place).tag !== "Close" && !this.isJunction(place)) place++;
      return place;
    };
    for (end = partEnd(end); this.isJunction(end); end = partEnd(end + 1)) {
      const next = this.afterLinks(end + 1);
      const verb = this.verbOfTest(from, end);
      const nextEnd = partEnd(next);
      const isState =
        this.at(verb).sense === "be" &&
        nextEnd - next === (this.at(next).sense === "not" ? 2 : 1) &&
        this.at(end).sense !== "or";
      const startsTest =
        this.at(next).tag === "Open" ||
        this.at(next + 1).tag === "Open" ||
        this.verbOfTest(next, nextEnd, true) < nextEnd;
      if (verb < end && (isState || startsTest)) break;
    }
    return this.at(end - 1).sense === "comma" && end > from + 1 ? end - 1 : end;
  }

  isJunction(place: number): boolean {
    const { sense } = this.at(place);
    return sense === "and" || sense === "or" || sense === "but";
  }

  /** Where the subject of a test ends. `asked for help` and `listing pods` have none; with no verb, all is the subject. */
  verbOfTest(from: number, to: number, isLater = false): number {
    const first = this.at(from);
    const next = this.at(from + 1);
    const [found, fit] = this.verbOfSubject(from, false, to);
    const mayBeNoun = isLater && fit < FIT.likely && this.at(found).form !== "ed" && first.tag !== "Determiner";
    const verb = mayBeNoun ? -1 : found;
    const isVerbal =
      first.tag === "Word" &&
      (first.form === "ed" || first.form === "ing") &&
      !isFinite(next) &&
      (!isNounWord(next) || (!isLater && (fit < FIT.likely || verb === to - 1)));
    if (
      isFinite(first) ||
      (first.sense === "not" && !isLater) ||
      (isVerbal && from + 1 < to) ||
      (isLater && first.form === "s" && opensObject(next))
    )
      return from;
    for (let place = from; place < (verb < 0 ? to : verb); place++)
      if ((this.at(place).sense === "compared" && (verb < 0 || place > from)) || this.at(place).sense === "equals")
        return place;
    return verb < 0 ? to : verb;
  }
}
