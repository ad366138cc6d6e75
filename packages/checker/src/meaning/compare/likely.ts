// Of the rules that share a verb, picks those that are worth parsing: a second glance, at their conditions and objects.

import { appendTo, getOrCompute, type Directive, type RuleScope } from "@adl/model";
import { LONGEST_PHRASE, sliceOf } from "@adl/parser";
import { bagOf } from "./bags.ts";
import { eachVerb, SETTING_CUE, type Cues } from "./cues.ts";

/** The items that have a cue which another is looking for. */
function sharingCue<Item>(
  items: readonly Item[],
  cuesOfItem: (item: Item) => readonly string[],
  seeksOnlyFirst: (item: Item) => boolean = () => false,
): Item[] {
  const byCue = new Map<string, Item[]>();

  for (const item of items)
    for (const cue of cuesOfItem(item)) if (byCue.get(cue)?.at(-1) !== item) appendTo(byCue, cue, item);
  const sharing: Item[][] = [];
  for (const [cue, group] of byCue)
    if (group.length > 1 && group.some((item) => !seeksOnlyFirst(item) || cuesOfItem(item)[0] === cue))
      sharing.push(group);
  return sharing.length > 0 ? [...new Set(sharing.flat())] : [];
}

/** But not within `5 or more` or `between 3 and 9`. */
const BETWEEN_TESTS = /\s(?:AND|OR|(?:and|or|but)(?:(?= (?:the|an?|its?|you|there) )|(?<!\d\S* (?:\w+ )?\w+)))\s/;

/** Picks, among WHENs, those that could meet: one must have the tests of the other, or of one of its cases. */
export class ConditionCues {
  private readonly tests = new Map<RuleScope, readonly string[]>();

  constructor(readonly source: string) {}

  /** Empty for a scope that is no WHEN. */
  textOf({ head }: RuleScope): string {
    return head?.kind === "when" ? sliceOf(this.source, head.condition) : "";
  }

  sharingTests<Item>(items: readonly Item[], whenOf: (item: Item) => RuleScope): Item[] {
    const testsOf = (when: RuleScope): readonly string[] =>
      getOrCompute(this.tests, when, () => this.textOf(when).split(BETWEEN_TESTS).map(bagOf));
    return sharingCue(
      items,
      (item) => testsOf(whenOf(item)),
      (item) => !/\sor\s/i.test(this.textOf(whenOf(item))),
    );
  }
}

const OBJECT_END = /[.;(–—]|\s(?:-|to|in|on|at|for|from|with|as|by|so|because|when|if|while|before|after|then)\s/i;
const NEXT_OBJECT = /,|\s(?:and|or|(?<!of )(?:the|an?))\s/;
/** The object of a passive stands before its verb. */
const PASSIVE = /\b(?:is|are|be) (?:always |never |not )?\w+(?:ed|n|t|d)\b|\b(?:must|should|shall)\b/i;

/** One for each object of the verb; none if it has no object, or one that is not written after it. */
function objectCues(words: string, verb: string): string[] {
  const objects: string[][] = [];
  eachVerb(words, (found, end) => {
    const [object = ""] = found === verb ? words.slice(end, end + 400).split(OBJECT_END, 1) : [];
    if (found === verb)
      objects.push(
        object
          .split(NEXT_OBJECT)
          .map(bagOf)
          .filter((cue) => cue !== ""),
      );
  });
  return objects.some(({ length }) => length === 0) ? [] : objects.flat();
}

export function likelyToMeet(
  conditions: ConditionCues,
  verb: string,
  group: readonly Directive[],
  cuesOfRule: (directive: Directive) => Cues,
): readonly Directive[] {
  if (group.every(({ scope }) => scope.kind === "when" && scope.parent?.kind !== "when"))
    return conditions.sharingTests(group, ({ scope }) => scope);
  const { source } = conditions;
  const hasOtherShape = ({ kind, text, items }: Directive): boolean =>
    items.length > 0 ||
    text.end - text.start > LONGEST_PHRASE ||
    (kind !== "always" && kind !== "never" && PASSIVE.test(sliceOf(source, text)));
  if (verb === SETTING_CUE || group.some(hasOtherShape)) return group;
  const objects = new Map(group.map((directive) => [directive, objectCues(sliceOf(source, directive.text), verb)]));
  if ([...objects.values()].some(({ length }) => length === 0)) return group;
  // An order repeats only the same object, but a ban also covers a narrower one.
  const hasBan = group.some((directive) => cuesOfRule(directive).mayForbid);
  return sharingCue(group, (directive) =>
    (objects.get(directive) ?? []).flatMap((cue) => (hasBan ? cue.split(" ") : cue)),
  );
}

const SHORT_TEST =
  /\s(?:and|but|while)\s+(?:(?:it|they|is|are|has|have|does|do|was|not|also|no|at|\w+n['’]t)\b|[<>=!≤≥(]|\S+(?:$|\s+(?:and|or|than|\W?\d)))/i;
const REPEATED_SUBJECT =
  /(?:^|\(|\sand\s)(?:(?:the|an?|its|there is|there are)\s+)?(?!(?:the|an?|its)\s)(\w{2,})\b[^]*\s(?:and|but|while)\s[^]*\b\1/i;

/** Whether two tests of a condition may be about one thing. */
export function mayExcludeItself(condition: string): boolean {
  return (
    condition.length < 1000 &&
    /\s(?:and|but|while)\s/i.test(condition) &&
    (SHORT_TEST.test(condition) || REPEATED_SUBJECT.test(condition))
  );
}
