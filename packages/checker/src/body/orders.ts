import { lineStartAt, sliceOf, type Span } from "@adl/parser";

/** The verbs that put a tool or a command to work, as a pattern. */
export const ORDER_VERBS = "call|use|run|invoke|execute|try|via|using|calling|running";

const REACH = 160;
const CLAUSE_BREAK = /[.;!?]\s|\s[-–—]\s|\bTHEN\b/;
const DENIAL = /\b(?:never|not|no|without|instead of|rather than|avoid|cannot|unlike|wrong|incorrect)\b|n['’]t\b/i;
const NOT_AN_ORDER =
  /\b(?:may|optionally|e\.g|such as|for example|suggest\w*|recommend\w*|refuse|decline|how to|(?!you\b)\w+ (?:will|would|can)|(?:ask|tell|advise|remind)\w* (?:[\w-]+ ){1,3}to)\b/i;
const IF_OFFERED = /\b(?:if|when|where|whenever) (?:[\w`-]+ ){0,4}(?:available|enabled|offered|present|have|has)\b/i;

/** The words of a clause before an offset. */
export function clauseBefore(source: string, limit: number, offset: number): string {
  return (
    source
      .slice(Math.max(limit, offset - REACH), offset)
      .replaceAll("\u00a0", " ")
      .split(CLAUSE_BREAK)
      .at(-1) ?? ""
  );
}

/** Whether the words before an offset on its line say not to do what follows. */
export function isDenied(source: string, offset: number): boolean {
  const near = source.slice(Math.max(0, offset - REACH), offset);
  return DENIAL.test(clauseBefore(near, lineStartAt(near, near.length), near.length));
}

/** Whether a run of text that gives orders means this tool or command as one: not denied, optional or an example. */
export function isFirmOrder(source: string, text: Span, ordered: Span): boolean {
  const before = clauseBefore(source, text.start, ordered.start);
  const after = source.slice(ordered.end, Math.min(text.end, ordered.end + REACH)).split(CLAUSE_BREAK)[0] ?? "";
  // `WHEN pods_log is available THEN call pods_log`, and `use the pods_log output`.
  const condition =
    source
      .slice(Math.max(0, text.start - REACH), text.start)
      .split("\n")
      .at(-1) ?? "";
  const isGuarded =
    IF_OFFERED.test(condition) && (condition.includes(sliceOf(source, ordered)) || /\btools?\b/.test(condition));
  if (isGuarded || /^(?:\(\))?`? (?:output|results?|response)\b/.test(after)) return false;
  return !DENIAL.test(before) && !NOT_AN_ORDER.test(before) && !IF_OFFERED.test(`${before} ${after}`);
}
