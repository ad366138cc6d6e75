import { createToken, Lexer, type IToken, type TokenType } from "chevrotain";

function token(name: string): TokenType {
  // Layout and context decide what a word is, so the scanners make the tokens and no pattern is needed.
  return createToken({ name, pattern: Lexer.NA });
}

export const Tokens = {
  Define: token("Define"),
  Constant: token("Constant"),
  Clause: token("Clause"),
  When: token("When"),
  Colon: token("Colon"),
  Then: token("Then"),
  Continuation: token("Continuation"),
  StrayThen: token("StrayThen"),
  Foreach: token("Foreach"),
  End: token("End"),
  Include: token("Include"),
  Item: token("Item"),
  Prose: token("Prose"),
  Fence: token("Fence"),
  Table: token("Table"),
} as const;

/** A keyword or list marker together with the run of text after it. */
export class Token implements IToken {
  tokenTypeIdx: number;
  textStart: number;
  textEnd: number;
  /** Not the first token of its line. */
  inline = false;
  /** A blank line or a `#` line comes before it. */
  afterGap = false;
  /** For a Then: the When that it completes. */
  owner: Token | undefined = undefined;
  /** For a Define: the word after DEFINE. */
  category = "";

  constructor(
    public tokenType: TokenType,
    /** The keyword as it should be spelt. */
    public image: string,
    readonly startOffset: number,
    public keywordEnd: number,
    readonly indent: number,
  ) {
    this.tokenTypeIdx = tokenType.tokenTypeIdx ?? 0;
    this.textStart = this.textEnd = keywordEnd;
  }

  get hasText(): boolean {
    return this.textEnd > this.textStart;
  }

  retype(type: TokenType): void {
    this.tokenType = type;
    this.tokenTypeIdx = type.tokenTypeIdx ?? 0;
  }
}
