import { compareText } from "@adl/model";
import { appendTo } from "@adl/util";
import type { Pair, Reading } from "./readings.ts";

export interface ToolChange {
  readonly change: "gained" | "lost";
  /** `*` stands for every tool that the agent's lists do not name. */
  readonly tool: string;
  readonly agents: readonly string[];
}

export const EVERY_TOOL = "*";

/** Gains come first. A removed agent loses nothing that a reviewer must look at, but a new one gains all that it has. */
export function toolChanges(pairs: readonly Pair<Reading>[]): ToolChange[] {
  const agentsByTool = { gained: new Map<string, string[]>(), lost: new Map<string, string[]>() };
  for (const { before, after } of pairs) {
    if (after?.member.kind !== "agent") continue;
    const changeOf = (tool: string): ToolChange["change"] | undefined => {
      const [had, has] = [hasTool(before, tool), hasTool(after, tool)];
      return had === has ? undefined : has ? "gained" : "lost";
    };
    const listed = [before, after].flatMap((side) =>
      side?.member.kind === "agent" ? [...side.member.enabledTools, ...side.member.disabledTools] : [],
    );
    const ofAll = changeOf(EVERY_TOOL);
    for (const tool of new Set([
      EVERY_TOOL,
      ...listed.map(({ text }) => text),
      ...after.crew.view.environment.catalogue.names,
    ])) {
      const change = changeOf(tool);
      if (change && (change !== ofAll || tool === EVERY_TOOL)) appendTo(agentsByTool[change], tool, after.name);
    }
  }
  return (["gained", "lost"] as const).flatMap((change) =>
    [...agentsByTool[change]].sort(([a], [b]) => compareText(a, b)).map(([tool, agents]) => ({ change, tool, agents })),
  );
}

export function hasTool(reading: Reading | undefined, tool: string): boolean {
  if (reading?.member.kind !== "agent") return false;
  const {
    member,
    crew: { view },
  } = reading;
  return (
    view.runtimeOf(member)?.mayOffer?.(view, member, tool) ?? member.enabledTools.some(({ text }) => text === tool)
  );
}
