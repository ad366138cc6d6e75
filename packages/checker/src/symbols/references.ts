// The names in a prompt that must have a definition. `kindsNamedAt` says what a known name means where it stands. To
// call an unknown one missing takes more: words around it that rule out English, a product and a person.

import type { Definition, Mention, Reference } from "@adl/model";
import { hasHole, matchesAt, sliceOf, SpanSet, type Call, type Statement, type Tree } from "@adl/parser";
import { WordSettings } from "./literals.ts";
import { isInsideToken, kindsNamedAt, type NamedKind } from "./naming.ts";

/** What `referencesIn` needs of the walk over a tree. */
interface Words {
  readonly statements: readonly Statement[];
  readonly calls: readonly Call[];
  readonly names: readonly Mention[];
  readonly capitals: readonly Mention[];
}

const NONE: readonly Reference[] = [];

/** As opposed to a part of a prompt. */
export function namesResource({ kind }: Reference): boolean {
  return kind === "skill" || kind === "agent" || kind === "module";
}

export function referencesIn(
  tree: Tree,
  { statements, calls, names, capitals }: Words,
  definitions: readonly Definition[],
  isWanted: (reference: Reference) => boolean,
): readonly Reference[] {
  const { text } = tree;
  const found = [
    ...names.flatMap((name) => hyphenatedReference(text, name) ?? []),
    ...capitals.flatMap((name) => (standsForValue(text, name) ? referenceTo("constant", name) : [])),
    ...calls.flatMap((call) => constantArguments(text, call)),
    ...(/(?:section|component)\b/.test(text) ? headingReferences(text) : []),
    ...(definitions.some(({ category }) => category === "SYSTEM") ? subjectsOfAssertions(text, statements) : []),
  ].filter(isWanted);
  if (found.length === 0) return NONE;
  const settings = new WordSettings(tree, new SpanSet(found));
  const named = new Set(definitions.map(({ name }) => name));
  return found
    .sort((a, b) => a.start - b.start)
    .filter((reference) => {
      const setting = settings.of(reference);
      const isName = setting === "prose" || setting === (reference.kind === "constant" ? "argument" : "quoted");
      return isName && !named.has(reference.name) && !hasHole(reference.name) && named.add(reference.name);
    });
}

function referenceTo(kind: Reference["kind"], { name, start, end }: Mention, isLocal = false): Reference {
  return { kind, name, start, end, isLocal };
}

const MARK = "[`*\"'“”]{0,2}";
const before = (words: string): RegExp =>
  new RegExp(
    String.raw`(?<=\b(?:${words})\s+(?:the\s+)?(?:(?:skill|component|module|agent|section)\s+(?:named\s+|called\s+)?)?${MARK})`,
    "iy",
  );
const HANDS_OVER = String.raw`(?:defer|delegate|hand(?:[ -](?:off|over))?)(?:\s+[\w-]+){0,3}?\s+to`;
const OBEYS =
  "follow|apply|obey|per|according to|(?:rules|steps|procedure|checks) (?:of|in|from|under)|(?:described|defined|set out|given) (?:in|under)|REQUIRES";
const LEADS_TO: Readonly<Partial<Record<NamedKind, RegExp>>> = {
  component: before(`${OBEYS}|see`),
  module: before(OBEYS),
  skill: before(`${OBEYS}|${HANDS_OVER}|see|use|load|invoke|run|select|consult|switch to|refer to`),
  agent: before(
    String.raw`${HANDS_OVER}|(?:escalate|route|forward|pass|send|transfer|leave|refer)(?:\s+[\w-]+){0,3}?\s+(?:to|for)|ask|consult|select|involve|call|invoke|notify`,
  ),
};
const ONLY_HANDS_OVER = before(HANDS_OVER);
const ANY_LEAD = new RegExp(
  Object.values(LEADS_TO)
    .map(({ source }) => source)
    .join("|"),
  "iy",
);
const NOUN_AFTER = new RegExp(
  String.raw`${MARK}(?:\s+(component|section|skill|module|agent|specialist|tooler|analyst|coordinator)(?![\w-]))?(?:['’]s rules|\s+rules)?`,
  "iy",
);
const NOUN_BEFORE = /(?:skill|component|module|agent|section)\s+(?:named\s+|called\s+)?\W{0,2}$/i;
/** "The date-picker component library" and "the billing section of the manual" name nothing of ours. */
const GOES_ON =
  /[ \t]+(?!(?:above|below|instead|first|when|if|unless|for|and|or|then|before|after|with|as|to|only|at once|immediately|exactly|too|which|who|about|(?:of|in) this)\b)\w/iy;
