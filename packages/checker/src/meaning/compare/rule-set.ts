// The rules of one body, and the relations that they have among themselves and with those of other bodies.

import { getOrCompute } from "@adl/model";
import type { RuleForm } from "../form.ts";
import type { DirectiveOutline } from "../reading/directives.ts";
import { RuleReader } from "../reading/rule-reader.ts";
import { entryOf, FormIndex, type IndexEntry } from "./form-index.ts";
import { relationsBetween, type Relation } from "./relations.ts";

/** Up to this many pairs are quicker to try than to index. */
const FEW_PAIRS = 600;

export class RuleSet {
  readonly reader: RuleReader;
  readonly forms: readonly RuleForm[];
  /** Whether it has anything that the types of other texts could depend on, once that has been asked. */
  mayGiveTypes: boolean | undefined;
  private ownEntries: readonly IndexEntry[] | undefined;
  private ownIndex: FormIndex | undefined;
  /** Weak, so that an edited body's old rules can go. */
  private relationsByOther: WeakMap<RuleSet, readonly Relation[]> | undefined;

  constructor(readonly outline: DirectiveOutline) {
    this.reader = new RuleReader(outline);
    this.forms = this.reader.forms;
  }

  get entries(): readonly IndexEntry[] {
    return (this.ownEntries ??= this.forms.map(entryOf));
  }

  private get index(): FormIndex {
    return (this.ownIndex ??= new FormIndex(this.entries));
  }

  /** Among its own rules. */
  ownRelations(isIndexed = this.forms.length ** 2 > 2 * FEW_PAIRS): Relation[] {
    const { forms } = this;
    const relations: Relation[] = [];
    if (!isIndexed) {
      for (let later = 1; later < forms.length; later++)
        for (let earlier = 0; earlier < later; earlier++)
          for (const relation of relationsBetween(forms[earlier] as RuleForm, forms[later] as RuleForm))
            relations.push(relation);
      return relations;
    }
    const earlierOnes = new Map(forms.map((form) => [form, new Set<RuleForm>()]));
    for (const entry of this.entries)
      for (const other of this.index.sought(entry)) {
        const { form } = entry;
        if (other.directive.start < form.directive.start) earlierOnes.get(form)?.add(other);
        else if (other !== form) earlierOnes.get(other)?.add(form);
      }
    return [...earlierOnes].flatMap(([form, others]) =>
      inOrder(others).flatMap((other) => relationsBetween(other, form)),
    );
  }

  /** Between its rules and those of another body. The work is in proportion to the smaller, and is done once. */
  relationsWith(other: RuleSet, isIndexed = this.forms.length * other.forms.length > FEW_PAIRS): readonly Relation[] {
    if (other.forms.length < this.forms.length) return other.relationsWith(this, isIndexed);
    return getOrCompute((this.relationsByOther ??= new WeakMap()), other, () =>
      this.forms.flatMap((form, at) => {
        const candidates = isIndexed ? inOrder(other.index.near(this.entries[at] as IndexEntry)) : other.forms;
        return candidates.flatMap((candidate) => relationsBetween(candidate, form));
      }),
    );
  }
}

function inOrder(forms: Iterable<RuleForm>): RuleForm[] {
  return [...forms].sort((a, b) => a.directive.start - b.directive.start);
}
