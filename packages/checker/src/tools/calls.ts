import type { ParsedBody, Tool } from "@adl/model";
import type { Call } from "@adl/parser";
import { isDenied } from "../body/orders.ts";

export interface CheckableCall {
  readonly call: Call;
  /** Its tool on every server that has it. */
  readonly tools: readonly Tool[];
}

/** The calls with arguments whose tool has a schema. One that a rule forbids may be wrong on purpose, and is left out. */
export function findCheckableCalls(body: ParsedBody): CheckableCall[] {
  const { catalogue } = body.context.environment;
  if (catalogue.tools.length === 0) return [];
  const { symbols, text } = body;
  return symbols.calls.flatMap((call) => {
    const tools = catalogue.named(call.name);
    const hasSchema = tools.length > 0 && tools.every(({ input }) => input);
    return hasSchema && call.arguments.length > 0 && !symbols.forbiddenCalls?.has(call) && !isDenied(text, call.start)
      ? [{ call, tools }]
      : [];
  });
}
