// Where the action of a WHEN that has no THEN may start: wherever the words before make a whole condition, and those
// after an order.

import { quote, replaceWith, type Fix } from "@adl/model";
import { FIT, KindRun, orderAt, statementAt, verbOfSubject, Words, type Span, type When } from "@adl/parser";
import { isForeign } from "../meaning/reading/terms.ts";

export interface ThenPlace {
  /** What THEN takes the place of: a comma, an arrow, a "then", or nothing. */
  readonly mark: Span;
  /** The words that the action starts with. */
  readonly action: Span;
  readonly score: number;
}

const MOST_PLACES = 4;
const LONGEST_CONDITION = 2000;
/** The score of a place that is right nineteen times in twenty, if it has no rival. */
const SURE = 6;
const RIVAL = 3;

/** Whether a condition could end with the word before a place. */
function canEndCondition(ahead: KindRun, place: number): boolean {
  const { tag, sense, form } = ahead.at(place - 1);
  if (tag === "Pronoun") return sense !== "you" && sense !== "they";
  if (tag === "Adverb") return (sense === "manner" || sense === "particle") && canEndCondition(ahead, place - 1);
  return (
    (tag === "Word" && form !== "owner") ||
    tag === "Literal" ||
    tag === "Amount" ||
    sense === "this" ||
    sense === "have"
  );
}

/** Whether the words before a place are enough for a condition: a statement, or a phrase such as `asked for help`. */
function isWholeCondition(ahead: KindRun, place: number): boolean {
  const { tag, form } = ahead.at(0);
  if (tag === "Preposition" || tag === "Helper" || form === "ed" || (form === "ing" && place > 1)) return true;
  const [verb, fit] = verbOfSubject(ahead, 0, false, place);
  const isCompared = ahead.kinds.slice(1, place).some(({ sense }) => sense === "compared");
  return place === 1
    ? ahead.at(0).part === "adjective" || ahead.at(0).verb === "unknown"
    : isCompared || fit >= FIT.likely || (fit > FIT.none && ahead.at(verb).form !== "base");
}

/** For an action that starts at `at`, after the marks from `from` on. */
function scoreOf(words: Words, ahead: KindRun, from: number, at: number): number {
  const marks = words.slice({ from, to: at }).map(({ text }) => text);
  const [before, word, next] = [ahead.at(from - 1), ahead.at(at), ahead.at(at + 1)];
  const canEnd = canEndCondition(ahead, from);
  // A last resort, as in `or nearly so, say so`.
  const unlikely = Number(at > from && orderAt(ahead, at) > FIT.none);
  if (!canEnd && (before.tag !== "Preposition" || orderAt(ahead, at) < FIT.sure)) return unlikely;
  if (marks.includes("then") || marks.includes("→")) return SURE + 3;
  const between = words.source.slice(
    words.spanOf({ from: from - 1, to: from }).end,
    words.spanOf({ from: at, to: at + 1 }).start,
  );
  const isListed =
    marks.join() === "," &&
    ahead.kinds.slice(at + 1, at + 4).some(({ tag }) => tag === "Link") &&
    next.tag !== "Determiner" &&
    next.tag !== "Pronoun";
  const isMarked = !isListed && /[^\s*_]|\n/.test(between);
  const isWhole = isWholeCondition(ahead, from);
  // An action may be a statement, or a call alone.
  const startsOther =
    word.tag === "Word" ? isMarked && statementAt(ahead, at) : statementAt(ahead, at) && before.tag !== "Adverb";
  const order = word.sense === "must" ? FIT.none : orderAt(ahead, at);
  if (order === FIT.none)
    return isWhole && (startsOther || (word.sense === "name" && isMarked)) ? RIVAL + Number(isMarked) * RIVAL : 0;
  const hasObject =
    next.tag === "Determiner" || next.tag === "Pronoun" || next.tag === "Literal" || word.tag === "Helper";
  const doubts = [
    !isWhole,
    !canEnd,
    isListed,
    // `directly name it`: the adverb may as well end the condition.
    word.sense === "manner" && !isMarked,
    // `what metrics exist call it`.
    word.tag === "Word" && next.tag === "Word" && orderAt(ahead, at + 1) >= order,
  ];
  return 2 * order + Number(isMarked) + Number(hasObject) * 2 - 4 * doubts.filter(Boolean).length;
}

/** Best first. An action holds further orders, so a likely place counts against the marked ones after it. */
export function placesForThen(text: string, condition: Span): ThenPlace[] {
  const words = new Words(text, {
    start: condition.start,
    end: Math.min(condition.end, condition.start + LONGEST_CONDITION),
  });
  const ahead = new KindRun(words.kinds);
  const isMark = (at: number): boolean => /^(?:comma|then|dash)$/.test(ahead.at(at).sense) || words.at(at).text === ";";
  const places: ThenPlace[] = [];
  const isEnglish = !isForeign(words.list);
  let best = 0;
  for (let from = 1; from < words.list.length; from++) {
    let at = from;
    while (isMark(at)) at++;
    if (isMark(from - 1) || at >= words.list.length) continue;
    // In another language only the punctuation can be read.
    const own = isEnglish ? scoreOf(words, ahead, from, at) : Number(at > from) * SURE;
    if (own <= 0) continue;
    const action = words.spanOf({ from: at, to: Math.min(at + 3, words.list.length) });
    const start =
      action.start - (/[*_]*$/.exec(text.slice(Math.max(0, action.start - 3), action.start))?.[0].length ?? 0);
    const mark = { start: at > from ? words.spanOf({ from, to: at }).start : start, end: start };
    const isNamed = own === SURE + 3 && at > from;
    const score = best >= SURE && !isNamed ? Math.min(own, at > from || own < SURE ? RIVAL - 1 : RIVAL) : own;
    places.push({ mark, action: { start, end: action.end }, score });
    best = Math.max(best, own);
  }
  return places.sort((a, b) => b.score - a.score).slice(0, MOST_PLACES);
}

export function isSure([first, second]: readonly { readonly score: number }[]): boolean {
  return first !== undefined && first.score >= SURE && (second?.score ?? 0) < RIVAL;
}

/** `fix` is there only if it is very likely right. Otherwise the author chooses. */
export function fixesForThen(
  text: string,
  { condition, body }: When,
): { readonly fix: Fix | undefined; readonly otherFixes: Fix[] } {
  const choices = placesForThen(text, condition).map((place) => ({ score: place.score, fix: insertThen(text, place) }));
  if (body.length > 0) {
    const span = { start: condition.end - Number(text[condition.end - 1] === ","), end: condition.end };
    choices.push({ score: SURE, fix: replaceWith(span, " THEN", "unsafe", "Add THEN before the lines below") });
  }
  const fixes = choices.sort((a, b) => b.score - a.score).map(({ fix }) => fix);
  return isSure(choices) ? { fix: fixes[0], otherFixes: fixes.slice(1) } : { fix: undefined, otherFixes: fixes };
}

function insertThen(text: string, { mark, action }: ThenPlace): Fix {
  const title = `Put THEN before ${quote(text.slice(action.start, action.end))}`;
  const before = text.slice(Math.max(0, mark.start - 200), mark.start);
  const marked = text.slice(mark.start, mark.end);
  // A line that starts the action keeps its place.
  const lineBreak = /\r?\n[ \t]*/.exec(marked)?.[0] ?? "";
  const start = lineBreak ? mark.start - (/ *$/.exec(before)?.[0].length ?? 0) : mark.start;
  return replaceWith({ start, end: mark.end }, `${lineBreak || (/\s$/.test(before) ? "" : " ")}THEN `, "unsafe", title);
}
