import {
  entriesOf,
  entryOf,
  isOpen,
  itemsOf,
  nodeAt,
  parseGoDuration,
  scalarAt,
  type YamlNode,
  type YamlScalar,
} from "@adl/parser";
import type { FileContext } from "../file/context.ts";
import type { Located } from "../model/source.ts";
import { checkFolding } from "../rules/folded-content.ts";
import { invalidField } from "../rules/invalid-field.ts";
import { readScenario, type ScenarioUse } from "../scenario/parsed-scenario.ts";
import { located } from "./documents.ts";
import type { Manifest } from "./kubernetes.ts";

function readEmbeddedScenario(context: FileContext, content: YamlScalar, use: Omit<ScenarioUse, "bom">): void {
  if (!checkFolding(context, content)) readScenario(context, content, { ...use, bom: false });
}

/** Reports unless the mapping has exactly one of two keys. */
function requireOneOf(
  context: FileContext,
  parent: YamlNode | undefined,
  keys: readonly [string, string],
  effect: string,
): void {
  if (parent?.kind !== "map" || parent.open) return;
  const [first, second] = keys.map((key) => entryOf(parent, key)).filter((entry) => entry && !isUnset(entry.value));
  const inOneBranch = first && second && context.branchAt(first.key.start) === context.branchAt(second.key.start);
  if (first && !inOneBranch) return;
  const problem = first ? `both ${keys.join(" and ")} are set` : `neither ${keys.join(" nor ")} is set`;
  context.report(invalidField, second?.key ?? parent.entries[0]?.key ?? parent, `${problem}, so ${effect}`, {
    help: "set exactly one of them",
  });
}

function isUnset(node: YamlNode): boolean {
  return node.kind === "scalar" && node.text === "" && !node.templated;
}

function readScript(context: FileContext, script: YamlNode | undefined, isJudged: boolean, effect: string): void {
  requireOneOf(context, script, ["testContent", "configMapRef"], effect);
  const content = scalarAt(script, "testContent");
  if (content?.text) readEmbeddedScenario(context, content, { writtenAs: undefined, isJudged });
}

function crewRefOf({ spec }: Manifest): Located | undefined {
  const crewRef = scalarAt(spec, "crewRef");
  return crewRef?.text ? located(crewRef) : undefined;
}

export function readFitness(context: FileContext, manifest: Manifest): void {
  const { spec, base } = manifest;
  readScript(context, spec, false, "the webhook refuses the run");
  const ttl = scalarAt(spec, "ttl");
  if (ttl?.type === "string" && parseGoDuration(ttl.text) === 0)
    context.report(invalidField, ttl, "spec.ttl must be more than zero");
  context.resources.push({ ...base, kind: "fitness", crewRef: crewRefOf(manifest) });
}

export function readSuite(context: FileContext, manifest: Manifest): void {
  const { spec, base } = manifest;
  const effect = "the suite ends in Error";
  if (!entryOf(spec, "rejudge")) requireOneOf(context, spec, ["scripts", "tier"], effect);
  for (const script of itemsOf(nodeAt(spec, "scripts"))) readScript(context, script, true, effect);
  context.resources.push({ ...base, kind: "suite", crewRef: crewRefOf(manifest) });
}

/** Whether a ConfigMap's text shows keys that hold scenarios. */
export function showsScenarioKeys(text: string): boolean {
  return (
    /\.adl["']?\s*:/.test(text) ||
    (/fitness/.test(text) && /\.md["']?\s*:/.test(text) && /-fitness\b|fitness-kind/.test(text))
  );
}

export function readConfigMap(context: FileContext, { root, base }: Manifest): void {
  const dataNode = nodeAt(root, "data");
  const isFitness =
    base.name.endsWith("-fitness") ||
    entryOf(nodeAt(root, "metadata", "labels"), "kubemoot.ai/fitness-kind") !== undefined;
  const data = new Map<string, Located>();
  let holdsScenarios = false;
  for (const { key, value } of entriesOf(dataNode)) {
    if (value.kind !== "scalar") continue;
    data.set(key.text, value);
    const isMarkdown = isFitness && key.text.endsWith(".md") && key.text !== "README.md";
    if (!isMarkdown && !(key.text.endsWith(".adl") && (isFitness || /\b(?:ASSERT|QUESTION)\b/.test(value.text))))
      continue;
    holdsScenarios = true;
    readEmbeddedScenario(context, value, { writtenAs: isMarkdown ? "markdown" : "adl", isJudged: true });
  }
  context.resources.push({ ...base, kind: "config-map", data, hasOpenData: isOpen(dataNode ?? root), holdsScenarios });
}
