// The grammar of the words inside a rule, as in grammar/rule.ebnf. What fits no other production is opaque, so every
// run of words parses.

import { EmbeddedActionsParser, type ILookaheadStrategy } from "chevrotain";
import { canBeVerb } from "./lexicon.ts";
import { FIT, Lookahead } from "./lookahead.ts";
import type { Words } from "./scanner.ts";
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

const { Any, Close, Determiner, Link, Noun, Open, Preposition, Stop, Verb } = RuleTokens;

/** Phrases within phrases that go deeper are opaque. */
const DEEPEST = 12;

/** A token's type seldom settles a choice in English, so the gates make them all: the first that is open is taken. */
const BY_GATES: ILookaheadStrategy = {
  validate: () => [],
  buildLookaheadForAlternation: () => (alternatives) => alternatives?.findIndex(({ GATE }) => GATE?.() ?? true),
  buildLookaheadForOptional: () => () => true,
};

export class RuleGrammar extends EmbeddedActionsParser {
  private ahead = new Lookahead([]);
  private depth = 0;

  constructor(options: { readonly validate: boolean }) {
    super(Object.values(RuleTokens), { lookaheadStrategy: BY_GATES, skipValidations: !options.validate });
    this.performSelfAnalysis();
  }

  /** A token's offset is its place among the words. */
  start(kinds: readonly Kind[]): this {
    this.input = kinds.map(({ tag }, startOffset) => {
      const tokenType = RuleTokens[tag];
      return { image: "", startOffset, tokenType, tokenTypeIdx: tokenType.tokenTypeIdx ?? 0 };
    });
    this.ahead = new Lookahead(kinds);
    return this;
  }

  private get place(): number {
    const { startOffset } = this.LA(1);
    return startOffset >= 0 ? startOffset : this.ahead.kinds.length;
  }

  private get next(): Kind {
    return this.ahead.at(this.place);
  }

  /** `Stop. Never retry - it costs money; tell the owner` */
  readonly sentences = this.RULE("sentences", (expected: Expected): Sentence[] => {
    const sentences: Sentence[] = [];
    this.MANY({
      GATE: () => this.place < this.ahead.kinds.length,
      DEF: () => {
        const ARGS: [Expected] = [sentences.length === 0 ? expected : "statement"];
        this.OR<unknown>([
          { GATE: () => this.next.tag === "Stop", ALT: () => this.CONSUME(Stop) },
          { ALT: () => sentences.push(this.SUBRULE(this.sentence, { ARGS })) },
        ]);
      },
    });
    return sentences;
  });

  /** `If asked, refuse and say why, since it is read-only` */
  private readonly sentence = this.RULE("sentence", (expected: Expected): Sentence => {
    const { place: from, ahead } = this;
    const [openings, parts]: [Sentence["openings"][number][], Sentence["parts"][number][]] = [[], []];
    this.MANY({
      GATE: () => this.openingEnd() > 0,
      DEF: () => openings.push(this.SUBRULE(this.opening, { ARGS: [this.openingEnd()] })),
    });
    const expectedHere = (): Expected =>
      parts.length > 0 ? "order" : openings.length > 0 && expected === "statement" ? "order" : expected;
    const isJoined = (): boolean => parts.length === 0 || this.next.tag === "Link";
    this.MANY2({
      GATE: () => this.next.tag !== "Stop",
      DEF: () => {
        const part = this.OR<Sentence["parts"][number]>([
          {
            GATE: () =>
              ahead.qualifierAt(this.place) !== undefined &&
              !(
                parts.length === 0 &&
                this.next.tag === "Link" &&
                openings.length > 0 &&
                ahead.at(ahead.afterLinks(this.place)).tag !== "Opener"
              ),
            ALT: () => this.SUBRULE(this.qualifier),
          },
          {
            GATE: () => isJoined() && ahead.verbGroupOf(ahead.afterLinks(this.place), expectedHere()) >= 0,
            ALT: () => this.SUBRULE(this.clause, { ARGS: [expectedHere()] }),
          },
          { ALT: () => this.SUBRULE(this.opaque, { ARGS: ["opaque", ahead.opaqueEnd(this.place, false)] }) },
        ]);
        parts.push(part);
      },
    });
    return { from, to: this.place, openings, parts };
  });

