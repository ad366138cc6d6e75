import { EmbeddedActionsParser, EOF, type IOrAlt, type TokenType } from "chevrotain";
import { LIMITS } from "../limits.ts";
import type { Dialect, Statement, Text, Tree } from "./ast.ts";
import { InlineReader } from "./inlines.ts";
import { staysInBody, staysInScope } from "./layout.ts";
import {
  clauseNode,
  constantNode,
  defineNode,
  endOf,
  foreachNode,
  includeNode,
  keywordOf,
  NO_STATEMENTS,
} from "./nodes.ts";
import { Tokens, type Token } from "./tokens.ts";

const NO_TEXT: Text = { start: 0, end: 0, inlines: [] };

/**
 * The grammar of grammar/adl.ebnf. Every sequence of tokens fits it, likely mistakes included, so the parser never
 * needs to recover from an error.
 *
 * Entering a rule costs more than reading a statement does, so only the recursive part is one. The number that each
 * `subrule` and `consume` takes just tells them apart.
 */
export class AdlGrammar extends EmbeddedActionsParser {
  private source = "";
  private nests = true;
  private inlines = new InlineReader("");
  private depth = 0;
  private overflow: Tree["overflow"];

  constructor(options: { readonly validate: boolean }) {
    super(Object.values(Tokens), { maxLookahead: 1, skipValidations: !options.validate });
    this.performSelfAnalysis();
  }

  parse(source: string, tokens: Token[], dialect: Dialect): Pick<Tree, "statements" | "overflow"> {
    this.source = source;
    this.nests = dialect === "prompt";
    this.inlines = new InlineReader(source);
    this.overflow = undefined;
    this.input = tokens;
    return { statements: this.statements(), overflow: this.overflow };
  }

  /** Statements for as long as `stays` says that the next belongs with them, or else up to the end. */
  private readonly statements = this.RULE("statements", (stays?: () => boolean): Statement[] => {
    const statements: Statement[] = [];
    this.MANY({ GATE: stays, DEF: () => statements.push(this.OR(this.statement)) });
    return statements;
  });

  private readonly statement: IOrAlt<Statement>[] = [
    { ALT: () => this.when(this.CONSUME(Tokens.When) as Token) },
    { ALT: () => this.phrase(this.CONSUME(Tokens.Clause) as Token, 1) },
    { ALT: () => this.scope(this.CONSUME(Tokens.Define) as Token) },
    { ALT: () => this.phrase(this.CONSUME(Tokens.Item) as Token, 2) },
    { ALT: () => this.phrase(this.CONSUME(Tokens.Prose) as Token, 3) },
    { ALT: () => this.phrase(this.CONSUME(Tokens.Continuation) as Token, 4) },
    { ALT: () => this.phrase(this.CONSUME(Tokens.StrayThen) as Token, 5) },
    { ALT: () => this.constant(this.CONSUME(Tokens.Constant) as Token) },
    { ALT: () => this.foreach(this.CONSUME(Tokens.Foreach) as Token) },
    { ALT: () => this.leaf(this.CONSUME(Tokens.Include) as Token) },
    { ALT: () => this.leaf(this.CONSUME(Tokens.Fence) as Token) },
    { ALT: () => this.leaf(this.CONSUME(Tokens.Table) as Token) },
    // These three are left over only where their rule or loop has already ended.
    { ALT: () => this.leaf(this.CONSUME(Tokens.Then) as Token) },
    { ALT: () => this.leaf(this.CONSUME(Tokens.Colon) as Token) },
    { ALT: () => this.leaf(this.CONSUME(Tokens.End) as Token) },
  ];

  /** The next token if it is of this type and completes `owner`. */
  private optional(type: TokenType, owner?: Token): Token | undefined {
    const next = this.LA(1) as Token;
    const isThere = next.tokenType === type && (!owner || next.owner === owner);
    return isThere || this.RECORDING_PHASE ? (this.consume(1, type) as Token) : undefined;
  }

  private textOf(token: Token): Text {
    return this.RECORDING_PHASE ? NO_TEXT : this.inlines.read(token.textStart, token.textEnd);
  }

