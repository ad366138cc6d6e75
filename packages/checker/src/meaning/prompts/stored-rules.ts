// Keeps the rules of each text for as long as the project keeps the text.

import { getOrCompute, type ParsedBody, type PromptText } from "@adl/model";
import { parseAdl, skim, type Branch, type MappedText } from "@adl/parser";
import { RuleSet } from "../compare/rule-set.ts";
import type { VerbSummary } from "../compare/verb-summary.ts";
import { DirectiveOutline } from "../reading/directives.ts";

interface StoredRules {
  verbs: VerbSummary | undefined;
  readonly branch: Branch | undefined;
  rules: RuleSet | undefined;
}

const storedByText = new WeakMap<MappedText, StoredRules>();

/** Rules take more memory than their text, and those of a skill are seldom asked for again, so only its verbs are kept. */
export function storeRules(body: ParsedBody): RuleSet {
  const branch = body.branchAt(0);
  const branches = body.spansBranches ? body.context.helm?.branches : undefined;
  const { content } = body;
  const rules = new RuleSet(
    new DirectiveOutline(body.tree, branches ? (offset) => branches.at(content.fileStart(offset)) : () => branch),
  );
  const isKept = body.use.role !== "skill" || body.spansBranches || body.summary.includes.length > 0;
  // A SKILL.md seldom has agents that the project knows.
  if (body.use.format !== "skill-md")
    storedByText.set(content, { verbs: isKept ? undefined : rules.verbs(), branch, rules: isKept ? rules : undefined });
  return rules;
}

function parsedAgain(text: string, branch: Branch | undefined): RuleSet {
  return new RuleSet(new DirectiveOutline(parseAdl(text), () => branch));
}

/** A text that was not stored is a SKILL.md, or has no keyword. */
function storedOf({ content }: PromptText): StoredRules {
  return getOrCompute(storedByText, content, () => ({
    verbs: undefined,
    branch: undefined,
    rules: parsedAgain(skim(content.text).mayHaveRules ? content.text : "", undefined),
  }));
}

export function rulesOf(text: PromptText): RuleSet {
  const stored = storedOf(text);
  return (stored.rules ??= parsedAgain(text.content.text, stored.branch));
}

export function verbsOf(text: PromptText): VerbSummary {
  return (storedOf(text).verbs ??= rulesOf(text).verbs());
}

/** For a text that has only moved. */
export function carryRules(from: MappedText, to: MappedText): void {
  const stored = storedByText.get(from);
  if (stored) storedByText.set(to, stored);
}
