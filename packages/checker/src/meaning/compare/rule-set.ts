// The rules of one body, and the relations that they have among themselves and with those of other bodies.

import { addTo, getOrCompute, SharedResults } from "@adl/util";
import type { RuleForm } from "../form.ts";
import type { DirectiveOutline } from "../reading/directives.ts";
import { RuleReader, type Form } from "../reading/rule-reader.ts";
import { entryOf, FormIndex, type IndexEntry } from "./form-index.ts";
import type { Relation } from "./relation.ts";
import { relationsBetween } from "./relations.ts";

/** How the pairs that are worth comparing are found. All three give the same relations. */
export type Search = "all pairs" | "sketches" | "index";

export interface Relations {
  readonly relations: readonly Relation[];
  /** Some rule was compared with only some of the many that are like it. */
  readonly isCut: boolean;
}

/** Up to this many rules are quicker to sift by their sketches than to index. */
const FEW_RULES = 200;

const searchAmong = (count: number): Search => (count > FEW_RULES ? "index" : "sketches");

export class RuleSet extends SharedResults {
  readonly reader: RuleReader;
  readonly forms: readonly Form[];
  /** Those that `ownRelations` compared with only some of the many that are like them. */
  readonly crowded = new Set<RuleForm>();
  private ownEntries: readonly IndexEntry[] | undefined;
  private ownIndex: FormIndex | undefined;
  /** Weak, so that an edited body's old rules can go. */
  private relationsByOther: WeakMap<RuleSet, Relations> | undefined;

  constructor(readonly outline: DirectiveOutline) {
    super();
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
  ownRelations(search = searchAmong(this.forms.length)): Relation[] {
    const { forms, reader } = this;
    const relations: Relation[] = [];
    const earlierOnes = search === "index" ? this.earlierCandidates() : undefined;
    for (let later = 1; later < forms.length; later++) {
      const form = forms[later] as Form;
      for (const other of earlierOnes ? inOrder(earlierOnes.get(form) ?? []) : forms) {
        if (other === form) break;
        if (search !== "sketches" || reader.mayMeet(other as Form, reader, form))
          relations.push(...relationsBetween(other, form));
      }
    }
    return relations;
  }

  private earlierCandidates(): Map<RuleForm, Set<RuleForm>> {
    const earlierOnes = new Map<RuleForm, Set<RuleForm>>();
    for (const entry of this.entries)
      for (const other of this.index.sought(entry, (form) => this.crowded.add(form))) {
        const { form } = entry;
        if (other.directive.start < form.directive.start) addTo(earlierOnes, form, other);
        else if (other !== form) addTo(earlierOnes, other, form);
      }
    return earlierOnes;
  }

  /** Between its rules and those of another body. The work is in proportion to the smaller, and is done once. */
  relationsWith(other: RuleSet, search = searchAmong(Math.max(this.forms.length, other.forms.length))): Relations {
    if (other.forms.length < this.forms.length) return other.relationsWith(this, search);
    return getOrCompute((this.relationsByOther ??= new WeakMap()), other, () => {
      let isCut = false;
      const relations = this.forms.flatMap((form, at) => {
        const candidates =
          search === "index"
            ? inOrder(other.index.near(this.entries[at] as IndexEntry, () => (isCut = true)))
            : other.forms.filter(
                (candidate) => search === "all pairs" || this.reader.mayMeet(form, other.reader, candidate),
              );
        return candidates.flatMap((candidate) => relationsBetween(candidate, form));
      });
      return { relations, isCut };
    });
  }
}

export function inOrder(forms: Iterable<RuleForm>): RuleForm[] {
  return [...forms].sort((a, b) => a.directive.start - b.directive.start);
}
