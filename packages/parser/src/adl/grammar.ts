import { EmbeddedActionsParser, EOF, type IOrAlt } from "chevrotain";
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
    return { statements: this.document(), overflow: this.overflow };
  }

  private get upcoming(): Token {
    return this.LA(1) as Token;
  }

  private textOf(token: Token): Text {
    return this.RECORDING_PHASE ? NO_TEXT : this.inlines.read(token.textStart, token.textEnd);
  }

  private takes(head: Token, lead: Token, first: Token | undefined): boolean {
    const next = this.upcoming;
    if (!this.nests || next.tokenType === EOF || !staysInBody(this.source, head, lead, first, next)) return false;
    if (this.depth < LIMITS.nesting) return true;
    this.overflow ??= { start: next.startOffset, end: next.keywordEnd, limit: "nesting" };
    return false;
  }

  /** Most statements have no body, so the rule is entered only for those that do. */
  private bodyOf(head: Token, lead: Token, occurrence: number): readonly Statement[] {
    if (!this.RECORDING_PHASE && !this.takes(head, lead, undefined)) return NO_STATEMENTS;
    const body = this.subrule(occurrence, this.body, { ARGS: [head, lead] });
    return this.RECORDING_PHASE ? NO_STATEMENTS : body;
  }

  private readonly document = this.RULE("document", (): Statement[] => {
    const statements: Statement[] = [];
    this.MANY(() => statements.push(this.SUBRULE(this.statement)));
    return statements;
  });

  private readonly statement = this.RULE("statement", (): Statement => this.OR(this.alternatives));

  private readonly alternatives: IOrAlt<Statement>[] = [
    { ALT: () => this.SUBRULE(this.when) },
    { ALT: () => this.phrase(this.CONSUME(Tokens.Clause) as Token, 3) },
    { ALT: () => this.SUBRULE(this.scope) },
    { ALT: () => this.phrase(this.CONSUME(Tokens.Item) as Token, 4) },
    { ALT: () => this.phrase(this.CONSUME(Tokens.Prose) as Token, 5) },
    { ALT: () => this.phrase(this.CONSUME(Tokens.Continuation) as Token, 6) },
    { ALT: () => this.phrase(this.CONSUME(Tokens.StrayThen) as Token, 7) },
    { ALT: () => this.SUBRULE(this.constant) },
    { ALT: () => this.SUBRULE(this.foreach) },
    { ALT: () => this.leaf(this.CONSUME(Tokens.Include) as Token) },
    { ALT: () => this.leaf(this.CONSUME(Tokens.Fence) as Token) },
    { ALT: () => this.leaf(this.CONSUME(Tokens.Table) as Token) },
    // These three are left over only where their rule or loop has already ended.
    { ALT: () => this.leaf(this.CONSUME(Tokens.Then) as Token) },
    { ALT: () => this.leaf(this.CONSUME(Tokens.Colon) as Token) },
    { ALT: () => this.leaf(this.CONSUME(Tokens.End) as Token) },
  ];

  private readonly body = this.RULE("body", (head: Token, lead: Token): Statement[] => {
    const statements: Statement[] = [];
    const first = this.ACTION(() => this.upcoming);
    this.depth++;
    this.MANY({
      GATE: () => this.takes(head, lead, statements.length > 0 ? first : undefined),
      DEF: () => statements.push(this.SUBRULE(this.statement)),
    });
    this.depth--;
    return statements;
  });

  private readonly scope = this.RULE("scope", (): Statement => {
    const head = this.CONSUME(Tokens.Define) as Token;
    const body: Statement[] = [];
    this.MANY({
      GATE: () => this.nests && staysInScope(head, this.upcoming),
      DEF: () => body.push(this.SUBRULE(this.statement)),
    });
    return this.ACTION(() => defineNode(this.source, head, body));
  });

  private readonly when = this.RULE("when", (): Statement => {
    const head = this.CONSUME(Tokens.When) as Token;
    const condition = this.textOf(head);
    let lead = (this.OPTION(() => this.CONSUME(Tokens.Colon)) as Token | undefined) ?? head;
    let action = lead === head ? undefined : this.textOf(lead);
    let body = this.bodyOf(head, lead, 1);
    let conditionItems = 0;
    this.OPTION1({
      GATE: () => this.upcoming.owner === head,
      DEF: () => {
        lead = this.CONSUME(Tokens.Then) as Token;
        action = this.textOf(lead);
        const steps = this.bodyOf(head, lead, 2);
        conditionItems = body.length;
        body = conditionItems > 0 ? [...body, ...steps] : steps;
      },
    });
    const end = Math.max(lead.textEnd, endOf(lead, body));
    return {
      kind: "when",
      start: head.startOffset,
      end,
      body,
      keyword: keywordOf(head),
      condition,
      separator: lead === head ? undefined : keywordOf(lead),
      action: action ?? { start: head.textEnd, end: head.textEnd, inlines: NO_TEXT.inlines },
      conditionItems,
    };
  });

  private readonly constant = this.RULE("constant", (): Statement => {
    const head = this.CONSUME(Tokens.Constant) as Token;
    const node = this.ACTION(() => constantNode(this.source, head, (start, end) => this.inlines.read(start, end)));
    const body = this.bodyOf(head, head, 1);
    return { ...node, end: endOf(head, body), body };
  });

  private readonly foreach = this.RULE("foreach", (): Statement => {
    const head = this.CONSUME(Tokens.Foreach) as Token;
    const text = this.textOf(head);
    const body = this.bodyOf(head, head, 1);
    const end = this.OPTION(() => this.CONSUME(Tokens.End)) as Token | undefined;
    return this.ACTION(() => foreachNode(this.source, head, text, body, end?.keywordEnd ?? endOf(head, body)));
  });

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
