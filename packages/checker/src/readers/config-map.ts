import { entriesOf, entryOf, isOpen, nodeAt, type YamlScalar } from "@adl/parser";
import { readBody } from "../body/parsed-body.ts";
import { FileContext } from "../file/context.ts";
import type { Finding } from "../model/findings.ts";
import { readEmbeddedScenario } from "./kubemoot-fitness.ts";
import type { Manifest, ManifestReader } from "./kubernetes.ts";

export const CONFIG_MAP_READER: ManifestReader = { kind: "config-map", schema: undefined, read: readConfigMap };

/** Whether a ConfigMap's text shows keys that hold scenarios. */
export function showsScenarioKeys(text: string): boolean {
  return /\.adl["']?\s*:/.test(text) || (/-fitness\b|fitness-kind/.test(text) && /\.md["']?\s*:/.test(text));
}

function readConfigMap(context: FileContext, { root, base }: Manifest): void {
  const dataNode = nodeAt(root, "data");
  const isFitness =
    base.name.endsWith("-fitness") ||
    entryOf(nodeAt(root, "metadata", "labels"), "kubemoot.ai/fitness-kind") !== undefined;
  const data = new Map<string, YamlScalar>();
  let holdsScenarios = false;
  for (const { key, value } of entriesOf(dataNode)) {
    if (value.kind !== "scalar") continue;
    data.set(key.text, value);
    const isMarkdown = isFitness && key.text.endsWith(".md") && key.text !== "README.md";
    const isAdl =
      key.text.endsWith(".adl") && (isFitness || /\b(?:ASSERT ?\(|QUESTION\b|MAX_DURATION\b)/.test(value.text));
    if (!isMarkdown && !isAdl) continue;
    holdsScenarios = true;
    readEmbeddedScenario(context, value, { writtenAs: isMarkdown ? "markdown" : "adl", isJudged: true });
  }
  const { helm, syntax } = context;
  let findings: readonly Finding[] | undefined;
  const checkAsPrompts = (): readonly Finding[] => {
    const prompts = new FileContext(context.file, context.environment, syntax);
    prompts.helm = helm;
    for (const value of data.values()) readBody(prompts, value, { role: "prompt", host: "kagent" });
    return prompts.findings;
  };
  const hasOpenData = isOpen(dataNode ?? root);
  context.add("config-map", base, {
    data,
    hasOpenData,
    holdsScenarios,
    promptFindings: () => (findings ??= checkAsPrompts()),
  });
}
