// Finds the relations between one text's rules and those of many others, without comparing all pairs.

import { appendTo } from "@adl/util";
import { FormIndex } from "../compare/form-index.ts";
import type { Relation } from "../compare/relation.ts";
import { relationsBetween } from "../compare/relations.ts";
import { inOrder, type RuleSet } from "../compare/rule-set.ts";
import type { RuleForm } from "../form.ts";
import type { PromptPart } from "./parts.ts";

/** Up to this many parts are compared in pairs. */
const FEW_PARTS = 12;

export class PartIndex {
  private index: FormIndex | undefined;
  private readonly partsByForm = new Map<RuleForm, PromptPart[]>();

  constructor(readonly parts: readonly PromptPart[]) {}

  /** By the part that they are with, among those that are wanted. */
  relationsWith(
    rules: RuleSet,
    isWanted: (part: PromptPart) => boolean,
    onCut: () => void,
  ): Map<PromptPart, readonly Relation[]> {
    const isOther = (part: PromptPart): boolean => part.rules !== rules && isWanted(part);
    if (this.parts.length <= FEW_PARTS)
      return new Map(
        this.parts.filter(isOther).map((part) => {
          const { relations, isCut } = part.rules.relationsWith(rules);
          if (isCut) onCut();
          return [part, relations];
        }),
      );
    const index = (this.index ??= this.indexed());
    const found = new Map<PromptPart, Relation[]>();
    for (const entry of rules.entries)
      for (const form of inOrder(index.near(entry, onCut))) {
        const others = this.partsByForm.get(form)?.filter(isOther) ?? [];
        for (const relation of others.length > 0 ? relationsBetween(form, entry.form) : [])
          for (const other of others) appendTo(found, other, relation);
      }
    return found;
  }

  private indexed(): FormIndex {
    for (const part of this.parts) for (const form of part.rules.forms) appendTo(this.partsByForm, form, part);
    return new FormIndex([...new Set(this.parts.map(({ rules }) => rules))].flatMap(({ entries }) => entries));
  }
}
