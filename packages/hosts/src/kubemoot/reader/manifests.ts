import {
  addAgent,
  type Body,
  type BodyUse,
  type Located,
  type Manifest,
  type ManifestApi,
  type ManifestReader,
  type OwnFields,
  type ReadContext,
} from "@adl/model";
import {
  entryOf,
  FileSlice,
  isOpen,
  itemsOf,
  nodeAt,
  scalarAt,
  scalarsOf,
  valuesOf,
  type Span,
  type YamlNode,
} from "@adl/parser";
import { anchorOf, isSet } from "../../shared/documents/constraints.ts";
import {
  checkZeroOrder,
  integerOf,
  located,
  readDescription,
  readSkillDescription,
} from "../../shared/documents/documents.ts";
import { CHECK_RENDERED, readManifestBody } from "../../shared/helm/bodies.ts";
import type { KubemootAgent, KubemootCrew } from "../runtime/agent.ts";
import { checkAgentFields } from "./agent-fields.ts";
import { readFitness, readScenarioKeys, readSuite, showsScenarioKeys } from "./fitness.ts";
import { agentSchema, crewSchema, fitnessSchema, moduleSchema, skillSchema, suiteSchema } from "./schemas.ts";
import { openPartOf, readToolAccess } from "./tool-access.ts";

const NONE: readonly never[] = [];

const READERS: ReadonlyMap<string, ManifestReader> = new Map([
  ["Skill", { kind: "skill", schema: skillSchema, read: readSkill }],
  ["PromptModule", { kind: "module", schema: moduleSchema, read: readModule }],
  ["Agent", { kind: "agent", schema: agentSchema, read: readAgent }],
  ["Crew", { kind: "crew", schema: crewSchema, read: readCrew }],
  ["CrewFitness", { kind: "scenario", schema: fitnessSchema, read: readFitness }],
  ["CrewFitnessSuite", { kind: "scenario", schema: suiteSchema, read: readSuite }],
]);

export const KUBEMOOT_MANIFESTS: ManifestApi = {
  group: "kubemoot.ai",
  title: "Kubemoot",
  version: "v1alpha1",
  mistakenVersions: ["v1"],
  readers: READERS,
  otherKinds: [
    "CrewSchedulingPolicy EmbeddingModel KubemootConfig MCPCatalog MCPGateway MCPQualityPolicy MCPServer",
    "MCPServerReport Model ModelProvider ModelServer MootArchetype NotificationSink RAGSource",
  ].flatMap((kinds) => kinds.split(" ")),
  configMaps: { shows: showsScenarioKeys, read: readScenarioKeys },
};

/** Checks the text of every branch that sets the key, and gives the first. */
function readContent(
  context: ReadContext,
  parent: YamlNode | undefined,
  key: string,
  role: BodyUse["role"],
  at: Span,
): Body {
  const bodies = valuesOf(parent, key).map((value) => readManifestBody(context, value, role, true, at));
  if (bodies.length === 0 && context.helm && (!parent || isOpen(parent))) {
    const message = "Helm prints this resource's content with its other fields, so it is not checked";
    context.report("unread-text", parent?.kind === "map" ? anchorOf(parent) : at, message, { help: CHECK_RENDERED });
  }
  return bodies[0] ?? context.readBody(new FileSlice("", parent?.start), { role, format: "manifest" });
}

function readSkill(context: ReadContext, { spec, base }: Manifest): void {
  checkIgnoredSkillFields(context, spec);
  context.add("skill", base, {
    description: readSkillDescription(context, spec, base),
    order: integerOf(scalarAt(spec, "order")),
    body: readContent(context, spec, "content", "skill", base),
    tags: NONE,
    examples: NONE,
  });
}

function readModule(context: ReadContext, { spec, base }: Manifest): void {
  const body = readContent(context, spec, "content", "module", base);
  context.add("module", base, { order: integerOf(scalarAt(spec, "order")), body });
}

function readCrew(context: ReadContext, { root, spec, base }: Manifest): void {
  const { mayBeLabelled = false, patches = [] } = context.environment.overlays.of(context.file.path) ?? {};
  // Whatever may add a label may add this key too.
  const isPatched = mayBeLabelled || patches.some((patch) => patch.includes("discussion"));
  const isMisspelt = context.findings.some(({ ruleId, start }) => ruleId === "unknown-field" && start >= root.start);
  if (!isSet(spec, "discussion") && !isOpen(nodeAt(root, "spec") ?? root) && !isPatched && !isMisspelt)
    context.report(
      "missing-discussion",
      base,
      "this Crew has no spec.discussion, so it gets no gateway and nobody can ask it anything",
      {
        help: "add discussion: {} under spec, or discussion: { enabled: false } if that is meant",
      },
    );
  const own: OwnFields<KubemootCrew> = {
    description: readDescription(context, spec)?.text,
    workspaceAccess: scalarAt(spec, "workspace", "defaultAccess")?.text,
  };
  context.add("crew", base, own);
}

function readAgent(context: ReadContext, manifest: Manifest): void {
  const { spec, base } = manifest;
  const names = (key: string): Located[] => valuesOf(spec, key).flatMap(scalarsOf).map(located);
  const relevance = nodeAt(spec, "discussRelevance");
  if (entryOf(relevance, "promptHint")) readContent(context, relevance, "promptHint", "hint", base);
  checkAgentFields(context, manifest);
  const role = scalarAt(spec, "discussRole");
  addAgent<KubemootAgent>(context, base, {
    host: "kubemoot",
    joinsCrew: true,
    description: readDescription(context, spec)?.text,
    summaries: ["description", "triageSummary"].flatMap((key) => scalarAt(spec, key) ?? []).map(located),
    role: role && located(role).text,
    promptRefs: names("promptRefs").map((ref) => ({ ...ref, branch: context.branchAt(ref.start) })),
    hasOpenRefs: openPartOf(manifest, "promptRefs") !== undefined,
    ...readToolAccess(context, manifest),
  });
}

function checkIgnoredSkillFields(context: ReadContext, spec: YamlNode | undefined): void {
  checkZeroOrder(context, spec);
  for (const key of ["ragSources", "mcpServers"]) {
    const entry = entryOf(spec, key);
    if (!entry || itemsOf(entry.value).length === 0) continue;
    context.report("ignored-field", entry.key, `Kubemoot does nothing with ${key} on a Skill`, {
      help: "set it on the agents that need it",
    });
  }
}
