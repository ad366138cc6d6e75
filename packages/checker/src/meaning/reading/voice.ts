// What a clause does, from its subject and the helpers of its verb: whether it orders, forbids, allows or only states, and
// who does what. `refunds are never issued` forbids as `never issue refunds` does.

import {
  wordOf,
  type ClauseSyntax,
  type Complement,
  type NounList,
  type Sense,
  type Word,
  type Words,
} from "@adl/parser";
import type { RuleAction } from "../form.ts";
import { meaningOf } from "../lexicon/lexicon.ts";
import { setOf } from "../lexicon/nouns.ts";

export type Stance = "order" | "ban" | "leave" | "fact";

/** What the words before a verb say. */
export interface Helpers {
  readonly senses: readonly Sense[];
  /** Nothing if they say nothing of it, so that the clause takes it from its keyword or from the clause before. */
  readonly stance: Exclude<Stance, "fact"> | undefined;
  /** They turn it round, as "forget to" and "avoid" do. */
  readonly reverses: boolean;
}

const NO_HELPERS: Helpers = { senses: [], stance: undefined, reverses: false };

export function helpersOf(words: Words, { group }: ClauseSyntax): Helpers {
  const to = group.verbs[0] ?? group.to;
  if (to === group.from) return NO_HELPERS;
  const senses = words.slice({ from: group.from, to }).map(({ kind }) => kind.sense);
  const has = (...any: Sense[]): boolean => any.some((sense) => senses.includes(sense));
  const reverses = has("reverse", "avoids");
  if (has("needless") || (has("need") && has("not", "never"))) return { senses, stance: "leave", reverses: false };
  if (has("not", "never")) return { senses, stance: "ban", reverses };
  if (has("may", "can")) return { senses, stance: "leave", reverses };
  return { senses, stance: has("always", "must", "need") ? "order" : undefined, reverses };
}

export function reversed(stance: Stance): Stance {
  return stance === "order" ? "ban" : stance === "ban" ? "order" : stance;
}

/** A clause as an order would put it. */
export interface ActiveVoice {
  readonly stance: Stance;
  readonly verbs: readonly Word[];
  /** What follows the verb, each run with the role that its objects get. */
  readonly runs: readonly (readonly [role: string, complements: readonly Complement[]])[];
  readonly source: RuleAction["source"];
}

const FACT: ActiveVoice = { stance: "fact", verbs: [], runs: [], source: "described" };
const SELF = setOf("you we agent assistant model crew");
/** With "you" these say how things are. */
const STATES = setOf("be have know see receive get lack");
const HOLDING = setOf("have contain include list");
const PARTITIVE = setOf("some other another one most many there it they");
/** `by post` and `by name` say how, and not who. */
const MEANS = setOf("you hand post mail email phone text name date default");
/** What `… is forbidden` and its like say of their subject. */
export const VERDICTS: ReadonlyMap<string, Stance> = new Map(
  Object.entries({
    ban: "forbid prohibit ban disallow",
    leave: "allow permit fine ok okay acceptable exempt optional",
    order: "require mandatory",
  }).flatMap(([stance, words]) => words.split(" ").map((word) => [word, stance as Stance] as const)),
);

export function verbsOf(words: Words, { group, complements }: ClauseSyntax): Word[] {
  if (group.verbs.length > 0) return group.verbs.map((at) => words.at(at));
  // `THEN pods_list()` calls it; `THEN "small"` and `be brief` give a value.
  const isName =
    words.at(complements[0]?.from ?? -1).kind.sense === "name" && words.at(group.to - 1).kind.sense !== "be";
  return [wordOf(isName ? "use" : "be")];
}

function headOfSubject(words: Words, { subject: [first] }: ClauseSyntax): Word | undefined {
  const phrase = first?.kind === "nouns" ? first.members[0] : undefined;
  return phrase && words.at(phrase.head);
}

function isAboutSelf(words: Words, clause: ClauseSyntax): boolean {
  const { from, group } = clause;
  const opensWell = group.from - from === 1 || /^(?:the|this)$/.test(words.at(from).text);
  return opensWell && group.from - from <= 2 && SELF.has(words.at(group.from - 1).text);
}