  private takes(head: Token, lead: Token, first: Token | undefined): boolean {
    const next = this.LA(1) as Token;
    if (!this.nests || next.tokenType === EOF || !staysInBody(this.source, head, lead, first, next)) return false;
    if (this.depth < LIMITS.nesting) return true;
    this.overflow ??= { start: next.startOffset, end: next.keywordEnd, limit: "nesting" };
    return false;
  }

  /** Most statements have no body, so the rule is entered only for those that do. */
  private bodyOf(head: Token, lead: Token, occurrence: number): readonly Statement[] {
    return this.RECORDING_PHASE || this.takes(head, lead, undefined)
      ? this.body(head, lead, occurrence)
      : NO_STATEMENTS;
  }

  private body(head: Token, lead: Token, occurrence: number): readonly Statement[] {
    const first = this.LA(1) as Token;
    const stays = (): boolean => this.takes(head, lead, this.LA(1) === first ? undefined : first);
    this.depth++;
    const body = this.subrule(occurrence, this.statements, { ARGS: [stays] });
    this.depth--;
    return this.RECORDING_PHASE ? NO_STATEMENTS : body;
  }

  private scope(head: Token): Statement {
    const stays = (): boolean => this.nests && staysInScope(head, this.LA(1) as Token);
    const body = this.subrule(6, this.statements, { ARGS: [stays] });
    return this.ACTION(() => defineNode(this.source, head, body));
  }

  private when(head: Token): Statement {
    const condition = this.textOf(head);
    const colon = this.optional(Tokens.Colon);
    let action = colon && this.textOf(colon);
    let body = this.bodyOf(head, colon ?? head, 7);
    let conditionItems = 0;
    const then = this.optional(Tokens.Then, head);
    if (then) {
      action = this.textOf(then);
      const steps = this.bodyOf(head, then, 8);
      conditionItems = body.length;
      body = conditionItems > 0 ? [...body, ...steps] : steps;
    }
    const lead = then ?? colon ?? head;
    return {
      kind: "when",
      start: head.startOffset,
      end: Math.max(lead.textEnd, endOf(lead, body)),
      body,
      keyword: keywordOf(head),
      condition,
      separator: lead === head ? undefined : keywordOf(lead),
      action: action ?? { start: head.textEnd, end: head.textEnd, inlines: NO_TEXT.inlines },
      conditionItems,
    };
  }

  private constant(head: Token): Statement {
    const node = this.ACTION(() => constantNode(this.source, head, (start, end) => this.inlines.read(start, end)));
    const body = this.bodyOf(head, head, 9);
    return { ...node, end: endOf(head, body), body };
  }

  private foreach(head: Token): Statement {
    const text = this.textOf(head);
    const body = this.bodyOf(head, head, 10);
    const end = this.optional(Tokens.End);
    return this.ACTION(() => foreachNode(this.source, head, text, body, end?.keywordEnd ?? endOf(head, body)));
  }

  /** A statement that is one run of text and whatever stands under it. */
  private phrase(head: Token, occurrence: number): Statement {
    const text = this.textOf(head);
    const body = this.bodyOf(head, head, occurrence);
    const { startOffset: start, tokenType: type } = head;
    if (type === Tokens.Clause) return clauseNode(head, text, body);
    const end = endOf(head, body);
    if (type === Tokens.Prose) return { kind: "prose", start, end, body, text };
    if (type === Tokens.Item) return { kind: "item", start, end, body, marker: { start, end: head.keywordEnd }, text };
    return { kind: "continuation", start, end, body, keyword: keywordOf(head), text, stray: type === Tokens.StrayThen };
  }

  private leaf(token: Token): Statement {
    const { startOffset: start, textEnd: end, tokenType: type } = token;
    const body = NO_STATEMENTS;
    if (type === Tokens.Include) return includeNode(this.source, token);
    if (type === Tokens.Fence || type === Tokens.Table)
      return { kind: type === Tokens.Fence ? "fence" : "table", start, end, body };
    return { kind: "prose", start, end, body, text: this.RECORDING_PHASE ? NO_TEXT : this.inlines.read(start, end) };
  }
}