const NEARBY = /,?\s+\(?(?:above|below|further (?:up|down)|(?:of|in) this (?:prompt|skill|module|file))\b/iy;
const PEOPLE =
  /^(?:on-(?:call|duty|site)|real-estate|customer-|help-desk|front-desk|live-|human-|third-party|in-house|(?:tier|level|l)-?\d|(?:first|second|third|front)-(?:line|level|tier)|subject-matter|call-cent)/i;

function hyphenatedReference(text: string, mention: Mention): Reference | undefined {
  if (!matchesAt(ANY_LEAD, text, mention.start) || PEOPLE.test(mention.name)) return undefined;
  const kinds = kindsNamedAt(text, mention);
  NOUN_AFTER.lastIndex = mention.end;
  const noun = NOUN_AFTER.exec(text)?.[1];
  const end = NOUN_AFTER.lastIndex;
  const isLocal = matchesAt(NEARBY, text, end);
  const hasNoun = noun !== undefined || NOUN_BEFORE.test(text.slice(Math.max(0, mention.start - 20), mention.start));
  const [kind] = kinds;
  if (kind === undefined || kind === "crew" || matchesAt(GOES_ON, text, end)) return undefined;
  // "Follow up-to-date" could be anything, but only an agent is deferred to.
  const leads = hasNoun
    ? LEADS_TO[kind]
    : kind === "agent"
      ? ONLY_HANDS_OVER
      : isLocal
        ? LEADS_TO.component
        : undefined;
  return leads && matchesAt(leads, text, mention.start) ? referenceTo(kind, mention, isLocal) : undefined;
}

const TITLE = String.raw`["“*\x60]{1,2}([^"“”*\x60\n]{2,60})["”*\x60]{1,2}`;
const HEADING_REFERENCE = new RegExp(
  String.raw`(?:\b(?:section|component) (?:called |named |titled )?${TITLE}|${TITLE} (?:section|component)|\b[Tt]he ((?:[A-Z][\w-]* ){0,3}[A-Z][\w-]*|[a-z][\w-]*) (?:section|component))(?![\w-])`,
  "dg",
);
const NOT_A_TITLE =
  /^(?:next|previous|following|preceding|last|first|second|third|same|other|relevant|matching|right|appropriate|corresponding|applicable|final|main|whole|entire|only|long|short|earlier|later|correct|current)$/i;

/** "The Refunds section below" and "follow the component "Refunds"". */
function headingReferences(text: string): Reference[] {
  return [...text.matchAll(HEADING_REFERENCE)].flatMap((match) => {
    const [start = 0, end = 0] = match.indices?.slice(1).find(Boolean) ?? [];
    const after = match.index + match[0].length;
    const name = text.slice(start, end);
    const isLocal = matchesAt(NEARBY, text, after);
    const isObeyed = matchesAt(LEADS_TO.module as RegExp, text, start) && !matchesAt(GOES_ON, text, after);
    const isSection = /\bsection\b/.test(match[0].replace(name, ""));
    return (isLocal || isObeyed) && !NOT_A_TITLE.test(name)
      ? referenceTo(isSection ? "section" : "component", { name, start, end }, isLocal)
      : [];
  });
}

const COMPARED_WITH =
  /(?<=(?:\b(?:up to|most|least|than|exceeds?|exceeded|within|under|over|above|below|beyond|past|reach(?:es|ed)?|half of|every|(?:limit|cap|keep|truncate|round)(?:\s+\w+){0,3}\s+(?:to|at))|[<>≤≥]=?)\s+)/iy;
const UNIT_AFTER =
  /\s+(?:times|retries|attempts|items|lines|words|sentences|rows|results|characters|tokens|percent|ms|(?:milli)?seconds|minutes|hours|days|weeks)\b/y;
const OF_ANOTHER_PROGRAM =
  /\s+(?:setting|variable|parameter|option|flag|header|field|column|property|env\w*|error|status|code|state|(?:of|from|in) (?:the|its|their|your) (?:[\w-]+ )?(?:server|database|environment|config\w*|response|output|service|api))\b/iy;

/** A name in capitals may as well be a status or a variable, unless it stands where a number would. */
function standsForValue(text: string, mention: Mention): boolean {
  if (isInsideToken(text, mention) || matchesAt(OF_ANOTHER_PROGRAM, text, mention.end)) return false;
  return matchesAt(COMPARED_WITH, text, mention.start) || matchesAt(UNIT_AFTER, text, mention.end);
}

/** `lines=LOG_LINES`. Whether only a constant can stand there depends on the tool, which `isMissingLocally` knows. */
function constantArguments(text: string, call: Call): Reference[] {
  if (!/\w=[A-Z\d]+_/.test(sliceOf(text, call))) return [];
  return call.arguments.flatMap(({ value }) =>
    text[value.start - 1] === "=" && /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(sliceOf(text, value))
      ? referenceTo("constant", { ...value, name: value.text })
      : [],
  );
}

const SUBJECT =
  /\(?\s*((?:[A-Z][\w-]* ){0,3}?[A-Z][\w-]*|[a-z]\w*(?:-\w+)+)\s+(?=(?:has|HAS|is|IS|must|MUST|should|does|never|only|may|cannot|depends?|DEPENDS?|contains?|CONTAINS?|calls?|imports?)\b[^\n]*?(?:[Dd]epend|DEPEND|contain|CONTAIN|\bcall|\bimport|\baccess))|\(?\s*((?:[A-Z][\w-]* ){0,3}?[A-Z][\w-]*)\s+(?=depends|DEPENDS|calls|imports)/dy;
const NOT_A_NAME =
  /^(?:the|a|an|all|every|each|no|none|nothing|it|this|that|there|any|only|you|never|always|not)\b|^(?:components?|domains?|services?|systems?|classes|modules?|code)$/i;

/** In the specification of a system, an assertion about dependencies is about something that it defines. */
function subjectsOfAssertions(text: string, statements: readonly Statement[]): Reference[] {
  return statements.flatMap((node) => {
    if (node.kind !== "clause" || node.keyword.word !== "ASSERT") return [];
    SUBJECT.lastIndex = node.text.start;
    const [start = 0, end = 0] = SUBJECT.exec(text)?.indices?.slice(1).find(Boolean) ?? [];
    const name = text.slice(start, end);
    return name === "" || NOT_A_NAME.test(name) ? [] : referenceTo("component", { name, start, end }, true);
  });
}
