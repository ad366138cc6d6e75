// One action of a rule. Its condition is worked out only when it is compared with another.

import type { Word } from "@adl/parser";
import type { Complements, Condition, Exception, Force, RuleAction, Setting, Term } from "../form.ts";
import { INVOKING_VERBS } from "../lexicon/verbs.ts";
import { bothOf, MOST_CASES } from "../logic/conditions.ts";
import { settingsOf } from "./settings.ts";
import { termOf } from "./terms.ts";

/** What the actions of one clause share. The words after the clause may still add to it. */
export interface ClauseContext {
  readonly rule: { readonly condition: Condition };
  /** From its own "if" or "when". */
  own: Condition;
  exceptions: readonly Exception[];
}

export class Action implements RuleAction {
  readonly verb: Term;
  readonly object: Term | undefined;
  readonly details: readonly Term[];
  readonly purpose: readonly Term[];
  readonly settings: readonly Setting[];
  group: readonly Action[] | undefined = undefined;
  private whole: Condition | undefined = undefined;

  /** `isOneOfSeveral`: `in English and French` gives no single value. */
  constructor(
    private readonly context: ClauseContext,
    readonly force: Force,
    verb: Term,
    complements: Complements,
    readonly words: readonly Word[],
    readonly source: RuleAction["source"],
    readonly isAbsolute: boolean,
    isOneOfSeveral: boolean,
  ) {
    const isAlso = ({ word }: Term): boolean => word.kind.sense === "also";
    const addsToOther = complements.details.some(isAlso);
    this.object = complements.object;
    this.details = addsToOther ? complements.details.filter((term) => !isAlso(term)) : complements.details;
    this.purpose = complements.purpose;
    const settings = source === "implied" ? [] : settingsOf(verb.meaning, this);
    this.settings = isOneOfSeveral || addsToOther ? settings.filter(({ value }) => "low" in value) : settings;
    // To keep an answer short is not to retain it, and to run a tool is to use it.
    const isSized = verb.meaning === "keep" && this.settings.length > 0;
    const isInvoked = this.object?.word.kind.sense === "name" && INVOKING_VERBS.has(verb.meaning);
    this.verb = isSized || isInvoked ? { ...verb, meaning: isSized ? "be" : "use" } : verb;
  }

  get condition(): Condition {
    return (this.whole ??= bothOf(this.context.rule.condition, this.context.own).slice(0, MOST_CASES));
  }

  get ownCondition(): Condition {
    return this.context.own;
  }

  get exceptions(): readonly Exception[] {
    return this.context.exceptions;
  }
}

/** The bans that follow from `action`, which is ordered before or after another: the same in the wrong order, or alone. */
export function impliedBans(
  context: ClauseContext,
  action: RuleAction,
  when: string,
  verb: Term,
  other: Complements,
): Action[] {
  if (when !== "before" && when !== "after") return [];
  const own = { object: action.object, details: action.details.filter(({ role }) => role !== when), purpose: [] };
  const ban = (
    deed: Term,
    { object, details }: Complements,
    role: string,
    words: readonly (Term | undefined)[],
  ): Action => {
    const terms = words.flatMap((term) => (term && !term.pronoun ? termOf(term.word, role) : []));
    return new Action(
      context,
      "must-not",
      deed,
      { object, details: [...details, ...terms], purpose: [] },
      [],
      "implied",
      false,
      false,
    );
  };
  const reverse = when === "before" ? "after" : "before";
  return [
    ban(verb, other, when, [action.verb, own.object]),
    ban(action.verb, own, reverse, [verb, other.object]),
    // Whom one asks makes no difference to doing without it.
    ...(when === "before"
      ? [ban(verb, other, "without", [action.verb, action.verb.meaning === "ask" ? undefined : own.object])]
      : []),
  ];
}
