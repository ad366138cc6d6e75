// Finds, among many rules, the few that one could meet. Each form is filed under all that it says. Another can cover,
// repeat or oppose it only if it has certain of those things, so it looks up the rarest of them.

import { appendTo } from "@adl/util";
import type { RuleAction, RuleForm, Term, Test } from "../form.ts";
import { relativesOf } from "../lexicon/lexicon.ts";
import { leadOf, wordingOf } from "../reading/terms.ts";

/** A rule is compared with the first so many that it could meet, among so many that have its rarest word. */
const MOST_CANDIDATES = 100;
const MOST_TRIED = 1000;

export interface IndexEntry {
  readonly form: RuleForm;
  /** Its words and its condition. Rules that have the same are copies. */
  readonly exact: string;
  readonly features: ReadonlySet<string>;
  /** Of two rules that meet, one has all the features of one of the other's needs. */
  readonly needs: readonly (readonly string[])[];
}

const valueKey = ({ key, value }: Test): string => (typeof value === "string" ? `${key}=${value}` : key);
const isEssential = ({ role, word }: Term): boolean =>
  role === "" && word.kind.tag !== "Determiner" && !word.comparison;

function needsOf({ verb, object, details, settings }: RuleAction): string[][] {
  const words =
    object && object.word.kind.sense !== "it"
      ? [[object.meaning, verb.meaning, ...details.filter(isEssential).map(({ meaning }) => meaning)]]
      : [[verb.meaning]];
  const values = settings.map(({ slot, subject }) => (verb.meaning === "use" ? [slot] : [slot, ...subject]));
  return [...words, ...values];
}

export function entryOf(form: RuleForm): IndexEntry {
  const features = new Set<string>();
  const needs: string[][] = [];
  const add = (own: readonly string[][], { condition }: RuleForm | RuleAction): void => {
    for (const tests of condition) {
      for (const test of tests) {
        features.add(test.key).add(valueKey(test));
        for (const { meaning } of [...test.subject, ...test.predicate]) features.add(meaning);
      }
      const keys = tests.map((test) => (test.isNegated ? test.key : valueKey(test)));
      for (const need of own) needs.push([...need, ...keys]);
    }
    for (const need of own) for (const feature of need) features.add(feature);
  };
  add([[wordingOf(leadOf(form.words)).toLowerCase()], ...(form.claim ? [[form.claim.key]] : [])], form);
  for (const action of form.actions) {
    add(needsOf(action), action);
    const { verb, details, settings } = action;
    for (const feature of [
      ...relativesOf(verb.meaning),
      `un${verb.meaning}`,
      ...details.map(({ meaning }) => meaning),
      ...settings.flatMap(({ subject }) => subject),
    ])
      features.add(feature);
    // A name may be put to work with any verb: `sort it with jq`.
    if (details.some(({ word }) => word.kind.sense === "name")) features.add("use");
  }
  const exact = `${form.directive.kind}${wordingOf(form.words)}${form.condition
    .flat()
    .map((test) => valueKey(test) + JSON.stringify(test.value))
    .join()}`;
  return { form, exact, features: features.add(exact), needs };
}

type Filed = Pick<IndexEntry, "form" | "exact">;

/** Adds the forms of the first items that fit, and says whether the rest are only copies of the last. */
function addFitting<Item extends Filed>(
  found: Set<RuleForm>,
  items: readonly Item[],
  fits: (item: Item) => boolean,
): boolean {
  let [tried, added] = [0, 0];
  for (const item of items) {
    if (tried++ === MOST_TRIED || added === MOST_CANDIDATES) return areCopiesFrom(items, tried - 1);
    if (!fits(item)) continue;
    found.add(item.form);
    added++;
  }
  return true;
}

function areCopiesFrom(items: readonly Filed[], from: number): boolean {
  const last = items[from - 1]?.exact;
  return items.findLastIndex(({ exact }) => exact !== last) < from;
}

export class FormIndex {
  private readonly byFeature = new Map<string, IndexEntry[]>();
  private byNeed: Map<string, (Filed & { readonly need: readonly string[] })[]> | undefined;

  constructor(readonly entries: readonly IndexEntry[]) {
    for (const entry of entries) for (const feature of entry.features) appendTo(this.byFeature, feature, entry);
  }

  private rarestOf(need: readonly string[]): string {
    const count = (feature: string): number => this.byFeature.get(feature)?.length ?? 0;
    return need.reduce((rarest, feature) => (count(feature) < count(rarest) ? feature : rarest));
  }

  /** Those that have what the entry needs. One of very many copies is compared only with the first. */
  sought({ form, needs, exact }: IndexEntry, onCut: (form: RuleForm) => void): Set<RuleForm> {
    const found = new Set<RuleForm>();
    const copies = this.byFeature.get(exact) ?? [];
    if (copies.length > MOST_CANDIDATES) return found.add((copies[0] as IndexEntry).form);
    for (const need of needs) {
      const hasAll = ({ features }: IndexEntry): boolean => need.every((feature) => features.has(feature));
      if (!addFitting(found, this.byFeature.get(this.rarestOf(need)) ?? [], hasAll)) onCut(form);
    }
    return found;
  }

  /** For an entry from elsewhere: those that have what it needs, and those that need what it has. */
  near(entry: IndexEntry, onCut: () => void): Set<RuleForm> {
    if (!this.byNeed) {
      this.byNeed = new Map();
      for (const { form, exact, needs } of this.entries)
        for (const need of needs) appendTo(this.byNeed, this.rarestOf(need), { form, exact, need });
    }
    const found = this.sought(entry, onCut);
    const has = (feature: string): boolean => entry.features.has(feature);
    for (const feature of entry.features)
      if (!addFitting(found, this.byNeed.get(feature) ?? [], ({ need }) => need.every(has))) onCut();
    return found;
  }
}
