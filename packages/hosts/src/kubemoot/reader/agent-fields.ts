// What is wrong in an Agent's fields beyond what its schema can say.

import { closeTo, didYouMean, quote, type Manifest, type ReadContext } from "@adl/model";
import { isOpen, itemsOf, nodeAt, scalarAt, valuesOf, type Span, type YamlNode, type YamlScalar } from "@adl/parser";
import { isSet } from "../../shared/documents/constraints.ts";
import { integerOf } from "../../shared/documents/documents.ts";
import { readManifestBody } from "../../shared/helm/bodies.ts";

const ROLES = ["coordinator", "tooler", "analyst", "researcher", "generic"];
const TRIAGE_PROMPT = "KUBEMOOT_DISCUSS_TRIAGE_PROMPT";

export function checkAgentFields(context: ReadContext, { spec }: Manifest): void {
  checkRole(context, scalarAt(spec, "discussRole"));
  checkHarness(context, spec);
  for (const variable of itemsOf(nodeAt(spec, "deployment", "env"))) {
    const prompt = scalarAt(variable, "name")?.text === TRIAGE_PROMPT && scalarAt(variable, "value");
    if (prompt) readManifestBody(context, prompt, "hint");
  }
}

/** Any role is allowed, so the cluster takes a slip for a new one. */
function checkRole(context: ReadContext, role: YamlScalar | undefined): void {
  const meant = role && !role.templated && !ROLES.includes(role.text) ? closeTo(role.text, ROLES) : undefined;
  if (!role || meant === undefined) return;
  context.report(
    "unknown-name",
    role,
    `Kubemoot does not know the role ${quote(role.text)}, so this agent is no ${meant}`,
    {
      ...didYouMean(role, meant),
      ...(meant === "coordinator" && { severity: "error" }),
    },
  );
}

function checkHarness(context: ReadContext, spec: YamlNode | undefined): void {
  const harness = nodeAt(spec, "harness");
  const mode = scalarAt(harness, "mode");
  const isDecidedElsewhere = isOpen(harness) || isOpen(mode) || valuesOf(harness, "mode").length > 1;
  if (!harness || isDecidedElsewhere) return;
  const refuse = (at: Span, fault: string): void =>
    context.report("invalid-field", at, `${fault}, so the cluster refuses this Agent`);
  if (mode?.text === "sidecar") {
    const name = scalarAt(harness, "name");
    const deployment = nodeAt(spec, "deployment");
    const hasImage = isSet(harness, "image") || isSet(deployment, "image") || isOpen(deployment ?? spec);
    if (!hasImage && name?.text !== "goose" && !isOpen(name))
      refuse(mode, "the mode sidecar needs harness.image, deployment.image or the harness goose");
    return;
  }
  if (mode && mode.text !== "legacy") return;
  const concurrency = scalarAt(harness, "concurrency");
  if (concurrency && (integerOf(concurrency) ?? 1) > 1)
    refuse(concurrency, "a concurrency above 1 needs the mode sidecar");
  const tools = scalarAt(harness, "nativeTools");
  if (tools && ["declared", "all"].includes(tools.text))
    refuse(tools, "nativeTools other than none need the mode sidecar");
}
