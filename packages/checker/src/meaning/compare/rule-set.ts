// The rules of one body, indexed so that each is compared only with the few that it could meet.

import { appendTo, getOrCompute, type Directive, type RuleForm } from "@adl/model";
import { relativesOf } from "../lexicon/lexicon.ts";
import type { DirectiveOutline } from "../reading/directives.ts";
import { RuleReader } from "../reading/rule-reader.ts";
import { cuesOf, type Cues } from "./cues.ts";
import { FormIndex, indexTermsOf, withRelatives } from "./form-index.ts";
import { ConditionCues, likelyToMeet } from "./likely.ts";
import { relationsBetween, type Relation } from "./relations.ts";
import { mayContradict, verbSetsOf, type VerbSets, type VerbSummary } from "./verb-summary.ts";

export type Wanted = "all" | "contradictions";

interface Glance {
  readonly cues: ReadonlyMap<Directive, Cues>;
  readonly byVerb: ReadonlyMap<string, readonly Directive[]>;
}

function glanceAt({ directives, tree }: DirectiveOutline): Glance {
  const cues = new Map<Directive, Cues>();
  const byVerb = new Map<string, Directive[]>();
  for (const directive of directives) {
    const own = cuesOf(tree.text, directive);
    cues.set(directive, own);
    for (const verb of own.verbs) appendTo(byVerb, verb, directive);
  }
  return { cues, byVerb };
}

export class RuleSet {
  readonly reader: RuleReader;
  readonly conditions: ConditionCues;
  private glance: Glance | undefined;
  private index: FormIndex | undefined;
  private relationsByOther: Record<Wanted, WeakMap<RuleSet, readonly Relation[]>> | undefined;
  private verbSets: VerbSets | undefined;

  private allTerms: readonly string[] | undefined;

  constructor(readonly outline: DirectiveOutline) {
    this.reader = new RuleReader(outline);
    this.conditions = new ConditionCues(outline.tree.text);
  }

  /** A rule that is alone in its text and meets no other text is never looked at. */
  private get cues(): Glance["cues"] {
    return (this.glance ??= glanceAt(this.outline)).cues;
  }

  private get byVerb(): Glance["byVerb"] {
    return (this.glance ??= glanceAt(this.outline)).byVerb;
  }

  /** The verbs that it may order, and those that it may forbid. */
  verbs(): VerbSummary {
    const [ordered, forbidden] = [new Set<string>(), new Set<string>()];
    for (const { verbs, mayOrder, mayForbid } of this.cues.values())
      for (const verb of verbs) {
        if (mayOrder) ordered.add(verb);
        if (mayForbid) forbidden.add(verb);
      }
    return { ordered: [...ordered], forbidden: [...forbidden] };
  }

  /** All by which its rules are found. This reads every one of them. */
  terms(): readonly string[] {
    return (this.allTerms ??= [
      ...new Set(this.outline.directives.flatMap((directive) => indexTermsOf(this.reader.formOf(directive)))),
    ]);
  }

  /** Among its own rules. */
  ownRelations(): Relation[] {
    if (this.outline.directives.length < 2) return [];
    const likely = new Map<string, readonly Directive[]>();
    for (const [verb, group] of this.byVerb) {
      const hasRelative = relativesOf(verb).some((relative) => this.byVerb.has(relative));
      const members = hasRelative
        ? group
        : group.length > 1
          ? likelyToMeet(this.conditions, verb, group, (directive) => this.cuesOf(directive))
          : [];
      if (members.length > 0) likely.set(verb, members);
    }
    if (likely.size === 0) return [];
    const index = new FormIndex(this.reader, likely);
    const compared = new Map<RuleForm, Set<RuleForm>>();
    return [...new Set([...likely.values()].flat())].flatMap((directive) => {
      const form = this.reader.formOf(directive);
      const others = index
        .near(form, this.cuesOf(directive))
        .filter((other) => other !== form && !compared.get(other)?.has(form));
      compared.set(form, new Set(others));
      return others.flatMap((other) => relationsBetween(other, form));
    });
  }

  /**
   * Between its rules and those of another body. The work is in proportion to the smaller, and is done once. Less is
   * read if repeats are not wanted.
   */
  relationsWith(other: RuleSet, wanted: Wanted): readonly Relation[] {
    const { length } = this.outline.directives;
    if (other.outline.directives.length < length) return other.relationsWith(this, wanted);
    if (length === 0) return [];
    this.relationsByOther ??= { all: new WeakMap(), contradictions: new WeakMap() };
    return getOrCompute(this.relationsByOther[wanted], other, () =>
      [...this.cues].flatMap(([directive, cues]) => {
        const mayMeet =
          wanted === "all"
            ? withRelatives(cues.verbs).some((verb) => other.byVerb.has(verb))
            : other.mayContradict(cues);
        if (!mayMeet) return [];
        const form = this.reader.formOf(directive);
        const relations = other.near(form, this).flatMap((found) => relationsBetween(found, form));
        return relations.filter(({ kind }) => wanted === "all" || kind !== "duplicate");
      }),
    );
  }

  private mayContradict({ verbs, mayOrder, mayForbid }: Cues): boolean {
    return mayContradict(
      { ordered: mayOrder ? verbs : [], forbidden: mayForbid ? verbs : [] },
      (this.verbSets ??= verbSetsOf([this.verbs()])),
    );
  }

  /** Those of its rules that share a verb and another word with a rule of `owner`. */
  near(form: RuleForm, owner: RuleSet): RuleForm[] {
    this.index ??= new FormIndex(this.reader, this.byVerb);
    return this.index.near(form, owner.cuesOf(form.directive)).filter((other) => other !== form);
  }

  private cuesOf(directive: Directive): Cues {
    return this.cues.get(directive) as Cues;
  }
}
