// The grammar of the words inside a rule, as in grammar/rule.ebnf. A token's type seldom settles a choice in English, so
// each choice is made by looking ahead. What fits no other production is opaque, so every run of words parses.

import { EmbeddedActionsParser, type ILookaheadStrategy, type IOrAlt, type TokenType } from "chevrotain";
import { canBeVerb } from "./lexicon.ts";
import { opaqueEnd, openingEnd, qualifierAt } from "./lookahead/clauses.ts";
import { complementAt, continuesClause, determinersEnd, headOf, nounAt, nounsEnd } from "./lookahead/complements.ts";
import { testEnd, verbOfTest } from "./lookahead/conditions.ts";
import { FIT, KindRun } from "./lookahead/kind-run.ts";
import { helpersEnd, isVerbAt, joinsVerbs, orderAt, relativeAt, verbGroupOf } from "./lookahead/verbs.ts";
import type {
  Clause,
  Complement,
  ConditionSyntax,
  Expected,
  JunctionSyntax,
  NounList,
  NounPhrase,
  Opaque,
  Qualifier,
  Range,
  Sentence,
  Subclause,
  VerbGroup,
} from "./syntax.ts";
import { RuleTokens, type Kind } from "./words.ts";

const { Any, Close, Determiner, Helper, Link, Noun, Open, Preposition, Stop, Verb } = RuleTokens;

/** Phrases within phrases that go deeper are opaque. */
const DEEPEST = 12;

/** The first alternative whose gate is open is taken. */
const BY_GATES: ILookaheadStrategy = {
  validate: () => [],
  buildLookaheadForAlternation: () => (alternatives) => alternatives?.findIndex(({ GATE }) => GATE?.() ?? true),
  buildLookaheadForOptional: () => () => true,
};

export class RuleGrammar extends EmbeddedActionsParser {
  private ahead = new KindRun([]);
  /** Of the next word. */
  private place = 0;
  /** Within a subject, where its verb group starts. */
  private limit = Infinity;
  private depth = 0;

  constructor(options: { readonly validate: boolean }) {
    super(Object.values(RuleTokens), { lookaheadStrategy: BY_GATES, skipValidations: !options.validate });
    this.performSelfAnalysis();
  }

  start(kinds: readonly Kind[]): this {
    this.input = [...kinds];
    this.ahead = new KindRun(kinds);
    this.place = 0;
    return this;
  }

  private get next(): Kind {
    return this.ahead.at(this.place);
  }

  /** Takes the words up to `end`, which are all of one type. The number just tells the calls of one rule apart. */
  private take(occurrence: number, type: TokenType, end = this.place + 1): Range {
    const from = this.place;
    if (this.RECORDING_PHASE) this.consume(occurrence, type);
    else for (; this.place < end; this.place++) this.consume(occurrence, type);
    return { from, to: this.place };
  }

  /** Takes any words up to `end`, and at least one. */
  private opaque(occurrence: number, kind: Opaque["kind"], end = opaqueEnd(this.ahead, this.place, false)): Opaque {
    const { from, to } = this.take(occurrence, Any, Math.max(this.place + 1, Math.min(end, this.limit)));
    return { kind, from, to };
  }

  private links(): Range {
    return this.take(9, Link, this.ahead.afterLinks(this.place));
  }

  /** Entering chevrotain's OPTION costs more than most phrases do, so it is skipped where the answer is no. */
  private optional<Result>(occurrence: number, isThere: boolean, read: () => Result): Result | undefined {
    return isThere || this.RECORDING_PHASE ? this.option(occurrence, read) : undefined;
  }

  /** `Stop. Never retry - it costs money; tell the owner` */
  readonly sentences = this.RULE("sentences", (expected: Expected): Sentence[] => {
    const sentences: Sentence[] = [];
    const stops = (): Range => this.take(1, Stop, this.ahead.afterStops(this.place));
    this.optional(1, this.next.tag === "Stop", stops);
    this.MANY({
      GATE: () => this.place < this.ahead.kinds.length,
      DEF: () => {
        sentences.push(this.SUBRULE(this.sentence, { ARGS: [sentences.length === 0 ? expected : "statement"] }));
        this.take(2, Stop, this.ahead.afterStops(this.place));
      },
    });
    return sentences;
  });

