// Reads the words of a directive as actions, with their exceptions.

import { quote, type Condition, type RuleAction, type Directive, type RuleForm, type Term } from "@adl/model";
import { sliceOf, type ConstantLookup, type Piece, type Span } from "@adl/parser";
import { isBaseVerb, isPerson } from "../lexicon/lexicon.ts";
import { AUXILIARIES, PREPOSITIONS, PRONOUNS } from "../lexicon/small-words.ts";
import { ALWAYS_TRUE, bothOf, MOST_CASES } from "../logic/conditions.ts";
import { clausesOf, startsOrder, statesForce, type VerbClause } from "./clauses.ts";
import { ComplementReader } from "./complements.ts";
import { readCondition } from "./read-condition.ts";
import { isQualifying, sentencesOf, type Sentence } from "./sentences.ts";
import { settingsOf } from "./settings.ts";
import { meaningsOf, spanOfPieces, wordOf } from "./terms.ts";
import { orderIn, type Order } from "./voice.ts";
import { wordingOf } from "./wording.ts";

export interface ActionContext {
  readonly source: string;
  readonly constants: ConstantLookup;
  readonly kind: Directive["kind"];
  readonly condition: Condition;
}

export type ReadActions = Pick<RuleForm, "actions" | "exceptions" | "remarks">;

/** A rule with more is a paragraph, of which the start is read. */
export const MOST_ACTIONS = 48;

/** What "it" stands for after a condition: its subject, or where that is a person, the thing that it ends on. */
function antecedentIn(condition: Condition): readonly Term[] {
  const test = condition.length === 1 ? condition[0]?.[0] : undefined;
  const head = test?.subject.at(-1);
  if (!test || !head) return [];
  if (isPerson(head.meaning)) return test.predicate.length > 1 ? test.predicate.slice(-1) : test.subject;
  const end = test.subject.findIndex(({ written }) => PREPOSITIONS.has(written));
  return end > 0 ? test.subject.slice(0, end) : test.subject;
}

function actionsOf(clause: VerbClause, condition: Condition, antecedent: readonly Term[], order: Order): RuleAction[] {
  const { start, end, force, isAbsolute, words } = clause;
  const pronoun = words.map(wordOf).find((word) => PRONOUNS.has(word));
  const { isPassive, isDescriptive = false } = order;
  const readings = isPassive ? ["the passive is read as an order"] : [];
  if (pronoun !== undefined && antecedent.length > 0)
    readings.push(`"${pronoun}" is read as ${quote(antecedent.map(({ written }) => written).join(" "))}`);
  return clause.verbs.flatMap((verb) => {
    const reader = new ComplementReader(verb.meaning, words);
    const { links } = reader;
    const isJoint = links.has("both") || (links.has("and") && /^(?:mix|merge|confus|compare)$/.test(verb.meaning));
    const isFirm = clause.isFirm && (force === "must" ? !links.has("or") && !links.has("/") : !isJoint);
    return reader.readings(antecedent).map((complements, _, all) => {
      const { object, details, purpose } = complements;
      const found = settingsOf(verb.meaning, complements);
      // `in English and French` gives no single value.
      const isOneOfSeveral =
        force === "must" && (all.length > 1 || order.pieces.some((piece) => /^(?:also|too)$/.test(wordOf(piece))));
      const settings = isOneOfSeveral ? found.filter(({ value }) => "low" in value) : found;
      // To keep an answer short is not to retain it.
      const meaning = verb.meaning === "keep" && settings.length > 0 ? "be" : verb.meaning;
      return {
        start,
        end,
        force,
        verb: { ...verb, meaning },
        object,
        details,
        purpose,
        settings,
        condition,
        isFirm,
        isDescriptive,
        isAbsolute,
        readings,
      };
    });
  });
}

/** The order that a sentence gives, if it gives one. */
function orderOf(sentence: Sentence, isFirst: boolean, kind: Directive["kind"]): Order | undefined {
  const { order: pieces, followsDash } = sentence;
  const imperative = { pieces, isPassive: false };
  if (statesForce(pieces)) return imperative;
  if (!isFirst)
    return kind !== "never" && !followsDash && isBaseVerb(wordOf(pieces[0])) && startsOrder(pieces)
      ? imperative
      : undefined;
  if (kind === "always" || kind === "never") return imperative;
  if (kind === "assert")
    return (
      orderIn(pieces, false) ??
      (startsOrder(pieces) && !pieces.some((piece) => AUXILIARIES.has(wordOf(piece))) ? imperative : undefined)
    );
  return startsOrder(pieces) ? imperative : (orderIn(pieces, true) ?? imperative);
}

export function readActions(pieces: readonly Piece[], context: ActionContext): ReadActions {
  const { source, constants, kind } = context;
  const [actions, exceptions, remarks]: [RuleAction[], Span[], string[]] = [[], [], []];
  for (const [at, sentence] of sentencesOf(pieces).entries()) {
    const order = orderOf(sentence, at === 0, kind);
    const clauses = order ? clausesOf(order.pieces, kind === "never" && at === 0 ? "must-not" : "must") : [];
    if (sentence.exception.length > 0) exceptions.push(spanOfPieces(sentence.exception));
    if (!order || clauses.length === 0) {
      const span = spanOfPieces(sentence.pieces);
      if (at > 0 && sentence.exception.length === 0 && isQualifying(sliceOf(source, span))) exceptions.push(span);
      remarks.push(meaningsOf(sentence.pieces));
      continue;
    }
    const own =
      sentence.condition.length > 0 ? readCondition(source, spanOfPieces(sentence.condition), constants) : ALWAYS_TRUE;
    const condition = bothOf(context.condition, own).slice(0, MOST_CASES);
    for (const clause of clauses) {
      const last = actions.at(-1);
      const lastObject = last?.object && [...last.details.filter(({ role }) => role === ""), last.object];
      const isThing = last?.object !== undefined && !isPerson(last.object.meaning);
      const antecedent = lastObject && isThing ? lastObject : antecedentIn(own === ALWAYS_TRUE ? condition : own);
      actions.push(...actionsOf(clause, condition, antecedent, order));
    }
    const readUpTo = Math.max(...clauses.map(({ end }) => end));
    remarks.push(meaningsOf([...sentence.order.filter(({ start }) => start >= readUpTo), ...sentence.remarks]));
    if (actions.length >= MOST_ACTIONS) break;
  }
  return { actions: actions.slice(0, MOST_ACTIONS), exceptions, remarks: remarks.join(" ").trim() };
}

/** In another language the words before a dash or a full stop are one action, which matches only the same words. */
export function readForeignAction(span: Span, { source, kind, condition }: ActionContext): ReadActions {
  const [lead = "", ...rest] = sliceOf(source, span).split(/[.;]\s|\s[-–—]\s/);
  const meaning = wordingOf(lead);
  const force = kind === "never" ? "must-not" : "must";
  const verb = { role: "", meaning: `=${meaning}`, written: meaning };
  const action = {
    ...span,
    force,
    verb,
    object: undefined,
    details: [],
    purpose: [],
    settings: [],
    condition,
  } as const;
  return {
    actions:
      kind === "assert"
        ? []
        : [{ ...action, isFirm: true, isDescriptive: false, isAbsolute: kind === "never", readings: [] }],
    exceptions: [],
    remarks: wordingOf(rest.join(" ")),
  };
}
