import { quote, replaceWith, type Fix } from "@adl/model";
import { sliceOf, SpanSet, type Span, type When } from "@adl/parser";

/** Where the action of a WHEN that has no THEN is likely to start. */

const ORDERS =
  `abort add answer apply approve ask assume avoid begin block call cancel change check choose cite close collect
  compare confirm contribute continue count create decline defer delete deny describe do don't drain drop emit end ensure
  escalate explain fail fetch find fix flag follow gather get give hand ignore include inspect investigate keep list load
  log look make mark mention move name never note notify offer open page pick prefer print proceed propose query quote raise
  read recommend record refuse reject remove reply report request respond restart retry return review roll route run say
  scale search select send set show skip stand start state stay stop suggest summarise summarize take tell treat try update
  use verify wait warn write always`.split(/\s+/);
const VERBS = new Set(ORDERS);
/** After one of these, a verb belongs to the condition, or is a noun. */
const LEADS_ON =
  /\b(?:an?|the|to|and|or|not|no|of|for|in|on|with|about|its|their|your|this|that|any|each|is|are|was|be|can|cannot|must|should|will|you|they|we|I|always|never|\w+n't)\s+$/i;
const MARK =
  /,?\s+[Tt]hen\b,?|\s*(?:[-=]{1,2}>|→|⇒)|\s+[-–—]{1,2}(?=\s)|[,;](?=\s)|(?<=[^\s,;])(?=[ \t]*\r?\n)|(?<=[^\s,;>→⇒–—-])(?= +[A-Za-z])/g;
const MOST_PLACES = 3;
const LONGEST_CONDITION = 2000;
const SHOWN = 30;

/** Best first. */
export function fixesForThen(text: string, { condition, body }: When): Fix[] {
  const words = sliceOf(text, condition).slice(0, LONGEST_CONDITION);
  const quoted = new SpanSet(condition.inlines);
  const places = [...words.matchAll(MARK)].flatMap(({ 0: mark, index }) => {
    const span = { start: condition.start + index, end: condition.start + index + mark.length };
    const action = words.slice(index + mark.length);
    const rank = rankOf(words.slice(Math.max(0, index - SHOWN), index), mark, action);
    const isPlace =
      rank > 0 && index > 0 && action.trim() !== "" && !quoted.touches({ start: span.end, end: span.end + 1 });
    return isPlace ? [{ rank, fix: insertThen(span, mark, action) }] : [];
  });
  const end = { start: condition.end, end: condition.end };
  const hasComma = text[condition.end - 1] === ",";
  if (body.length > 0) {
    const span = hasComma ? { ...end, start: end.start - 1 } : end;
    places.push({ rank: 4.5, fix: replaceWith(span, " THEN", "unsafe", "Add THEN before the lines below") });
  }
  const best = places.sort((a, b) => b.rank - a.rank);
  const isCertain = (best[0]?.rank ?? 0) >= 6;
  return best
    .filter(({ rank }) => !isCertain || rank >= 6)
    .slice(0, MOST_PLACES)
    .map(({ fix }) => fix);
}

function rankOf(before: string, mark: string, action: string): number {
  if (/then/i.test(mark)) return 7;
  if (/[>→⇒]/.test(mark)) return 6;
  const word = /[A-Za-z']+(?![\w-])/y.exec(action.trimStart())?.[0].toLowerCase() ?? "";
  if (word === "then" || word === "and" || word === "or" || (mark === "" && LEADS_ON.test(`${before} `))) return 0;
  const isBreak = mark !== "" || /^[ \t]*\r?\n/.test(action);
  if (!VERBS.has(word)) return isBreak ? 1 : 0;
  if (isBreak) return 5;
  // In "the log shows errors read it", the word that an object follows is the likelier verb.
  return /^\s*\S+\s+(?:an?|the|it|its|them|their|so|that|every|all|each)\b/.test(action) ? 3 : 2;
}

function insertThen(span: Span, mark: string, action: string): Fix {
  const shown = action.trim().split(/\s+/, 3).join(" ");
  const title = `Put THEN before ${quote(shown)}`;
  const gap = /^[ \t]*\r?\n\s*/.exec(action)?.[0] ?? "";
  // A line that starts the action keeps its place.
  if (gap !== "" && mark === "") {
    const start = span.end + gap.length;
    return replaceWith({ start, end: start }, "THEN ", "unsafe", title);
  }
  const lead = /\r?\n[ \t]*/.exec(mark);
  const start = lead ? span.start + lead.index + lead[0].length : span.start;
  return replaceWith(
    { start, end: span.end },
    `${lead ? "" : " "}THEN${/^\s/.test(action) ? "" : " "}`,
    "unsafe",
    title,
  );
}