  private openingEnd(): number {
    const start = this.ahead.afterLinks(this.place);
    const { tag } = this.ahead.at(start);
    return tag === "Opener" || tag === "Preposition" ? this.ahead.openingEnd(start) : -1;
  }

  /** `If asked`, `Unless the vet agrees`, `In production`, `Before you commit` */
  private readonly opening = this.RULE("opening", (end: number): Qualifier | Complement => {
    this.SUBRULE(this.links);
    const { tag, sense } = this.next;
    const { from, to } = this.SUBRULE(this.opaque, { ARGS: ["opaque", end] });
    return tag === "Opener"
      ? { kind: "qualifier", sense: sense as Qualifier["sense"], from, to }
      : { kind: "opaque", from, to };
  });

  /** `unless it is stuck`, `if asked`, `because it is slow`, `such as a key`, `, not a refund` */
  private readonly qualifier = this.RULE("qualifier", (): Qualifier => {
    const sense = this.ahead.qualifierAt(this.place) ?? "because";
    this.SUBRULE(this.links);
    const { from, to } = this.SUBRULE(this.opaque, { ARGS: ["opaque", this.ahead.opaqueEnd(this.place, true)] });
    return { kind: "qualifier", sense, from, to };
  });

  /** `delete the pod`, `and never restart it`, `refunds are never issued` */
  private readonly clause = this.RULE("clause", (expected: Expected): Clause => {
    const links = this.SUBRULE(this.links);
    const from = this.place;
    const groupStart = this.ahead.verbGroupOf(from, expected);
    const subject = this.SUBRULE(this.complements, { ARGS: [-1, groupStart] });
    const group = this.SUBRULE(this.verbGroup, { ARGS: [groupStart > from ? "verb" : expected] });
    const complements = this.SUBRULE2(this.complements, { ARGS: [this.place - 1, Infinity] });
    return { kind: "clause", from, to: this.place, links, subject, group, complements };
  });

  /** `delete`, `must not be sent`, `go ahead and restart`, `edit, sign or forward` */
  private readonly verbGroup = this.RULE("verbGroup", (expected: Expected): VerbGroup => {
    const { place: from, ahead } = this;
    const verbs: number[] = [];
    this.MANY({ GATE: () => ahead.isHelperAt(this.place, this.place === from), DEF: () => this.CONSUME(Any) });
    const isGuess =
      expected !== "verb" &&
      this.place === from &&
      this.next.form === "base" &&
      ahead.orderAt(from) < FIT.likely &&
      (expected === "statement" || !canBeVerb(this.next));
    this.OPTION({
      GATE: () => ahead.isVerbAt(this.place, from),
      DEF: () => {
        verbs.push(this.place);
        this.CONSUME(Verb);
        this.MANY2({
          GATE: () => ahead.joinsVerbs(this.place),
          DEF: () => {
            this.AT_LEAST_ONE({ GATE: () => this.next.tag !== "Word", DEF: () => this.CONSUME2(Any) });
            verbs.push(this.place);
            this.CONSUME2(Verb);
          },
        });
      },
    });
    return { from, to: this.place, verbs, isGuess };
  });

  /** All that follows the verb at `verb`. With none, the words of a subject, which end at `limit`. */
  private readonly complements = this.RULE("complements", (verb: number, limit: number): Complement[] => {
    const { ahead } = this;
    const found: Complement[] = [];
    const opaque = (
      kind: Opaque["kind"],
      end = (): number => ahead.opaqueEnd(this.place, false),
    ): [Opaque["kind"], number] => [kind, Math.min(limit, end())];
    this.MANY({
      GATE: () => this.place < limit && (limit < Infinity || this.continuesClause(verb)),
      DEF: () => {
        const { place, next } = this;
        const complement = this.OR<Complement>([
          {
            GATE: () => limit === Infinity && ahead.contentAt(place, verb),
            ALT: () => this.SUBRULE(this.opaque, { ARGS: opaque("content") }),
          },
          { GATE: () => ahead.infinitiveAt(place), ALT: () => this.SUBRULE2(this.opaque, { ARGS: opaque("purpose") }) },
          {
            GATE: () => limit === Infinity && this.depth < DEEPEST && ahead.subclauseAt(place),
            ALT: () => this.SUBRULE(this.subclause),
          },
          {
            GATE: () => next.tag === "Preposition",
            ALT: () => this.SUBRULE(this.prepositionalPhrase, { ARGS: [limit] }),
          },
          { GATE: () => ahead.nounAt(place), ALT: () => this.SUBRULE(this.nounList, { ARGS: [limit] }) },
          {
            GATE: () => next.tag === "Adverb" || next.tag === "Link" || next.tag === "Stop",
            ALT: () => this.SUBRULE3(this.opaque, { ARGS: ["adverb", place + 1] }),
          },
          { ALT: () => this.SUBRULE4(this.opaque, { ARGS: opaque("content") }) },
        ]);
        found.push(complement);
      },
    });
    return found;
  });

