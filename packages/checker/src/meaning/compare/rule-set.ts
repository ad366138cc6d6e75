// The rules of one body, indexed so that each is compared only with the few that it could meet.

import { appendTo, getOrCompute, type Condition, type Directive, type RuleForm } from "@adl/model";
import { branchesMeet, sliceOf, type When } from "@adl/parser";
import { relativesOf } from "../lexicon/lexicon.ts";
import { defineAround, type DirectiveOutline } from "../reading/directives.ts";
import { RuleReader } from "../reading/rule-reader.ts";
import { keyOf } from "../reading/terms.ts";
import { conditionCues, cuesOf, objectCues, SETTING_CUE, type Cues } from "./cues.ts";
import { relationsBetween, type Relation } from "./relations.ts";

/** A rule is compared with this many of those that share a verb and one other word with it, the most general first. */
const MOST_PER_TERM = 12;

/** The words and tests by which a form is found. */
function indexTermsOf({ directive, wording, actions, condition }: RuleForm): string[] {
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
  return [...new Set([wording.toLowerCase(), exact, `${defineAround(directive.scope).start} ${exact}`, ...terms])];
}

function specificity({ actions, condition }: RuleForm): number {
  return (condition[0]?.length ?? 0) + (actions[0]?.details.length ?? 0);
}

export class RuleSet {
  readonly reader: RuleReader;
  private readonly cues = new Map<Directive, Cues>();
  private readonly byVerb = new Map<string, Directive[]>();
  private readonly indexes = new Map<string, Map<string, RuleForm[]>>();
  private readonly relationsByOther = new WeakMap<RuleSet, readonly Relation[]>();

  private allTerms: readonly string[] | undefined;

  constructor(readonly outline: DirectiveOutline) {
    this.reader = new RuleReader(outline);
    for (const directive of outline.directives) {
      const cues = cuesOf(outline.tree.text, directive);
      this.cues.set(directive, cues);
      for (const verb of cues.verbs) appendTo(this.byVerb, verb, directive);
    }
  }

  /** The verbs that it may order, and those that it may forbid. */
  verbs(): VerbSummary {
    const having = (force: "mayOrder" | "mayForbid"): string[] =>
      [...this.byVerb.keys()].filter((verb) =>
        this.byVerb.get(verb)?.some((directive) => this.cuesOf(directive)[force]),
      );
    return { ordered: having("mayOrder"), forbidden: having("mayForbid") };
  }

  /** All by which its rules are found. This reads every one of them. */
  terms(): readonly string[] {
    return (this.allTerms ??= [
      ...new Set(this.outline.directives.flatMap((directive) => indexTermsOf(this.reader.formOf(directive)))),
    ]);
  }

  /** Among its own rules. */
  ownRelations(): Relation[] {
    const candidates = new Set<Directive>();
    for (const [verb, group] of this.byVerb) {
      const hasRelative = relativesOf(verb).some((relative) => this.byVerb.has(relative));
      if (hasRelative || group.length > 1)
        for (const directive of hasRelative ? group : this.likelyIn(verb, group)) candidates.add(directive);
    }
    const compared = new Map<RuleForm, Set<RuleForm>>();
    return [...candidates].flatMap((directive) => {
      const form = this.reader.formOf(directive);
      const others = new Set(
        [...this.formsNear(form, this.cuesOf(directive))].filter(
          (other) => other !== form && !compared.get(other)?.has(form),
        ),
      );
      compared.set(form, others);
      return [...others].flatMap((other) =>
        branchesMeet(other.directive.branch, directive.branch) ? relationsBetween(other, form) : [],
      );
    });
  }

  /** Between its rules and those of another body. The work is in proportion to the smaller, and is done once. */
  relationsWith(other: RuleSet): readonly Relation[] {
    if (other.cues.size < this.cues.size) return other.relationsWith(this);
    const known = this.relationsByOther.get(other);
    if (known) return known;
    const relations = [...this.cues].flatMap(([directive, cues]) => {
      if (!withRelatives(cues.verbs).some((verb) => other.byVerb.has(verb))) return [];
      const form = this.reader.formOf(directive);
      const near = [...other.formsNear(form, cues)].filter((found) =>
        branchesMeet(found.directive.branch, directive.branch),
      );
      return near.flatMap((found) => relationsBetween(found, form));
    });
    this.relationsByOther.set(other, relations);
    return relations;
  }

  private cuesOf(directive: Directive): Cues {
    return this.cues.get(directive) as Cues;
  }

  /** Those of the rules with one verb that are worth reading. */
  private likelyIn(verb: string, group: readonly Directive[]): readonly Directive[] {
    const { source } = this.reader;
    const whens = group.map(({ scope }) =>
      scope.head?.kind === "when" && scope.parent?.kind !== "when" ? scope.head : undefined,
    );
    if (whens.every((when) => when !== undefined))
      return sharingCue(group, (_, at) => conditionCues(sliceOf(source, (whens[at] as When).condition)));
    const isPlainOrder = (directive: Directive): boolean =>
      defineAround(directive.scope) === directive.scope && !this.cuesOf(directive).mayForbid;
    const areAlike =
      verb !== SETTING_CUE &&
      group.every(isPlainOrder) &&
      !group.some(({ text, kind }) => kind === "assert" && PASSIVE.test(sliceOf(source, text)));
    return areAlike ? sharingCue(group, ({ text }) => objectCues(sliceOf(source, text))) : group;
  }

  private formsNear(form: RuleForm, { verbs }: Cues): Set<RuleForm> {
    const terms = ["", ...indexTermsOf(form)];
    const indexes = withRelatives(verbs).flatMap((verb) => (this.byVerb.has(verb) ? this.indexOf(verb) : []));
    return new Set(indexes.flatMap((index) => terms.flatMap((term) => index.get(term) ?? [])));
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

const PASSIVE = /\b(?:always|must|should|shall|you)\b/i;

function withRelatives(verbs: readonly string[]): string[] {
  return [...new Set([...verbs, ...verbs.flatMap(relativesOf)])];
}

/** The items that have a cue in common with another. */
export function sharingCue<Item>(
  items: readonly Item[],
  cuesOfItem: (item: Item, at: number) => readonly string[],
): Item[] {
  const firstByCue = new Map<string, Item>();
  const sharing = new Set<Item>();
  items.forEach((item, at) => {
    for (const cue of cuesOfItem(item, at)) {
      const first = firstByCue.get(cue) ?? item;
      if (first === item) firstByCue.set(cue, item);
      else sharing.add(first).add(item);
    }
  });
  return [...sharing];
}

/** What is kept of a body's rules when they are not: enough to tell whether another body could contradict it. */
export interface VerbSummary {
  readonly ordered: readonly string[];
  readonly forbidden: readonly string[];
}
