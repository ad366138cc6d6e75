import type { ToolUse } from "@adl/model";
import { lineStartAt, matchesAt, type Call, type Inline, type Name, type Span, type Text } from "@adl/parser";
import { clauseBefore, isFirmOrder, ORDER_VERBS } from "./orders.ts";

/** What a run of text does with the tools in it. */
export type Mood = "orders" | "states" | "forbids" | "mentions";

const ORDER_VERB = new RegExp(`\\b(?:${ORDER_VERBS})(?: (?:the|tool|only|BARE))* [\`*]*$`, "i");
const CALLS = /\b(?:call|invoke|calling|tool)(?: the)? [`*]*$/i;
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
    const follows = followsVerb(source, text.start, start);
    const leads = start <= text.start + 1 && mood === "orders" && name.includes("_");
    if (inline.kind === "name" && !follows && !leads) continue;
    const asked = mood === "orders" || (mood === "states" && follows);
    const alternatives = asked && inlines.length > 1 ? alternativesOf(source, inlines, index) : NO_ALTERNATIVES;
    const order = asked ? { source, start: text.start, end: text.end } : undefined;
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

function followsVerb(source: string, limit: number, start: number): boolean {
  // Every verb and filler ends in one of these letters, which spares most names the pattern.
  if (!"lenyagE`* ".includes(source.charAt(start - 2))) return false;
  return ORDER_VERB.test(source.slice(Math.max(limit, start - 24), start));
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
    const before = clauseBefore(source, start, this.start);
    const hasToolArguments = matchesAt(TOOL_ARGUMENTS, source, this.end);
    if (
      OF_CODE.test(source.slice(lineStartAt(source, start), this.order.end).replace(/\(.*\)/g, "")) ||
      /[([{=.]\S/.test(hasToolArguments ? "" : source.slice(this.end, this.end + 2))
    )
      return false;
    return CALLS.test(before) || (hasToolArguments && (before.trim() === "" || ORDER_VERB.test(before)));
  }

  get ordered(): boolean {
    return this.order !== undefined && isFirmOrder(this.order.source, this.order, this);
  }
}
