import type { ToolUse } from "@adl/model";
import {
  lineStartAt,
  matchesAt,
  plainRulesIn,
  type Call,
  type Inline,
  type Name,
  type Span,
  type Text,
} from "@adl/parser";
import { leadInOf, orderOn, puttingToWork } from "./orders.ts";

/** What a run of text does with the tools in it. */
export type Mood = "orders" | "states" | "forbids" | "mentions" | "prose";

const OF_CODE =
  /\b(?:(?:python|the|your|write|writing) (?:code|script|program)|python|function|method|sql|promql|snippet)\b/i;
const TOOL_ARGUMENTS = /\((?:\)|\w+ *=)|`? tool\b/y;
const ONLY_OR = /^[`*,\s(]*(?:or|OR|\/)\s+(?:\w+ ){0,2}[`*]*$/;
const NO_ALTERNATIVES: readonly string[] = [];

function isToolLike(inline: Inline): inline is Call | Name {
  return inline.kind === "call" || inline.kind === "name";
}

/** Adds the calls in a run of text, and the names that it says to call. */
export function collectToolUses(source: string, text: Text, mood: Mood, uses: ToolUse[]): void {
  const { inlines } = text;
  for (let index = 0; index < inlines.length; index++) {
    const inline = inlines[index];
    if (!inline || !isToolLike(inline)) continue;
    const { name, start } = inline;
    const leads = start <= text.start + 1 && mood === "orders" && name.includes("_");
    const isSure = inline.kind === "call" ? mood === "orders" : leads;
    const follows = !isSure && puttingToWork(leadInOf(source, text.start, start));
    if (inline.kind === "name" && !follows && !leads) continue;
    const rule =
      mood === "prose" && follows ? plainRulesIn(source, text).findLast((each) => each.start <= start) : undefined;
    const asked = mood === "orders" || (mood === "states" && follows) ? text : rule;
    const alternatives = asked && inlines.length > 1 ? alternativesOf(source, inlines, index) : NO_ALTERNATIVES;
    const order = asked && { source, start: asked.start, end: asked.end };
    uses.push(new LazyToolUse(name, start, start + name.length, mood === "forbids", alternatives, order));
  }
}

/** How many strings, code spans and placeholders may stand between two tools that are a choice. */
const MOST_BETWEEN = 5;

function alternativesOf(source: string, inlines: readonly Inline[], index: number): readonly string[] {
  const own = inlines[index] as Inline;
  const before = inlines.slice(Math.max(0, index - 1 - MOST_BETWEEN), index).findLast(isToolLike);
  const after = inlines.slice(index + 1, index + 2 + MOST_BETWEEN).find(isToolLike);
  const names: string[] = [];
  if (before && ONLY_OR.test(source.slice(before.end, own.start))) names.push(before.name);
  if (after && ONLY_OR.test(source.slice(own.end, after.start))) names.push(after.name);
  return names.length > 0 ? names : NO_ALTERNATIVES;
}

/** Whether a use is an order takes some reading, and matters only where an agent lacks the tool. */
class LazyToolUse implements ToolUse {
  constructor(
    readonly name: string,
    readonly start: number,
    readonly end: number,
    readonly forbidden: boolean,
    readonly alternatives: readonly string[],
    /** The run of text that asks for it, if it does. */
    private readonly order: (Span & { readonly source: string }) | undefined,
  ) {}

  get readsAsTool(): boolean {
    if (!this.order || !/^[a-z][a-z\d]*(?:_[a-z\d]+)+$/.test(this.name)) return false;
    const { source, start } = this.order;
    const leadIn = leadInOf(source, start, this.start);
    const hasToolArguments = matchesAt(TOOL_ARGUMENTS, source, this.end);
    if (
      OF_CODE.test(source.slice(lineStartAt(source, start), this.order.end).replace(/\(.*\)/g, "")) ||
      /[([{=.]\S/.test(hasToolArguments ? "" : source.slice(this.end, this.end + 2))
    )
      return false;
    return leadIn === "call" || (hasToolArguments && (leadIn === undefined || puttingToWork(leadIn)));
  }

  get ordered(): boolean {
    return this.order !== undefined && orderOn(this.order.source, this.order, this) !== undefined;
  }
}
