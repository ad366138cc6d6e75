import type { Directive } from "./body.ts";

// Keys ignore case, but `git branch -d` is not `git branch -D`.

/** Code spans and a command's one-letter flags. */
export const CODE = /`[^`\n]+`|(?<=\s)-[A-Za-z]\b/g;
export const CODE_OR_STRING = new RegExp(`${CODE.source}|"[^"\\n]+"|“[^“”\\n]+”`, "g");

const REACH = 2000;

export function literalsOf({ body, start, end }: Directive, literals = CODE_OR_STRING): readonly string[] {
  return body.content.text.slice(start, Math.min(end, start + REACH)).match(literals) ?? [];
}

/** Whether one has a literal that the other has only in another case. */
export function differInCase(a: Directive, b: Directive, literals: RegExp): boolean {
  const own = literalsOf(a, literals);
  if (own.length === 0) return false;
  const others = new Set(literalsOf(b, literals));
  const folded = new Set([...others].map((literal) => literal.toLowerCase()));
  return own.some((literal) => !others.has(literal) && folded.has(literal.toLowerCase()));
}
