import type { CrewModel, Emitter, Resource } from "@adl/model";
import { entriesOf, nodeAt } from "@adl/parser";

/** Reports the fields of a manifest's `spec` that are not among those carried. */
export function noteSpecFields(resource: Resource, carried: readonly string[], out: Emitter): void {
  const fields = resource.format === "manifest" ? entriesOf(nodeAt(resource.document, "spec")) : [];
  for (const { key } of fields) {
    if (!carried.includes(key.text)) out.note(`These fields of Kubemoot ${resource.kind}s are not carried`, key.text);
  }
}

/** For a target that holds only skills. */
export function noteAgentsAndModules({ agents, modules }: CrewModel, out: Emitter): void {
  for (const { name } of agents) out.note("This target has no agents, so it leaves out", name);
  for (const { name } of modules) out.note("This target has no prompt modules, so it leaves out", name);
}
