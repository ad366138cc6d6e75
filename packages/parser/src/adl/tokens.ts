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
export interface Token extends IToken {
  /** The keyword as it should be spelt. */
  readonly image: string;
  readonly keywordEnd: number;
  textStart: number;
  textEnd: number;
  /** The indent of its line. */
  readonly indent: number;
  /** Not the first token of its line. */
  inline: boolean;
  /** A blank line or a `#` line comes before it. */
  afterGap: boolean;
  /** For a Then: the When that it completes. */
  owner: Token | undefined;
  /** For a Define: the word after DEFINE. */
  category: string;
}

export function newToken(
  tokenType: TokenType,
  image: string,
  startOffset: number,
  keywordEnd: number,
  indent: number,
): Token {
  const tokenTypeIdx = tokenType.tokenTypeIdx ?? 0;
  return {
    tokenType,
    tokenTypeIdx,
    image,
    startOffset,
    keywordEnd,
    textStart: keywordEnd,
    textEnd: keywordEnd,
    indent,
    inline: false,
    afterGap: false,
    owner: undefined,
    category: "",
  };
}

export function hasText(token: Token): boolean {
  return token.textEnd > token.textStart;
}