/** For a clause with a subject. After THEN, `isOrdered`, a plain passive is an order too. */
export function activeVoiceOf(words: Words, clause: ClauseSyntax, helpers: Helpers, isOrdered: boolean): ActiveVoice {
  const { from, subject, group, complements } = clause;
  const { senses } = helpers;
  const verbs = verbsOf(words, clause);
  const verb = verbs[0] as Word;
  const isDenied = words.at(from).kind.sense === "no";
  const said = isDenied ? "ban" : (helpers.stance ?? "order");
  const stance = helpers.reverses ? reversed(said) : said;
  const hasBe = senses.findLast((sense) => /^(?:be|may|need)$/.test(sense)) === "be";
  const isPassive = hasBe && group.verbs.length > 0 && verb.kind.form !== "ing";
  const isRule = isDenied || senses.some((sense) => /^(?:must|need|never|always|may)$/.test(sense));
  if (isAboutSelf(words, clause)) {
    const isPast = !isPassive && verb.kind.form === "ed";
    const isAbility = senses.includes("can") && stance === "ban";
    const isState = STATES.has(verb.base) || isPassive || isPast || verb.kind.form === "ing";
    return isAbility || (isState && !senses.includes("must"))
      ? FACT
      : { stance, verbs, runs: [["", complements]], source: "stated" };
  }
  const verdict =
    hasBe && complements.length <= 1 ? VERDICTS.get(words.at(group.verbs[0] ?? group.to).base) : undefined;
  if (verdict) return verdictOn(words, clause, said === "ban" ? (verdict === "leave" ? "ban" : "leave") : verdict);
  if (subject.some(({ kind }) => kind !== "nouns") || (stance === "leave" && !isPassive) || senses.includes("can"))
    return FACT;
  if (isPassive) {
    const hasActor = complements.some((part) => words.at(part.from).text === "by" && !isMeans(words.at(part.to - 1)));
    const source = isRule || isOrdered ? "passive" : "described";
    return hasActor ? FACT : { stance, verbs, runs: [["", [...subject, ...complements]]], source };
  }
  const isAboutAnswer = meaningOf(headOfSubject(words, clause)?.base ?? "") === "answer";
  const value = words.at(complements[0]?.from ?? -1);
  const isLimit =
    value.comparison !== undefined && (hasBe || HOLDING.has(verb.base)) && !PARTITIVE.has(words.at(from).text);
  if ((!isRule && !isAboutAnswer && !isLimit) || isDenied) return FACT;
  const source = "stated";
  if (hasBe)
    return {
      stance,
      verbs: [wordOf("be")],
      runs: [
        ["", subject],
        [value.comparison ? "to" : "as", complements],
      ],
      source,
    };
  if (isAboutAnswer) return { stance, verbs, runs: [["", complements]], source };
  return HOLDING.has(verb.base)
    ? {
        stance,
        verbs,
        runs: [
          ["", complements],
          ["in", subject],
        ],
        source,
      }
    : FACT;
}

function isMeans({ base, kind }: Word): boolean {
  return MEANS.has(base) || kind.form === "ing";
}

/** `deleting backups is forbidden`, `drafts are fine`. */
function verdictOn(words: Words, { from, subject }: ClauseSyntax, stance: Stance): ActiveVoice {
  const [first, ...rest] = subject;
  const phrase = first?.kind === "nouns" ? first.members[0] : undefined;
  if (!phrase || words.at(from).kind.form !== "ing") return { ...FACT, stance: stance === "leave" ? stance : "fact" };
  const object = {
    ...phrase,
    from: from + 1,
    words: { from: from + 1, to: phrase.words.to },
    head: phrase.words.to - 1,
  };
  const members = [...(phrase.words.to > from + 1 ? [object] : []), ...(first as NounList).members.slice(1)];
  const complements = members.length > 0 ? [{ ...(first as NounList), members }, ...rest] : rest;
  return { stance, verbs: [words.at(from)], runs: [["", complements]], source: "stated" };
}
