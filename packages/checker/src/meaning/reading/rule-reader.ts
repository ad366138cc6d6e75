// Gives the directives of one body their forms. Each is read when it is first asked for, and only once.

import {
  getOrCompute,
  type Condition,
  type Directive,
  type RuleForm,
  type RuleScope,
  type Test,
  type Totality,
} from "@adl/model";
import {
  countLeading,
  lastAtOrBefore,
  matchesAt,
  parsePhrase,
  sliceOf,
  spansOf,
  statementsAt,
  textsOf,
  trimSpan,
  type ConstantLookup,
  type Span,
} from "@adl/parser";
import { ALWAYS_TRUE, bothOf, MOST_CASES } from "../logic/conditions.ts";
import { defineAround, scopesAround, type DirectiveOutline } from "./directives.ts";
import { MOST_ACTIONS, readActions, readForeignAction, type ReadActions } from "./read-actions.ts";
import { opaqueCondition, readCondition } from "./read-condition.ts";
import { ABOUT_RULES, EXCEPTION_BELOW, findTotality, FIRST_MATCH, OVERRIDE, remarksIn } from "./remarks.ts";
import { spanOfPieces, wordOf } from "./terms.ts";
import { isForeign, wordingOf } from "./wording.ts";

const NO_ACTIONS: ReadActions = { actions: [], exceptions: [], remarks: "" };

export class RuleReader {
  readonly source: string;
  private readonly forms = new Map<Directive, RuleForm>();
  private readonly conditions = new Map<RuleScope, Condition>();
  private readonly overridingScopes = new Map<RuleScope, boolean>();
  private readonly totalities = new Map<RuleScope, Totality | undefined>();
  private values: Map<string, string | undefined> | undefined;
  private headings: number[] | undefined;
  private announcements: Span[] | undefined;
  /** The DEFINE that each of those stands in. */
  private readonly announcedIn = new Map<Span, Span | undefined>();

  constructor(readonly outline: DirectiveOutline) {
    this.source = outline.tree.text;
  }

  formOf(directive: Directive): RuleForm {
    return getOrCompute(this.forms, directive, () => this.read(directive));
  }

  /** What the WHEN or the heading of this scope adds to those around it. */
  ownCondition(scope: RuleScope): Condition {
    const { head, kind } = scope;
    if (!head || kind === "define") return ALWAYS_TRUE;
    if (head.kind !== "when" || kind !== "when") return opaqueCondition(this.source, textsOf(head).at(-1) ?? head);
    const end = head.body[head.conditionItems - 1]?.end;
    if (end !== undefined) return opaqueCondition(this.source, { start: head.condition.start, end });
    return readCondition(this.source, head.condition, this.constants);
  }

  conditionOf(scope: RuleScope): Condition {
    return getOrCompute(this.conditions, scope, () => {
      const condition = bothOf(scope.parent ? this.conditionOf(scope.parent) : ALWAYS_TRUE, this.ownCondition(scope));
      return condition.length > MOST_CASES ? opaqueCondition(this.source, scope) : condition;
    });
  }

  /** Where the last heading before an offset starts, or -1. */
  sectionAt(offset: number): number {
    this.headings ??= this.outline.tree.comments.flatMap(({ start }) =>
      this.source.startsWith("##", start) ? start : [],
    );
    return this.headings[lastAtOrBefore(this.headings, offset)] ?? -1;
  }

  /** The words that say that only the first match applies among this WHEN and its siblings. */
  firstMatchOf(when: RuleScope): Span | undefined {
    this.announcements ??= spansOf(FIRST_MATCH, this.source);
    if (this.announcements.length === 0) return undefined;
    const next = countLeading(this.announcements, ({ start }) => start < when.start);
    const after = this.announcements[next];
    const looksBack =
      after && after.start >= when.end && /^[^\n]*\babove\b/.test(this.source.slice(after.start, after.end + 80));
    return [this.announcements[next - 1], looksBack ? after : undefined].find((words) => {
      if (!words || this.sectionAt(words.start) !== this.sectionAt(when.start)) return false;
      const define = getOrCompute(this.announcedIn, words, () =>
        statementsAt(this.outline.tree.statements, words.start).findLast(({ kind }) => kind === "define"),
      );
      return !define || (define.start <= when.start && when.end <= define.end);
    });
  }