  private continuesClause(verb: number): boolean {
    const { place, next, ahead } = this;
    // `use: A or B` goes on after its colon, where `avoid X: it is slow` does not.
    if (next.tag === "Stop") return next.sense === "colon" && place === verb + 1 && ahead.at(place + 1).tag !== "Stop";
    if (next.tag === "Opener") return ahead.contentAt(place, verb);
    if (next.tag !== "Link") return true;
    const isBare = place === verb + 1 && ahead.orderAt(ahead.afterLinks(place)) > FIT.none;
    return ahead.qualifierAt(place) === undefined && !isBare && !ahead.joinsClauses(place);
  }

  /** `before you commit`, `without asking the owner` */
  private readonly subclause = this.RULE("subclause", (): Subclause => {
    const from = this.place;
    this.CONSUME(Preposition);
    this.depth++;
    const clause = this.SUBRULE(this.clause, { ARGS: ["verb"] });
    this.depth--;
    return { kind: "subclause", from, to: this.place, clause };
  });

  /** `to the main branch`, `in French or German` */
  private readonly prepositionalPhrase = this.RULE("prepositionalPhrase", (limit: number): NounList => {
    const from = this.place;
    this.CONSUME(Preposition);
    const nouns = this.OPTION({
      GATE: () => this.place < limit && this.ahead.nounAt(this.place),
      DEF: () => this.SUBRULE(this.nounList, { ARGS: [limit] }),
    });
    return { kind: "nouns", from, to: this.place, hasPreposition: true, members: nouns?.members ?? [] };
  });

  /** `salaries, bonuses, or stock grants` */
  private readonly nounList = this.RULE("nounList", (limit: number): NounList => {
    const { place: from, ahead } = this;
    const members = [this.SUBRULE(this.nounPhrase, { ARGS: [limit] })];
    this.MANY({
      GATE: () =>
        this.next.tag === "Link" &&
        ahead.afterLinks(this.place) < limit &&
        ahead.nounAt(ahead.afterLinks(this.place)) &&
        (limit < Infinity || this.continuesClause(-2)),
      DEF: () => {
        this.SUBRULE(this.links);
        members.push(this.SUBRULE2(this.nounPhrase, { ARGS: [limit] }));
      },
    });
    return { kind: "nouns", from, to: this.place, hasPreposition: false, members };
  });

  /** `it`, `the oldest volumes`, `a credential found`, `the name of a donor`, `claims that lack a receipt` */
  private readonly nounPhrase = this.RULE("nounPhrase", (limit: number): NounPhrase => {
    const { place: from, ahead } = this;
    this.MANY({
      GATE: () =>
        (this.place < limit && this.next.tag === "Determiner") || (this.place === from && this.next.tag === "That"),
      DEF: () => this.CONSUME(Determiner),
    });
    const start = this.place;
    this.MANY2({
      GATE: () => this.place < limit && ahead.continuesNoun(this.place, start),
      DEF: () => this.CONSUME(Noun),
    });
    const words = { from: start, to: this.place };
    const owner = this.OPTION({
      GATE: () =>
        this.next.sense === "of" && this.place + 1 < limit && this.depth < DEEPEST && ahead.nounAt(this.place + 1),
      DEF: () => {
        this.CONSUME(Preposition);
        this.depth++;
        const phrase = this.SUBRULE(this.nounPhrase, { ARGS: [limit] });
        this.depth--;
        return phrase;
      },
    });
    const relative = this.OPTION2({
      GATE: () => this.place < limit && this.place > from && ahead.relativeAt(this.place),
      DEF: () => this.SUBRULE(this.opaque, { ARGS: ["content", Math.min(limit, ahead.opaqueEnd(this.place, false))] }),
    });
    return { from, to: this.place, words, head: ahead.headOf(words.from, words.to), owner, relative };
  });

