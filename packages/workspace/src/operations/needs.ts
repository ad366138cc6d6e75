// What a command takes from its inputs, which decides the programs that it must run and the files that it leaves out.

import type { Registry, Resource, Target } from "@adl/model";
import { scalarAt } from "@adl/parser";

export type Need =
  /** For a target that writes sources into a chart. Nothing is rendered. */
  | "sources"
  | "skills"
  | "crews"
  | "crews with scenarios"
  /** Crews and skills, for a coding agent's folders. */
  | "workspace"
  /** Crews with their scenarios, models and servers, for a stream. */
  | "deployment"
  /** Those of every host's agents. */
  | "prompts"
  /** All of these, from each overlay. */
  | "comparison";

export function needOfTarget({ skipsRendering, holdsOnlySkills, keepsRestrictions, holdsScenarios }: Target): Need {
  if (skipsRendering) return "sources";
  if (holdsScenarios) return "crews with scenarios";
  return holdsOnlySkills ? "skills" : keepsRestrictions ? "workspace" : "crews";
}

export function isForTarget(need: Need): boolean {
  return need !== "prompts" && need !== "comparison";
}

export function isNeededFor(need: Need, resource: Resource, { hosts }: Registry): boolean {
  const kind = resource.kind === "unknown" && !resource.isRemote ? resource.mayBe : resource.kind;
  if (need === "skills" || kind === "skill") return kind === "skill";
  // No target converts an agent that is written for one host.
  if (resource.kind === "agent") return resource.joinsCrew || !isForTarget(need);
  if (kind !== "other") return kind === "module" || kind === "crew" || kind === "agent";
  if (need !== "deployment" && need !== "comparison") return false;
  const streamed = hosts.flatMap(({ targets, manifests = [] }) =>
    targets?.some((each) => each.hasStream) ? manifests : [],
  );
  return streamed.some(({ group }) => scalarAt(resource.document, "apiVersion")?.text.startsWith(`${group}/`));
}