  /** A constant that is defined twice has no one value. */
  private readonly constants: ConstantLookup = (name) => {
    if (!this.values) {
      this.values = new Map();
      for (const constant of this.outline.constants) {
        const key = sliceOf(this.source, constant.name);
        this.values.set(key, this.values.has(key) ? undefined : sliceOf(this.source, constant.value));
      }
    }
    return this.values.get(name);
  };

  private read(directive: Directive): RuleForm {
    const { source } = this;
    const { text, items, scope } = directive;
    const condition = this.conditionOf(scope);
    const wording = wordingOf(source.slice(text.start, items.length > 0 ? directive.end : text.end));
    const { actions, exceptions, remarks } = wording ? this.readWords(directive, condition) : NO_ACTIONS;
    const below = [text, ...items].flatMap(({ end }) =>
      matchesAt(EXCEPTION_BELOW, source, end) ? trimSpan(source, end, EXCEPTION_BELOW.lastIndex) : [],
    );
    const when = scopesAround(scope).find(({ kind }) => kind === "when");
    return {
      directive,
      wording,
      condition,
      actions,
      claim:
        directive.kind === "assert" &&
        wording &&
        items.length === 0 &&
        actions.every(({ isDescriptive }) => isDescriptive)
          ? this.claimIn(text)
          : undefined,
      exceptions: [...exceptions, ...below],
      remarks,
      overrides:
        OVERRIDE.test(sliceOf(source, directive)) || scopesAround(scope).some((around) => this.overrides(around)),
      firstMatch: when && this.firstMatchOf(when),
      totality: when && this.totalityIn(defineAround(when)),
      section: this.sectionAt(directive.start),
    };
  }

  private claimIn(text: Span): Test | undefined {
    const [test, ...others] = readCondition(this.source, text, this.constants).flat();
    const isPlain =
      test && others.length === 0 && test.subject.length > 0 && test.predicate.length > 0 && !test.isIndefinite;
    return isPlain && !/^(?:it|they|this|these)\b/i.test(sliceOf(this.source, text)) ? test : undefined;
  }

  private readWords({ kind, text, items }: Directive, condition: Condition): ReadActions {
    const { source, constants } = this;
    const context = { source, constants, kind, condition };
    // What such a line announces is in the rules under it.
    if (items.length === 0 && source[text.end - 1] === ":") return NO_ACTIONS;
    const pieces = parsePhrase(source, text, constants);
    if (isForeign(pieces)) return readForeignAction(items.length > 0 ? spanOfPieces([text, ...items]) : text, context);
    if (items.length === 0) return readActions(pieces, context);
    // Each item completes the words before the colon.
    const lead = pieces.filter((piece) => !/^(?::|the|any|of|following|these)$/.test(wordOf(piece)));
    const parts = items.map((item) => {
      const [words] = textsOf(item);
      const isPlain = words !== undefined && item.body.length === 0;
      const part = isPlain ? readActions([...lead, ...parsePhrase(source, words, constants)], context) : undefined;
      return part ?? { actions: [], exceptions: [], remarks: wordingOf(sliceOf(source, item)) };
    });
    const isChoice = kind !== "never" && /\b(?:one of|either|any of)\b/i.test(sliceOf(source, text));
    return {
      actions: isChoice ? [] : parts.flatMap(({ actions }) => actions).slice(0, MOST_ACTIONS),
      exceptions: parts.flatMap(({ exceptions }) => exceptions),
      remarks: parts
        .map(({ remarks }) => remarks)
        .join(" ")
        .trim(),
    };
  }

  private totalityIn(place: RuleScope): Totality | undefined {
    return getOrCompute(
      this.totalities,
      place,
      () => findTotality(this.source, place) ?? (place.parent && this.totalityIn(defineAround(place.parent))),
    );
  }

  /** Whether a statement of the scope, other than a rule, says that its rules override others. */
  private overrides(scope: RuleScope): boolean {
    return getOrCompute(this.overridingScopes, scope, () => {
      if (scope.kind === "when") return OVERRIDE.test(sliceOf(this.source, scope));
      return remarksIn(this.source, scope).some(
        ({ words }) => OVERRIDE.test(words) && ABOUT_RULES.test(words) && !words.startsWith("ALWAYS"),
      );
    });
  }
}
