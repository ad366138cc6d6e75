import { endsInColon } from "./heads.ts";
import { scopeRank } from "./keywords.ts";
import { hasText, Tokens, type Token } from "./tokens.ts";

/** Whether `next` is still inside the scope that `define` opened. */
export function staysInScope(define: Token, next: Token): boolean {
  return next.tokenType !== Tokens.Define || scopeRank(next.category) > scopeRank(define.category);
}

/**
 * Whether `next` belongs under the statement that starts with `head`. `lead` is the token that ends the statement's own
 * words (its THEN, for a rule), and `first` starts the body so far.
 */
export function staysInBody(source: string, head: Token, lead: Token, first: Token | undefined, next: Token): boolean {
  const type = next.tokenType;
  if (type === Tokens.Define || type === Tokens.Then || type === Tokens.Colon || type === Tokens.End) return false;
  // Sentences that follow each other on a line are siblings under its first statement.
  if (next.inline && head.inline && head.tokenType === Tokens.Clause) return false;
  if (next.inline) return type !== Tokens.When || !hasText(lead) || head.tokenType === Tokens.Item;
  if (head.tokenType === Tokens.Prose && !introduces(source, lead)) return false;
  if (next.indent !== head.indent) return next.indent > head.indent;
  if (head.tokenType === Tokens.Foreach && /\bDO$/.test(source.slice(lead.textEnd - 3, lead.textEnd))) return true;
  if (type === Tokens.Continuation) return head.tokenType === Tokens.When;
  return !head.inline && head.tokenType !== Tokens.Item && hangsUnder(source, head, lead, first, next);
}

function introduces(source: string, lead: Token): boolean {
  return hasText(lead) ? endsInColon(source, lead.textEnd) : lead.image === ":" || source[lead.keywordEnd] === ":";
}

/** A list or a paragraph may stand under its heading without being indented. */
function hangsUnder(source: string, head: Token, lead: Token, first: Token | undefined, next: Token): boolean {
  const type = next.tokenType;
  const mayHang =
    type === Tokens.Clause
      ? head.tokenType !== Tokens.Clause && !next.afterGap
      : type === Tokens.Prose || type === Tokens.Item || type === Tokens.Fence || type === Tokens.Table;
  if (!mayHang || (first && (next.afterGap || first.indent > head.indent))) return false;
  const hasColon = introduces(source, lead);
  // Between a WHEN and its THEN, what follows at once is more of the condition.
  const awaitsThen = lead.tokenType === Tokens.When && !next.afterGap;
  if (hasText(lead) && !hasColon && !awaitsThen) return false;
  if (type === Tokens.Prose) return !next.afterGap || hasColon || head.image === "DESCRIPTION";
  return type !== Tokens.Clause || hasColon || lead.tokenType === Tokens.Then;
}
