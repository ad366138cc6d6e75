// Keeps the rules of each text for as long as the project keeps the text.

import type { Body, PromptText } from "@adl/model";
import { parseAdl, type Branch } from "@adl/parser";
import { RuleSet } from "../compare/rule-set.ts";
import { DirectiveOutline } from "../reading/directives.ts";

export type RuleCounts = Body["rules"];

export class StoredRules implements RuleCounts {
  read = 0;
  partlyRead = 0;
  unread = 0;
  /** What the text showed on its own, so that one which is sound and stands alone need not be read again. */
  hasConditions = false;
  hasTypeProblems = false;
  private kept: RuleSet | undefined;

  constructor(private readonly branch?: Branch) {}

  /** Rules take more memory than their text, so those that may never be asked for again are only counted. */
  store(rules: RuleSet, hasKeywords: boolean, isKept: boolean): void {
    if (isKept) this.kept = rules;
    // Most prose is never parsed, so none of it is counted.
    if (!hasKeywords) return;
    for (const { understanding } of rules.forms) this[understanding === "partly read" ? "partlyRead" : understanding]++;
  }

  rulesOf(text: string): RuleSet {
    return (this.kept ??= new RuleSet(new DirectiveOutline(parseAdl(text), () => this.branch)));
  }
}

/** A text that is no body, such as one that a host includes, is read each time. */
export function rulesOf(text: PromptText): RuleSet {
  const stored = "rules" in text && text.rules instanceof StoredRules ? text.rules : new StoredRules();
  return stored.rulesOf(text.content.text);
}
