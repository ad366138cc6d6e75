import type { Host } from "@adl/model";
import { a2a } from "./a2a/host.ts";
import { agentSkills } from "./agent-skills/host.ts";
import { kagent } from "./kagent/host.ts";
import { kiro } from "./kiro/host.ts";
import { kubemoot } from "./kubemoot/host.ts";
import { createRegistry } from "./registry.ts";

/** Every host. File kinds, rules, targets, settings and help all follow from this list. */
export const HOSTS: readonly Host[] = [kubemoot, agentSkills, kagent, kiro, a2a];

export const REGISTRY = createRegistry(HOSTS);
