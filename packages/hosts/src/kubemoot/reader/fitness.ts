import type { Located, Manifest, ReadContext } from "@adl/model";
import {
  DerivedText,
  entriesOf,
  entryOf,
  itemsOf,
  nodeAt,
  nodesUnder,
  parseMappedYaml,
  scalarAt,
  toFileSpan,
  type YamlNode,
  type YamlScalar,
} from "@adl/parser";
import { forbidBoth, isSet, requireOneOf } from "../../shared/documents/constraints.ts";
import { checkDocument, located } from "../../shared/documents/documents.ts";
import { checkFolding } from "../../shared/documents/folding.ts";
import { manifestOf } from "../../shared/kubernetes/manifest.ts";
import { parseGoDuration } from "../fitness-runner/go-text.ts";
import type { ScenarioUse } from "../scenario/parsed-scenario.ts";
import { readScenario } from "../scenario/read-scenario.ts";
import { fitnessSchema, suiteSchema } from "./schemas.ts";

function readEmbeddedScenario(context: ReadContext, content: YamlScalar, use: Omit<ScenarioUse, "bom">): void {
  if (!checkFolding(context, content)) readScenario(context, content, { ...use, bom: false });
}

function readScript(context: ReadContext, script: YamlNode | undefined, isJudged: boolean, effect: string): void {
  requireOneOf(context, script, ["testContent", "configMapRef"], effect);
  const content = scalarAt(script, "testContent");
  if (content?.text) readEmbeddedScenario(context, content, { writtenAs: undefined, isJudged });
}

function crewRefOf({ spec }: Manifest): Located | undefined {
  const crewRef = scalarAt(spec, "crewRef");
  return crewRef?.text ? located(crewRef) : undefined;
}

export function readFitness(context: ReadContext, manifest: Manifest): void {
  const { spec, base } = manifest;
  readScript(context, spec, false, "the webhook refuses the run");
  const ttl = scalarAt(spec, "ttl");
  if (ttl?.type === "string" && parseGoDuration(ttl.text) === 0)
    context.report("invalid-field", ttl, "spec.ttl must be more than zero");
  context.add("scenario", base, { crewRef: crewRefOf(manifest) });
}

export function readSuite(context: ReadContext, manifest: Manifest): void {
  const { root, spec, base } = manifest;
  const effect = "the suite ends in Error";
  // The operator writes a tier's scripts into the suite, so one that is read back from a cluster has both.
  const isFromCluster = isSet(root, "status") || isSet(nodeAt(root, "metadata"), "uid");
  if (!isFromCluster) requireOneOf(context, spec, ["scripts", "tier"], effect);
  forbidBoth(context, spec, ["tier", "rejudge"], "the cluster refuses the suite");
  for (const script of itemsOf(nodeAt(spec, "scripts"))) readScript(context, script, true, effect);
  context.add("scenario", base, { crewRef: crewRefOf(manifest) });
}

/** Whether a ConfigMap's text shows keys that hold scenarios. */
export function showsScenarioKeys(text: string): boolean {
  return (
    text.includes("CrewFitness") ||
    /\.adl["']?\s*:/.test(text) ||
    (/-fitness\b|fitness-kind/.test(text) && /\.md["']?\s*:/.test(text))
  );
}

/** A chart may keep a suite in a ConfigMap, to be applied when someone wants a run. Gives whether the text holds one. */
function readEmbeddedRuns(context: ReadContext, value: YamlScalar): boolean {
  if (!/^kind:[ \t]*["']?CrewFitness/m.test(value.text)) return false;
  const starts = [0, ...[...value.text.matchAll(/(?<=\n)---(?=\s)/g)].map(({ index }) => index)];
  for (const [at, start] of starts.entries()) {
    const text = new DerivedText(value);
    text.copy(start, starts[at + 1] ?? value.text.length);
    const document = parseMappedYaml(text, toFileSpan(text, { start: 0, end: text.text.length }));
    const { root } = document;
    const isSuite = scalarAt(root, "kind")?.text === "CrewFitnessSuite";
    if (root && !isSuite && scalarAt(root, "kind")?.text !== "CrewFitness") continue;
    // What Helm prints into the text may be any fields.
    const isWhole = !value.templated;
    if (!isWhole) for (const node of nodesUnder(root)) if (node.kind !== "scalar") node.open = true;
    if (isWhole || root)
      checkDocument(context, isWhole ? document : { ...document, problems: [] }, isSuite ? suiteSchema : fitnessSchema);
    else
      context.report(
        "unread-text",
        document,
        "this has no shape as YAML until Helm has rendered it, so it is not checked",
      );
    if (root?.kind !== "map") continue;
    const manifest = manifestOf(context, root, document);
    (isSuite ? readSuite : readFitness)(context, { ...manifest, base: { ...manifest.base, typeName: undefined } });
  }
  return true;
}

/** Gives whether the ConfigMap has any. */
export function readScenarioKeys(context: ReadContext, { root, base }: Manifest): boolean {
  const isFitness =
    base.name.endsWith("-fitness") ||
    entryOf(nodeAt(root, "metadata", "labels"), "kubemoot.ai/fitness-kind") !== undefined;
  let holdsScenarios = false;
  for (const { key, value } of entriesOf(nodeAt(root, "data"))) {
    if (value.kind !== "scalar") continue;
    if (readEmbeddedRuns(context, value)) {
      holdsScenarios = true;
      continue;
    }
    const isMarkdown = isFitness && key.text.endsWith(".md") && key.text !== "README.md";
    const isAdl =
      key.text.endsWith(".adl") && (isFitness || /\b(?:ASSERT ?\(|QUESTION\b|MAX_DURATION\b)/.test(value.text));
    if (!isMarkdown && !isAdl) continue;
    holdsScenarios = true;
    readEmbeddedScenario(context, value, { writtenAs: isMarkdown ? "markdown" : "adl", isJudged: true });
  }
  return holdsScenarios;
}