  /** `If asked, refuse and say why, since it is read-only` */
  private readonly sentence = this.RULE("sentence", (first: Expected): Sentence => {
    const { place: from, ahead } = this;
    const openings: Sentence["openings"][number][] = [];
    const parts: Sentence["parts"][number][] = [];
    let expected = first;
    this.optional(1, openingEnd(ahead, from) > 0, () => {
      this.MANY({
        GATE: () => openingEnd(ahead, this.place) > 0,
        DEF: () => openings.push(this.SUBRULE(this.opening)),
      });
      if (first === "statement") expected = "order";
    });
    const alternatives: IOrAlt<Sentence["parts"][number]>[] = [
      {
        GATE: () =>
          (parts.length > 0 || openings.length === 0 || ahead.at(ahead.afterLinks(this.place)).tag === "Opener") &&
          qualifierAt(ahead, this.place) !== undefined,
        ALT: () => this.SUBRULE(this.qualifier),
      },
      {
        GATE: () =>
          (parts.length === 0 || this.next.tag === "Link") &&
          verbGroupOf(ahead, ahead.afterLinks(this.place), expected) >= 0,
        ALT: () => this.SUBRULE(this.clause, { ARGS: [expected] }),
      },
      { ALT: () => this.opaque(1, "opaque") },
    ];
    this.MANY2({
      GATE: () => this.next.tag !== "Stop",
      DEF: () => {
        parts.push(this.OR(alternatives));
        expected = "order";
      },
    });
    return { from, to: this.place, openings, parts };
  });

  /** `If asked`, `Unless the vet agrees`, `In production`, `Before you commit` */
  private readonly opening = this.RULE("opening", (): Qualifier | Opaque => {
    const end = openingEnd(this.ahead, this.place);
    this.links();
    const { tag, sense } = this.next;
    const words = this.opaque(1, "opaque", end);
    return tag === "Opener" ? { ...words, kind: "qualifier", sense: sense as Qualifier["sense"] } : words;
  });

  /** `unless it is stuck`, `if asked`, `because it is slow`, `such as a key`, `, not a refund` */
  private readonly qualifier = this.RULE("qualifier", (): Qualifier => {
    const sense = qualifierAt(this.ahead, this.place) ?? "because";
    this.links();
    const { from, to } = this.opaque(1, "opaque", opaqueEnd(this.ahead, this.place, true));
    return { kind: "qualifier", sense, from, to };
  });

  /** `delete the pod`, `and never restart it`, `refunds are never issued` */
  private readonly clause = this.RULE("clause", (expected: Expected): Clause => {
    const links = this.links();
    const from = this.place;
    const groupStart = verbGroupOf(this.ahead, from, expected);
    const subject = this.optional(1, groupStart > from, () => {
      this.limit = groupStart;
      const words = this.SUBRULE(this.complements, { ARGS: [-2] });
      this.limit = Infinity;
      return words;
    });
    const group = this.SUBRULE(this.verbGroup, { ARGS: [subject ? "verb" : expected] });
    const complements = this.SUBRULE2(this.complements, { ARGS: [this.place - 1] });
    return { kind: "clause", from, to: this.place, links, subject: subject ?? [], group, complements };
  });

  /** `delete`, `must not be sent`, `go ahead and restart`, `edit, sign or forward` */
  private readonly verbGroup = this.RULE("verbGroup", (expected: Expected): VerbGroup => {
    const { place: from, ahead } = this;
    const verbs: number[] = [];
    this.take(1, Any, helpersEnd(ahead, from));
    const isBare = expected !== "verb" && this.place === from && this.next.form === "base";
    const isGuess = isBare && orderAt(ahead, from) < FIT.likely && (expected === "statement" || !canBeVerb(this.next));
    this.optional(1, isVerbAt(ahead, this.place, from), () => verbs.push(this.take(2, Verb).from));
    this.optional(2, verbs.length > 0 && joinsVerbs(ahead, this.place), () => {
      this.MANY({
        GATE: () => joinsVerbs(ahead, this.place),
        DEF: () => {
          this.take(3, Any, ahead.afterAdverbs(ahead.afterLinks(this.place)));
          verbs.push(this.take(4, Verb).from);
        },
      });
    });
    return { from, to: this.place, verbs, isGuess };
  });

  /** All that follows the verb at `verb`, or else the words of a subject. */
  private readonly complements = this.RULE("complements", (verb: number): Complement[] => {
    const found: Complement[] = [];
    this.MANY({
      GATE: () => this.goesOn(verb),
      DEF: () => {
        this.choice = complementAt(this.ahead, this.place, verb, this.limit < Infinity, this.depth < DEEPEST);
        found.push(this.OR(this.complement));
      },
    });
    return found;
  });

  private choice: ReturnType<typeof complementAt> = "nouns";

  private readonly complement: IOrAlt<Complement>[] = [
    { GATE: () => this.choice === "nouns", ALT: () => this.SUBRULE(this.nounList) },
    { GATE: () => this.choice === "preposition", ALT: () => this.SUBRULE(this.prepositionalPhrase) },
    { GATE: () => this.choice === "subclause", ALT: () => this.SUBRULE(this.subclause) },
    { ALT: () => this.opaque(1, this.choice as Opaque["kind"], this.choice === "adverb" ? 0 : undefined) },
  ];