  /** `, and then` */
  private readonly links = this.RULE("links", (): Range => {
    const from = this.place;
    this.MANY({ GATE: () => this.next.tag === "Link", DEF: () => this.CONSUME(Link) });
    return { from, to: this.place };
  });

  /** Any words, up to `end`. */
  private readonly opaque = this.RULE("opaque", (kind: Opaque["kind"], end: number): Opaque => {
    const from = this.place;
    this.AT_LEAST_ONE({ GATE: () => this.place === from || this.place < end, DEF: () => this.CONSUME(Any) });
    return { kind, from, to: this.place };
  });

  /** `the gate is open OR the fence is down` */
  readonly condition = this.RULE("condition", (): ConditionSyntax => {
    const operands = [this.SUBRULE(this.conjunction)];
    this.MANY({
      GATE: () => this.next.tag === "Link",
      DEF: () => {
        this.SUBRULE(this.links);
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
        this.SUBRULE(this.links);
        operands.push(this.SUBRULE2(this.operand));
      },
    });
    return junction("all", operands);
  });

  /** `NOT (it is lost OR it is new)`, `the node is not cordoned` */
  private readonly operand = this.RULE("operand", (): ConditionSyntax => {
    const { place: from, ahead } = this;
    const isDenied = this.next.sense === "not" && ahead.at(from + 1).tag === "Open";
    return this.OR<ConditionSyntax>([
      {
        GATE: () => isDenied || this.next.tag === "Open",
        ALT: () => {
          this.OPTION({ GATE: () => isDenied, DEF: () => this.CONSUME(RuleTokens.Helper) });
          this.CONSUME(Open);
          const inner = this.SUBRULE(this.condition);
          this.CONSUME(Close);
          return isDenied ? { kind: "not", operands: [inner] } : inner;
        },
      },
      {
        ALT: () => {
          const { to } = this.SUBRULE(this.opaque, { ARGS: ["opaque", ahead.testEnd(from)] });
          return { kind: "test", from, to, verb: ahead.verbOfTest(from, to) };
        },
      },
    ]);
  });
}

function junction(kind: JunctionSyntax["kind"], operands: readonly ConditionSyntax[]): ConditionSyntax {
  return operands.length === 1 ? (operands[0] as ConditionSyntax) : { kind, operands };
}

/** Runs of more words are not parsed. */
export const MOST_WORDS = 400;

const MOST_SHAPES = 20_000;
/** Trees by what was expected and by the kinds of the words, which are all that a tree depends on. */
const shapes = new Map<string, unknown>();
let ruleGrammar: RuleGrammar | undefined;

function parse<Tree>({ list }: Words, name: string, rule: (grammar: RuleGrammar) => Tree): Tree | undefined {
  if (list.length > MOST_WORDS) return undefined;
  const key = name + String.fromCharCode(...list.map(({ kind }) => kind.id));
  let tree = shapes.get(key) as Tree | undefined;
  if (tree !== undefined) return tree;
  const grammar = (ruleGrammar ??= new RuleGrammar({ validate: false })).start(list.map(({ kind }) => kind));
  tree = rule(grammar);
  if (grammar.errors.length > 0) return undefined;
  if (shapes.size >= MOST_SHAPES) shapes.clear();
  shapes.set(key, tree);
  return tree;
}

/** Nothing if there are too many words. */
export function parseSentences(words: Words, expected: Expected): readonly Sentence[] | undefined {
  return parse(words, expected, (grammar) => grammar.sentences(expected));
}

/** Nothing if there are none or too many, or if they end on a link. */
export function parseCondition(words: Words): ConditionSyntax | undefined {
  return parse(words, "condition", (grammar) => grammar.condition());
}
