import { EmbeddedActionsParser } from "chevrotain";
import type { Span } from "../text/span.ts";
import { RuleTokens, scanCondition, scanPhrase, type RuleToken } from "./scanner.ts";
import type { Amount, Comparator, ComparisonPiece, ConditionSyntax, ConstantLookup, Piece } from "./syntax.ts";

// Parses the words of a rule. The checker asks for this only once a rule has a candidate to be compared with.

interface SpannedAmount extends Amount, Span {}

/** The grammar of grammar/rule.ebnf. */
export class RuleGrammar extends EmbeddedActionsParser {
  source = "";

  constructor(options: { readonly validate: boolean }) {
    super(Object.values(RuleTokens), { maxLookahead: 1, skipValidations: !options.validate });
    this.performSelfAnalysis();
  }

  readonly condition = this.RULE("condition", (): ConditionSyntax => {
    const operands = [this.SUBRULE(this.conjunction)];
    const links: string[] = [];
    this.MANY(() => {
      links.push(this.CONSUME(RuleTokens.Or).image);
      operands.push(this.SUBRULE2(this.conjunction));
    });
    return this.ACTION(() => junction("any", operands, links));
  });

  private readonly conjunction = this.RULE("conjunction", (): ConditionSyntax => {
    const operands = [this.SUBRULE(this.operand)];
    const links: string[] = [];
    this.MANY(() => {
      links.push(this.CONSUME(RuleTokens.And).image);
      operands.push(this.SUBRULE2(this.operand));
    });
    return this.ACTION(() => junction("all", operands, links));
  });

  private readonly operand = this.RULE("operand", (): ConditionSyntax =>
    this.OR([
      { ALT: () => this.SUBRULE(this.group) },
      {
        ALT: (): ConditionSyntax => {
          const pieces = this.SUBRULE(this.phrase);
          return this.ACTION(() => ({
            kind: "test",
            start: pieces[0]?.start ?? 0,
            end: pieces.at(-1)?.end ?? 0,
            pieces,
          }));
        },
      },
    ]),
  );

  private readonly group = this.RULE("group", (): ConditionSyntax => {
    const not = this.OPTION(() => this.CONSUME(RuleTokens.Not));
    this.CONSUME(RuleTokens.Open);
    const operand = this.SUBRULE(this.condition);
    const { end } = this.CONSUME(RuleTokens.Close) as RuleToken;
    return not ? { kind: "not", start: not.startOffset, end, operand } : operand;
  });

  readonly phrase = this.RULE("phrase", (): Piece[] => {
    const pieces: Piece[] = [];
    this.MANY(() => pieces.push(this.OR(this.pieces)));
    return pieces;
  });

  private readonly pieces: { readonly ALT: () => Piece }[] = [
    { ALT: () => plainPiece("word", this.CONSUME(RuleTokens.Word) as RuleToken) },
    { ALT: () => plainPiece("mark", this.CONSUME(RuleTokens.Mark) as RuleToken) },
    { ALT: () => plainPiece("literal", this.CONSUME(RuleTokens.Literal) as RuleToken) },
    { ALT: () => plainPiece("aside", this.CONSUME(RuleTokens.Aside) as RuleToken) },
    { ALT: () => this.SUBRULE(this.comparison) },
  ];

  private readonly comparison = this.RULE("comparison", (): ComparisonPiece => {
    const lead = this.OPTION(() =>
      this.OR([{ ALT: () => this.CONSUME(RuleTokens.Comparator) }, { ALT: () => this.CONSUME(RuleTokens.Between) }]),
    );
    const amount = this.SUBRULE(this.amount);
    const upTo = this.OPTION2(() => {
      this.CONSUME(RuleTokens.To);
      return this.SUBRULE2(this.amount);
    });
    const tail = this.OPTION3(() => this.CONSUME(RuleTokens.OrBeyond) as RuleToken);
    return this.ACTION(() => {
      const [start, end] = [lead?.startOffset ?? amount.start, (tail ?? upTo ?? amount).end];
      const comparator = upTo ? "between" : ((lead ?? tail)?.image as Comparator | undefined);
      const text = this.source.slice(start, end).replace(/\s+/g, " ").toLowerCase();
      return { kind: "comparison", start, end, text, comparator, amount, upTo };
    });
  });

  private readonly amount = this.RULE("amount", (): SpannedAmount => {
    const { start, end, amount } = this.CONSUME(RuleTokens.Number) as RuleToken;
    const unit = this.OPTION(() => this.CONSUME(RuleTokens.Unit) as RuleToken);
    return { start, end: unit?.end ?? end, value: amount?.value ?? 0, unit: unit?.image ?? amount?.unit ?? "" };
  });
}

function plainPiece(kind: Exclude<Piece["kind"], "comparison">, { start, end, image }: RuleToken): Piece {
  return { kind, start, end, text: image };
}

function junction(
  kind: "all" | "any",
  operands: readonly ConditionSyntax[],
  links: readonly string[],
): ConditionSyntax {
  const [first, last] = [operands[0], operands.at(-1)] as [ConditionSyntax, ConditionSyntax];
  if (links.length === 0) return first;
  const isExplicit = links.every((link) => link === link.toUpperCase());
  return { kind, start: first.start, end: last.end, operands, isExplicit };
}

/** Longer runs of text are paragraphs, and are not parsed. */
export const LONGEST_PHRASE = 2000;

const NO_CONSTANTS: ConstantLookup = () => undefined;

let ruleGrammar: RuleGrammar | undefined;

function run<Result>(source: string, tokens: RuleToken[], rule: (grammar: RuleGrammar) => Result): Result | undefined {
  const grammar = (ruleGrammar ??= new RuleGrammar({ validate: false }));
  grammar.source = source;
  grammar.input = tokens;
  const result = rule(grammar);
  return grammar.errors.length === 0 ? result : undefined;
}

/** Nothing if the text is too long, or if its parentheses and strings cross. */
export function parseCondition(source: string, span: Span, constants = NO_CONSTANTS): ConditionSyntax | undefined {
  if (span.end - span.start > LONGEST_PHRASE) return undefined;
  return run(source, scanCondition(source, span, constants), (grammar) => grammar.condition());
}

/** The words, literals and comparisons of any run of text; none if it is too long. */
export function parsePhrase(source: string, span: Span, constants = NO_CONSTANTS): readonly Piece[] {
  if (span.end - span.start > LONGEST_PHRASE) return [];
  return run(source, scanPhrase(source, span, constants), (grammar) => grammar.phrase()) ?? [];
}
