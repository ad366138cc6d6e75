// The rules of one body, indexed so that each is compared only with the few that it could meet.

import { appendTo, type Directive, type RuleForm } from "@adl/model";
import { relativesOf } from "../lexicon/lexicon.ts";
import type { DirectiveOutline } from "../reading/directives.ts";
import { RuleReader } from "../reading/rule-reader.ts";
import { cuesOf, type Cues } from "./cues.ts";
import { FormIndex, indexTermsOf, withRelatives } from "./form-index.ts";
import { likelyToMeet } from "./likely.ts";
import { relationsBetween, type Relation } from "./relations.ts";

export class RuleSet {
  readonly reader: RuleReader;
  private readonly cues = new Map<Directive, Cues>();
  private readonly byVerb = new Map<string, Directive[]>();
  private index: FormIndex | undefined;
  private relationsByOther: WeakMap<RuleSet, readonly Relation[]> | undefined;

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
    const likely = new Map<string, readonly Directive[]>();
    for (const [verb, group] of this.byVerb) {
      const hasRelative = relativesOf(verb).some((relative) => this.byVerb.has(relative));
      const members = hasRelative
        ? group
        : group.length > 1
          ? likelyToMeet(this.reader.source, verb, group, (directive) => this.cuesOf(directive))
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

  /** Between its rules and those of another body. The work is in proportion to the smaller, and is done once. */
  relationsWith(other: RuleSet): readonly Relation[] {
    if (other.cues.size < this.cues.size) return other.relationsWith(this);
    const known = this.relationsByOther?.get(other);
    if (known) return known;
    const relations = [...this.cues].flatMap(([directive, cues]) => {
      if (!withRelatives(cues.verbs).some((verb) => other.byVerb.has(verb))) return [];
      const form = this.reader.formOf(directive);
      return other.near(form, this).flatMap((found) => relationsBetween(found, form));
    });
    (this.relationsByOther ??= new WeakMap()).set(other, relations);
    return relations;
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

/** What is kept of a body's rules when they are not: enough to tell whether another body could contradict it. */
export interface VerbSummary {
  readonly ordered: readonly string[];
  readonly forbidden: readonly string[];
}
