// Divides an order into clauses: a force, one or more verbs, and the words that they share.

import type { Force, Term } from "@adl/model";
import type { Piece, Span, WordPiece } from "@adl/parser";
import {
  isAdverb,
  isAlsoNoun,
  isBaseVerb,
  isDelegating,
  isIntransitive,
  isParticiple,
  phrasalVerbMeaning,
  verbMeaning,
} from "../lexicon/lexicon.ts";
import {
  AUXILIARIES,
  CLAUSE_OPENERS,
  CONNECTIVES,
  DETERMINERS,
  FILLERS,
  HEDGES,
  MODALS,
  PREPOSITIONS,
  PRONOUNS,
} from "../lexicon/small-words.ts";
import { isNegator, spanOfPieces, wordOf } from "./terms.ts";

export interface VerbClause extends Span {
  readonly force: Force;
  /** It has the word "never", or stands in a NEVER. */
  readonly isAbsolute: boolean;
  readonly verbs: readonly Term[];
  /** The adverbs before the verb, and all that follows it. */
  readonly words: readonly Piece[];
  isFirm: boolean;
}

/** Words before a verb, and what they do to its force. */
const PREFIXES: readonly (readonly [RegExp, Force | "reverse" | "keep"])[] = [
  [
    /^(?:(?:do|must|should|shall|will|may) (?:not|never)|(?:do|must|should|wo)n't|never|not|nor|neither)(?= )/,
    "must-not",
  ],
  [/^(?:always|(?:you )?(?:must|should|shall)(?! not| never)|need to|have to)(?= )/, "must"],
  [/^(?:avoid(?= \w+ing)|refrain from|(?:refuse|decline|forget|fail|neglect|hesitate) to)(?= )/, "reverse"],
  [
    /^(?:(?:make|be) sure (?:to|you|that you)|ensure (?:that )?you|(?:remember|try|attempt) to|you|otherwise|[,:])(?= )/,
    "keep",
  ],
];
const LINK = /^(?:,|\/|and|or|nor|then|but)$/;
const FORCE_WORD = /^(?:never|always|don't|must|nor)$/;

/** Whether the words begin by saying that what follows is ordered or forbidden. */
export function statesForce(pieces: readonly Piece[], at = 0): boolean {
  const [word, next] = [wordOf(pieces[at]), wordOf(pieces[at + 1])];
  return FORCE_WORD.test(word) || (word === "do" && next === "not") || (word === "avoid" && next.endsWith("ing"));
}

/** Whether the word here is a verb that gives an order, judged by the lexicon and by what follows it. */
export function startsOrder(pieces: readonly Piece[], at = 0): boolean {
  if (statesForce(pieces, at)) return true;
  const [word, next] = [wordOf(pieces[at]), pieces[at + 1]];
  const following = wordOf(next);
  if (FILLERS.has(word) || (isAdverb(word) && !isBaseVerb(word))) return startsOrder(pieces, at + 1);
  if (
    !/^\p{L}/u.test(word) ||
    DETERMINERS.has(word) ||
    PREPOSITIONS.has(word) ||
    CLAUSE_OPENERS.has(word) ||
    CONNECTIVES.has(word)
  )
    return false;
  // In `or a policy the tools did not return`, the article starts a clause about the noun.
  const isNarrowed =
    [3, 4].some((offset) => AUXILIARIES.has(wordOf(pieces[at + offset]).replace("n't", ""))) ||
    (!isBaseVerb(word) && isParticiple(wordOf(pieces[at + 3])));
  const takesObject = (DETERMINERS.has(following) && following !== "that" && !isNarrowed) || PRONOUNS.has(following);
  if (!isBaseVerb(word))
    return (
      takesObject && !/[^s]s$|...ing$/.test(word) && !isParticiple(word) && !AUXILIARIES.has(word) && !isNegator(word)
    );
  if (!next || LINK.test(following)) return isIntransitive(verbMeaning(word));
  if (following === "of" || AUXILIARIES.has(following) || MODALS.has(following)) return false;
  return (
    takesObject || !isAlsoNoun(word) || next.kind !== "word" || PREPOSITIONS.has(following) || following === "that"
  );
}

class ClauseReader {
  readonly clauses: VerbClause[] = [];
  private at = 0;

  constructor(
    private readonly pieces: readonly Piece[],
    private force: Force,
    private isAbsolute: boolean,
  ) {}

  read(): void {
    let links: string[] = [];
    while (this.at < this.pieces.length) {
      const hasOwnForce = statesForce(this.pieces, this.at);
      const previous = this.clauses.at(-1);
      const continuesBan = previous?.force === "must-not" && !hasOwnForce;
      // `NEVER guess, ask the user` turns to what to do instead.
      if (continuesBan && links.join("") === "," && !this.hasAhead("or")) return;
      const clause = this.clause();
      if (!clause) return;
      const isJoint = continuesBan ? links.includes("and") || links.includes("then") : links.includes("or");
      if (previous && isJoint) previous.isFirm = clause.isFirm = false;
      links = this.links();
    }
  }

  private word(offset = 0): string {
    return wordOf(this.pieces[this.at + offset]);
  }

  private hasAhead(word: string): boolean {
    return this.pieces.slice(this.at).some((piece) => wordOf(piece) === word);
  }

  private links(): string[] {
    const links: string[] = [];
    while (LINK.test(this.word())) links.push(wordOf(this.pieces[this.at++]));
    return links;
  }

  /** Takes the words before the verb. Gives the adverbs among them, and whether they reverse the force. */
  private prefix(): { readonly adverbs: Piece[]; readonly reverses: boolean } {
    const adverbs: Piece[] = [];
    let reverses = false;
    for (;;) {
      const ahead = [0, 1, 2, 3, 4].map((offset) => this.word(offset)).join(" ");
      const [pattern, effect] = PREFIXES.find(([candidate]) => candidate.test(ahead)) ?? [];
      const written = pattern?.exec(ahead)?.[0];
      if (written !== undefined) {
        if (effect === "reverse") reverses = !reverses;
        else if (effect === "must" || effect === "must-not") this.force = effect;
        if (effect === "must-not") this.isAbsolute ||= written.endsWith("never");
        this.at += written.split(" ").length;
      } else if (this.force === "must-not" && /^(?:just|simply)$/.test(this.word()))
        adverbs.push({ ...(this.pieces[this.at++] as WordPiece), text: "only" });
      else if (FILLERS.has(this.word())) this.at++;
      else if (isAdverb(this.word()) && !isBaseVerb(this.word())) adverbs.push(this.pieces[this.at++] as Piece);
      else return { adverbs, reverses };
    }
  }

  private clause(): VerbClause | undefined {
    const from = this.at;
    const { adverbs, reverses } = this.prefix();
    const first = this.word();
    if (
      DETERMINERS.has(first) ||
      (PREPOSITIONS.has(first) && !reverses) ||
      HEDGES.has(first) ||
      CLAUSE_OPENERS.has(first)
    )
      return undefined;
    const written = this.verbs();
    // `NEVER exceed 100 words` and `THEN "small"` have no verb left.
    if (written.words.length === 0 && this.at >= this.pieces.length) return undefined;
    const words = this.pieces.slice(this.at, this.clauseEnd(verbMeaning(written.words.at(-1) ?? "")));
    this.at += words.length;
    const verbs = (written.words.length > 0 ? written.words : ["be"]).map((word, at, all) =>
      at === all.length - 1 ? takeParticle(word, words) : verbTerm(word),
    );
    const hasNo = wordOf(words[0]) === "no" && wordOf(words[1]) !== "longer";
    // To avoid a thing is not to use it.
    const avoids = written.words.join() === "avoid";
    const forbids = (this.force === "must-not") !== (reverses !== (hasNo || avoids));
    const isJoint = forbids
      ? written.links.includes("and") && !written.links.includes(",")
      : written.links.includes("or");
    const clause: VerbClause = {
      ...spanOfPieces(this.pieces.slice(from, this.at)),
      force: forbids ? "must-not" : "must",
      isAbsolute: forbids && this.isAbsolute,
      verbs: avoids ? [{ role: "", meaning: "use", written: "use" }] : verbs,
      words: [...adverbs, ...words.slice(hasNo ? 1 : 0)],
      isFirm: !isJoint,
    };
    this.clauses.push(clause);
    return clause;
  }

  /** `edit, sign, or forward`, which share what follows. */
  private verbs(): { readonly words: string[]; readonly links: string[] } {
    const [words, links]: [string[], string[]] = [[], []];
    while (this.pieces[this.at]?.kind === "word") {
      const verb = wordOf(this.pieces[this.at++]);
      words.push(verb);
      const end = this.at;
      const more = this.links();
      const isList =
        more.length > 0 &&
        !more.includes("then") &&
        (more.join("") !== "," || this.hasAhead("or") || this.hasAhead("and"));
      if (
        !isList ||
        isIntransitive(verbMeaning(verb)) ||
        statesForce(this.pieces, this.at) ||
        this.pieces[this.at]?.kind !== "word"
      ) {
        this.at = end;
        break;
      }
      links.push(...more);
      if (this.word() === "otherwise") this.at++;
    }
    return { words, links };
  }

  private clauseEnd(verb: string): number {
    const { pieces } = this;
    // In `ask the owner to stop and restart it`, both verbs are the owner's.
    let isEmbedded = false;
    for (let at = this.at; at < pieces.length; at++) {
      const word = wordOf(pieces[at]);
      isEmbedded ||=
        word === ":" || CLAUSE_OPENERS.has(word) || (isDelegating(verb) && (word === "to" || word.endsWith("ing")));
      if (!LINK.test(word) || word === "/") continue;
      let next = at + 1;
      while (LINK.test(wordOf(pieces[next]))) next++;
      const isBreak = !isEmbedded || (word === "," && next > at + 1 && !isDelegating(verb));
      if (
        at === this.at ||
        next === pieces.length ||
        statesForce(pieces, next) ||
        word === "then" ||
        wordOf(pieces[at + 1]) === "then"
      )
        return at;
      if (isBreak && startsOrder(pieces, next)) return at;
    }
    return pieces.length;
  }
}

function verbTerm(written: string): Term {
  return { role: "", meaning: verbMeaning(written), written };
}

/** Takes the `out` of `leave out the price` or `leave the price out of it` from the words. */
function takeParticle(verb: string, words: Piece[]): Term {
  const at = words.findIndex((piece, place) => {
    const next = wordOf(words[place + 1]);
    const standsAlone = place === 0 || place === words.length - 1 || PREPOSITIONS.has(next);
    return standsAlone && phrasalVerbMeaning(verb, wordOf(piece)) !== undefined;
  });
  if (at < 0) return verbTerm(verb);
  const particle = wordOf(words.splice(at, 1)[0]);
  const next = words[at];
  if (next && wordOf(next) === "of") words[at] = { ...next, kind: "word", text: "from" };
  return { role: "", meaning: phrasalVerbMeaning(verb, particle) ?? "", written: `${verb} ${particle}` };
}

export function clausesOf(pieces: readonly Piece[], force: Force): VerbClause[] {
  const reader = new ClauseReader(pieces, force, force === "must-not");
  reader.read();
  return reader.clauses;
}
