import {
  entryOf,
  FileSlice,
  HOLE,
  isOpen,
  itemsOf,
  nodeAt,
  scalarAt,
  scalarsOf,
  valuesOf,
  type YamlNode,
  type YamlScalar,
} from "@adl/parser";
import { readBody, type BodyUse } from "../body/parsed-body.ts";
import type { FileContext } from "../file/context.ts";
import type { Body } from "../model/body.ts";
import type { Located } from "../model/source.ts";
import { checkFolding } from "../rules/folded-content.ts";
import { checkIgnoredSkillFields } from "../rules/ignored-field.ts";
import { integerOf, located, readDescription, readSkillDescription } from "./documents.ts";
import { readFitness, readSuite } from "./kubemoot-fitness.ts";
import * as schemas from "./kubemoot-schemas.ts";
import type { Manifest, ManifestReader } from "./kubernetes.ts";

const NONE: readonly never[] = [];

export const KUBEMOOT_READERS: ReadonlyMap<string, ManifestReader> = new Map([
  ["Skill", { kind: "skill", schema: schemas.skillSchema, read: readSkill }],
  ["PromptModule", { kind: "module", schema: schemas.moduleSchema, read: readModule }],
  ["Agent", { kind: "agent", schema: schemas.agentSchema, read: readAgent }],
  ["Crew", { kind: "crew", schema: schemas.crewSchema, read: readCrew }],
  ["CrewFitness", { kind: "fitness", schema: schemas.fitnessSchema, read: readFitness }],
  ["CrewFitnessSuite", { kind: "suite", schema: schemas.suiteSchema, read: readSuite }],
]);

/** Checks the text of every branch that sets the key, and gives the first. */
function readContent(context: FileContext, parent: YamlNode | undefined, key: string, role: BodyUse["role"]): Body {
  const use: BodyUse = { role, host: "kubemoot" };
  const bodies = valuesOf(parent, key)
    .filter((value): value is YamlScalar => value.kind === "scalar")
    .map((value) => readBody(context, checkFolding(context, value) ? new FileSlice(HOLE, value.start) : value, use));
  return bodies[0] ?? readBody(context, new FileSlice("", parent?.start), use);
}

function readSkill(context: FileContext, { spec, base }: Manifest): void {
  checkIgnoredSkillFields(context, spec);
  context.add("skill", base, {
    description: readSkillDescription(context, spec, base),
    order: integerOf(scalarAt(spec, "order")),
    body: readContent(context, spec, "content", "skill"),
    tags: NONE,
    examples: NONE,
  });
}

function readModule(context: FileContext, { spec, base }: Manifest): void {
  const body = readContent(context, spec, "content", "module");
  context.add("module", base, { order: integerOf(scalarAt(spec, "order")), body });
}

function readCrew(context: FileContext, { spec, base }: Manifest): void {
  context.add("crew", base, { description: readDescription(context, spec)?.text });
}

function readAgent(context: FileContext, { root, spec, base }: Manifest): void {
  const names = (key: string): Located[] => valuesOf(spec, key).flatMap(scalarsOf).map(located);
  const mayHaveMore = (key: string): boolean => {
    const values = valuesOf(spec, key);
    if (values.length === 0) return isOpen(nodeAt(root, "spec") ?? root);
    return values.some((value) => isOpen(value) || itemsOf(value).some(isOpen));
  };
  const relevance = nodeAt(spec, "discussRelevance");
  if (entryOf(relevance, "promptHint")) readContent(context, relevance, "promptHint", "hint");
  const enabledTools = names("enabledTools");
  const isConditional = ({ start }: Located): boolean => context.branchAt(start) !== base.branch;
  const gateway = itemsOf(nodeAt(spec, "deployment", "env")).findLast(
    (variable) => scalarAt(variable, "name")?.text === "KUBEMOOT_GATEWAY_ENABLED",
  );
  const role = scalarAt(spec, "discussRole");
  context.add("agent", base, {
    description: readDescription(context, spec)?.text,
    summaries: ["description", "triageSummary"].flatMap((key) => scalarAt(spec, key) ?? []).map(located),
    role: role && located(role).text,
    promptRefs: names("promptRefs").map((ref) => ({ ...ref, branch: context.branchAt(ref.start) })),
    hasOpenRefs: mayHaveMore("promptRefs"),
    enabledTools,
    disabledTools: names("disabledTools"),
    hasOpenTools: mayHaveMore("enabledTools") || (enabledTools.length > 0 && enabledTools.every(isConditional)),
    gatewayOff:
      scalarAt(gateway, "value")?.text.toLowerCase() === "false" &&
      context.branchAt(gateway?.start ?? 0) === base.branch,
    workspaceAccess: scalarAt(spec, "workspace", "access")?.text,
  });
}
