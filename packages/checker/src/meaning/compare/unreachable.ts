// Finds the WHEN rules that can never apply.

import { branchesMeet, sliceOf, type Span, type When } from "@adl/parser";
import { appendTo, getOrCompute } from "@adl/util";
import type { Case, Condition, RuleScope, Test } from "../form.ts";
import { ALWAYS_TRUE, canEscape, fitsWith } from "../logic/conditions.ts";
import { scopesAround } from "../reading/directives.ts";
import type { RuleReader } from "../reading/rule-reader.ts";

export interface UnreachableRule {
  readonly when: RuleScope;
  /** `itself`: two of its tests. `outer`: it and a WHEN around it. `earlier`: rules before it, where the first match wins. */
  readonly cause: "itself" | "outer" | "earlier";
  /** The two tests that exclude each other, or the earlier rules. */
  readonly because: readonly Span[];
}

/** Earlier rules that are tried against one rule. */
const MOST_RIVALS = 32;

/** A test that cannot hold together with those before it, after the first of those that is about the same thing. */
function contradictionIn(tests: Case): readonly [Test, Test] | undefined {
  for (const [at, test] of tests.entries()) {
    const before = tests.slice(0, at).filter(({ key }) => key === test.key);
    const rival = before.find((other) => !fitsWith(test, [other])) ?? before[0];
    if (rival && !test.isIndefinite && !fitsWith(test, before)) return [rival, test];
  }
  return undefined;
}

export function excludedTests(condition: Condition): readonly Span[] | undefined {
  const found = condition.map(contradictionIn);
  return found.every((pair) => pair !== undefined) ? found[0] : undefined;
}

function selfExcluding(reader: RuleReader, when: RuleScope): UnreachableRule | undefined {
  const { parent } = when;
  const own = reader.mayExcludeItself(when) && excludedTests(reader.ownCondition(when));
  if (own) return { when, cause: "itself", because: own };
  // What the outer rule has ordered by now may have changed things.
  if (parent?.kind !== "when" || parent.directives.some(({ start }) => start < when.start)) return undefined;
  const isFirstStep =
    !/^STEP|^\d/.test(reader.source.slice(parent.statements[0]?.start, when.start)) ||
    (parent.statements[0]?.end ?? 0) >= when.end;
  const because = isFirstStep && !excludedTests(reader.conditionOf(parent)) && excludedTests(reader.conditionOf(when));
  return because ? { when, cause: "outer", because } : undefined;
}

interface Arm {
  readonly when: RuleScope;
  readonly tests: Case;
}

/** The rules of one first-match list that earlier ones leave no case for. */
function shadowed(reader: RuleReader, whens: readonly RuleScope[]): UnreachableRule[] {
  const conditions = whens.map((when) =>
    CATCH_ALL.test(sliceOf(reader.source, (when.head as When).condition)) ? ALWAYS_TRUE : reader.ownCondition(when),
  );
  const uses = new Map<string, number>();
  for (const condition of conditions)
    for (const key of new Set(condition.flat().map((test) => test.key))) uses.set(key, (uses.get(key) ?? 0) + 1);
  const earliest: Arm[] = [];
  const byKey = new Map<string, Arm[]>();
  return whens.flatMap((when, at) => {
    const condition = conditions[at] as Condition;
    const near = condition.flat().flatMap(({ key }) => byKey.get(key)?.slice(-MOST_RIVALS) ?? []);
    let rivals = [...new Set([...earliest, ...near])].filter((arm) =>
      branchesMeet(reader.outline.branchAt(arm.when.start), reader.outline.branchAt(when.start)),
    );
    const isCoveredBy = (arms: readonly Arm[]): boolean =>
      !condition.some((tests) =>
        canEscape(
          tests,
          arms.map((arm) => arm.tests),
        ),
      );
    if (rivals.length > 0 && isCoveredBy(rivals)) {
      for (const arm of rivals.toReversed()) {
        const fewer = rivals.filter((other) => other !== arm);
        if (isCoveredBy(fewer)) rivals = fewer;
      }
      const because = [...new Set(rivals.map((arm) => arm.when))].sort((a, b) => a.start - b.start);
      return { when, cause: "earlier" as const, because };
    }
    // A case with a test that no other rule has can always be escaped.
    for (const tests of condition.filter((all) => all.every(({ key }) => (uses.get(key) ?? 0) > 1))) {
      const arm = { when, tests };
      if (earliest.length < MOST_RIVALS || tests.length === 0) earliest.push(arm);
      for (const key of new Set(tests.map((test) => test.key))) appendTo(byKey, key, arm);
    }
    return [];
  });
}

const CATCH_ALL = /^(?:otherwise|always|true|anything(?: else)?(?: happens)?|in (?:any|all|every)(?: other)? cases?)$/i;

export function findUnreachableRules(reader: RuleReader): UnreachableRule[] {
  const found: UnreachableRule[] = [];
  const lists = new Map<Span, Map<RuleScope | undefined, RuleScope[]>>();
  for (const when of reader.outline.whens) {
    const own = selfExcluding(reader, when);
    const words = reader.firstMatchOf(when);
    if (own) found.push(own);
    else if (
      words &&
      !scopesAround(when)
        .slice(1)
        .some((outer) => outer.kind === "when" && outer.start > words.start)
    )
      appendTo(
        getOrCompute(lists, words, () => new Map<RuleScope | undefined, RuleScope[]>()),
        when.parent,
        when,
      );
  }
  return [
    ...found,
    ...[...lists.values()].flatMap((byOwner) => [...byOwner.values()].flatMap((whens) => shadowed(reader, whens))),
  ];
}
