import { entryOf, itemsOf, nodeAt, parseGoDuration, scalarAt, type YamlNode, type YamlScalar } from "@adl/parser";
import type { FileContext } from "../file/context.ts";
import type { Located } from "../model/source.ts";
import { checkFolding } from "../rules/folded-content.ts";
import { invalidField } from "../rules/invalid-field.ts";
import { readScenario, type ScenarioUse } from "../scenario/parsed-scenario.ts";
import { requireOneOf } from "./constraints.ts";
import { located } from "./documents.ts";
import type { Manifest } from "./kubernetes.ts";

export function readEmbeddedScenario(context: FileContext, content: YamlScalar, use: Omit<ScenarioUse, "bom">): void {
  if (!checkFolding(context, content)) readScenario(context, content, { ...use, bom: false });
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
  context.add("fitness", base, { crewRef: crewRefOf(manifest) });
}

export function readSuite(context: FileContext, manifest: Manifest): void {
  const { spec, base } = manifest;
  const effect = "the suite ends in Error";
  if (!entryOf(spec, "rejudge")) requireOneOf(context, spec, ["scripts", "tier"], effect);
  for (const script of itemsOf(nodeAt(spec, "scripts"))) readScript(context, script, true, effect);
  context.add("suite", base, { crewRef: crewRefOf(manifest) });
}
