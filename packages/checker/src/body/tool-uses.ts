import type { Call, Name, Text } from "@adl/parser";
import type { ToolUse } from "../model/body.ts";
import { isFirmOrder } from "./orders.ts";

/** What a run of text does with the tools in it. */
export type Mood = "orders" | "states" | "forbids" | "mentions";

const ORDER_VERB =
  /\b(?:call|use|run|invoke|execute|try|via|using|calling|running)(?: (?:the|tool|only|BARE))* [`*]*$/i;
const ONLY_OR = /^[`*,\s(]*(?:or|OR|\/)\s+(?:\w+ ){0,2}[`*]*$/;
const NO_ALTERNATIVES: readonly string[] = [];

export function isToolLike(inline: Text["inlines"][number]): inline is Call | Name {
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
    uses.push(
      new LazyToolUse(
        name,
        start,
        start + name.length,
        mood === "forbids",
        asked ? { source, text, index } : undefined,
      ),
    );
  }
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
    private readonly asked: { readonly source: string; readonly text: Text; readonly index: number } | undefined,
  ) {}

  get ordered(): boolean {
    return this.asked !== undefined && isFirmOrder(this.asked.source, this.asked.text, this);
  }

  get alternatives(): readonly string[] {
    if (!this.asked) return NO_ALTERNATIVES;
    const { source, text, index } = this.asked;
    const nearby = text.inlines.slice(Math.max(0, index - 6), index + 7).filter(isToolLike);
    const own = nearby.findIndex(({ start }) => start === this.start);
    return [own - 1, own].flatMap((at) => {
      const [left, right] = [nearby[at], nearby[at + 1]];
      const isChoice = left && right && ONLY_OR.test(source.slice(left.end, right.start));
      return isChoice ? [at === own ? right.name : left.name] : [];
    });
  }
}