  private goesOn(verb: number): boolean {
    return this.limit < Infinity ? this.place < this.limit : continuesClause(this.ahead, this.place, verb);
  }

  private hasNounAt(place: number): boolean {
    return place < this.limit && nounAt(this.ahead, place);
  }

  /** `before you commit`, `without asking the owner` */
  private readonly subclause = this.RULE("subclause", (): Subclause => {
    const { from } = this.take(1, Preposition);
    this.depth++;
    const clause = this.SUBRULE(this.clause, { ARGS: ["verb"] });
    this.depth--;
    return { kind: "subclause", from, to: this.place, clause };
  });

  /** `to the main branch`, `in French or German` */
  private readonly prepositionalPhrase = this.RULE("prepositionalPhrase", (): NounList => {
    const { from } = this.take(1, Preposition);
    const nouns = this.optional(1, this.hasNounAt(this.place), () => this.SUBRULE(this.nounList));
    return { kind: "nouns", from, to: this.place, hasPreposition: true, members: nouns?.members ?? [] };
  });

  /** `salaries, bonuses, or stock grants` */
  private readonly nounList = this.RULE("nounList", (): NounList => {
    const from = this.place;
    const members = [this.SUBRULE(this.nounPhrase)];
    this.optional(1, this.next.tag === "Link", () => {
      this.MANY({
        GATE: () => this.next.tag === "Link" && this.hasNounAt(this.ahead.afterLinks(this.place)) && this.goesOn(-2),
        DEF: () => {
          this.links();
          members.push(this.SUBRULE2(this.nounPhrase));
        },
      });
    });
    return { kind: "nouns", from, to: this.place, hasPreposition: false, members };
  });

  /** `it`, `the oldest volumes`, `a credential found`, `the name of a donor`, `claims that lack a receipt` */
  private readonly nounPhrase = this.RULE("nounPhrase", (): NounPhrase => {
    const { ahead, limit } = this;
    const { from } = this.take(1, Determiner, Math.min(limit, determinersEnd(ahead, this.place)));
    const words = this.take(2, Noun, Math.min(limit, nounsEnd(ahead, this.place)));
    const owner = this.optional(
      1,
      this.next.sense === "of" && this.depth < DEEPEST && this.hasNounAt(this.place + 1),
      () => {
        this.take(3, Preposition);
        this.depth++;
        const phrase = this.SUBRULE(this.nounPhrase);
        this.depth--;
        return phrase;
      },
    );
    const relative = this.optional(2, this.place < limit && relativeAt(ahead, this.place), () =>
      this.opaque(4, "content"),
    );
    return { from, to: this.place, words, head: headOf(ahead, words.from, words.to), owner, relative };
  });

  /** `the gate is open OR the fence is down` */
  readonly condition = this.RULE("condition", (): ConditionSyntax => {
    const operands = [this.SUBRULE(this.conjunction)];
    this.MANY({
      GATE: () => this.next.tag === "Link",
      DEF: () => {
        this.links();
        operands.push(this.SUBRULE2(this.conjunction));
      },
    });
    return junction("any", operands);
  });

  /** `the soil is dry AND no rain is forecast`, `the depth is above 10 m and below 30 m` */
  private readonly conjunction = this.RULE("conjunction", (): ConditionSyntax => {
    const operands = [this.SUBRULE(this.operand)];
    this.MANY({
      GATE: () => this.next.tag === "Link" && !this.ahead.hasLink(this.place, "or"),
      DEF: () => {
        this.links();
        operands.push(this.SUBRULE2(this.operand));
      },
    });
    return junction("all", operands);
  });

  /** `NOT (it is lost OR it is new)`, `the node is not cordoned` */
  private readonly operand = this.RULE("operand", (): ConditionSyntax => {
    const { place: from, ahead } = this;
    const isDenied = this.next.sense === "not" && ahead.at(from + 1).tag === "Open";
    const group = this.optional(1, isDenied || this.next.tag === "Open", (): ConditionSyntax => {
      this.take(1, Helper, from + Number(isDenied));
      this.take(2, Open);
      const inner = this.SUBRULE(this.condition);
      this.take(3, Close);
      return isDenied ? { kind: "not", operands: [inner] } : inner;
    });
    if (group && !this.RECORDING_PHASE) return group;
    const { to } = this.opaque(4, "opaque", testEnd(ahead, from));
    return { kind: "test", from, to, verb: verbOfTest(ahead, from, to) };
  });
}

function junction(kind: JunctionSyntax["kind"], operands: readonly ConditionSyntax[]): ConditionSyntax {
  return operands.length === 1 ? (operands[0] as ConditionSyntax) : { kind, operands };
}
