// Finds, among many rules, the few that share a verb and another word with one.

import { appendTo, getOrCompute, type Condition, type Directive, type RuleForm } from "@adl/model";
import { branchesMeet } from "@adl/parser";
import { relativesOf } from "../lexicon/lexicon.ts";
import { defineAround } from "../reading/directives.ts";
import type { RuleReader } from "../reading/rule-reader.ts";
import { keyOf } from "../reading/terms.ts";
import type { Cues } from "./cues.ts";

/** A rule is compared with this many of those that share a verb and one other word with it, the most general first. */
const MOST_PER_TERM = 12;

const termsByForm = new WeakMap<RuleForm, readonly string[]>();

/** The words and tests by which a form is found. */
export function indexTermsOf(form: RuleForm): readonly string[] {
  return getOrCompute(termsByForm, form, () => findTerms(form));
}

function findTerms({ directive, wording, actions, condition, claim }: RuleForm): string[] {
  const tests = (cases: Condition): string[] => cases.flat().map(({ key }) => key);
  const exact = `${wording.toLowerCase()} ${condition
    .flat()
    .map(({ key, value }) => key + JSON.stringify(value))
    .join()}`;
  const terms = actions.flatMap(({ object, details, settings, condition: own }) => [
    object?.meaning ?? "",
    [...details.map(keyOf).sort(), object?.meaning].join(),
    ...details.map(keyOf),
    ...settings.flatMap(({ slot, subject }) => [slot, `${slot} ${subject.join()}`]),
    ...tests(own),
  ]);
  return [
    ...new Set([
      wording.toLowerCase(),
      exact,
      `${defineAround(directive.scope).start} ${exact}`,
      claim?.key ?? exact,
      ...terms,
    ]),
  ];
}

function specificity({ actions, condition }: RuleForm): number {
  return (condition[0]?.length ?? 0) + (actions[0]?.details.length ?? 0);
}

export function withRelatives(verbs: readonly string[]): string[] {
  return [...new Set([...verbs, ...verbs.flatMap(relativesOf)])];
}

/** The rules with a verb are read when that verb is first looked up. */
export class FormIndex {
  private readonly indexes = new Map<string, Map<string, RuleForm[]>>();

  constructor(
    private readonly reader: RuleReader,
    private readonly byVerb: ReadonlyMap<string, readonly Directive[]>,
  ) {}

  near(form: RuleForm, { verbs }: Cues): RuleForm[] {
    const found = new Set<RuleForm>();
    const terms = ["", ...indexTermsOf(form)];
    for (const verb of withRelatives(verbs)) {
      const index = this.byVerb.has(verb) ? this.indexOf(verb) : undefined;
      for (const term of index ? terms : []) for (const other of index?.get(term) ?? []) found.add(other);
    }
    return [...found].filter(({ directive }) => branchesMeet(directive.branch, form.directive.branch));
  }

  private indexOf(verb: string): Map<string, RuleForm[]> {
    return getOrCompute(this.indexes, verb, () => {
      const forms = (this.byVerb.get(verb) ?? []).map((directive) => this.reader.formOf(directive));
      const index = new Map<string, RuleForm[]>();
      for (const form of forms.sort((a, b) => specificity(a) - specificity(b)))
        for (const term of indexTermsOf(form))
          if ((index.get(term)?.length ?? 0) < MOST_PER_TERM) appendTo(index, term, form);
      return index;
    });
  }
}
