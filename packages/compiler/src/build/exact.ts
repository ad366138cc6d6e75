// The gate between the two kinds of text. An outline has holes and all branches at once, and is good for checking. Only
// exact text may reach a target or be printed as a prompt, whichever rules are silenced.

import {
  locate,
  locationOf,
  mayHaveFrontMatter,
  quote,
  settingsOf,
  type Body,
  type CrewModel,
  type Emitter,
  type ExactCrew,
  type Problem,
  type ProjectView,
  type Resource,
  type Target,
} from "@adl/model";
import { entriesOf, hasHole, HOLE, nodesUnder, type YamlNode, type YamlScalar } from "@adl/parser";
import { bodiesOf, canExpand, includedBody } from "../prompts/expand.ts";
import { scopeBreaksOf } from "../prompts/include-scope.ts";

const RENDER = "a template needs a Chart.yaml; or pipe in the finished manifests and give - as the path";
const FILL_IN = "fill it in first, or pipe in the finished manifests and give - as the path";

/** The crews, as the type that targets accept, if all that the target takes from them is exact. */
export function exactCrews(
  target: Target,
  crews: readonly CrewModel[],
  out: Emitter,
): readonly ExactCrew[] | undefined {
  const checked = new Set<Resource>();
  let isExact = true;
  for (const crew of crews) {
    const excluded = settingsOf(crew.view.environment.config, target.name).exclude ?? [];
    const around = crew.surroundings.filter(({ name }) => !excluded.includes(name));
    const taken = target.holdsOnlySkills
      ? around.filter((other) => other.kind === "unknown" && (other.mayBe ?? "skill") === "skill")
      : [...crew.modules, ...crew.agents, ...around];
    const { asStream } = out.options;
    for (const resource of [...crew.skills, ...taken, ...(asStream ? crew.others : [])]) {
      if (checked.has(resource) || (target.skipsRendering && isTemplateOrManifest(resource))) continue;
      checked.add(resource);
      const problem = inexactnessOf(crew.view, resource, asStream);
      if (problem) out.fail(problem.at, problem.message, problem.help);
      isExact &&= !problem;
    }
  }
  return isExact ? (crews as readonly ExactCrew[]) : undefined;
}

function isTemplateOrManifest({ kind, format, file }: Resource): boolean {
  return format === "manifest" && (kind !== "unknown" || !mayHaveFrontMatter(file.path));
}

/** Why what a host would get from a resource is not known to the byte; nothing if it is. */
export function inexactnessOf(project: ProjectView, resource: Resource, inStream = false): Problem | undefined {
  const { file, document } = resource;
  if (resource.isOutline)
    return {
      at: resource,
      message: "Helm or kustomize has yet to make this resource, so its text is not known",
      help: RENDER,
    };
  if (resource.kind === "unknown")
    return {
      at: resource,
      message: "this could not be read, so it would be left out",
      help: "correct it, or list the file under ignore in adl.config.json",
    };
  const repeated = findNode(document, repeatedKeyIn);
  if (repeated)
    return {
      at: locationOf(file, repeated),
      message: `the key ${quote(repeated.text)} stands twice, so its value is not known`,
      help: "remove one of them",
    };
  // A target copies all the fields of a skill or a module, and only what it has read of the others. A stream copies all.
  const isCopied = inStream || resource.kind === "skill" || resource.kind === "module";
  const fields = JSON.stringify({
    ...resource,
    file: null,
    body: null,
    document: null,
    branch: null,
  });
  if (isCopied || hasHole(fields)) {
    const blank = findNode(document, (node) => (node.kind === "scalar" && node.templated ? node : undefined));
    if (blank || hasHole(fields))
      return {
        at: blank ? locationOf(file, blank) : resource,
        message: blank
          ? "another tool fills in this value, so it is not known yet"
          : "another tool decides this resource's crew or namespace, so it is not known yet",
        help: FILL_IN,
      };
  }
  const body = "body" in resource ? resource.body : undefined;
  for (const part of body ? bodiesOf(project, body) : []) {
    const problem = project.memo(`inexact:${part.file.path}:${part.content.fileStart(0)}`, () =>
      inexactnessOfBody(project, part),
    );
    if (problem) return problem;
  }
  return undefined;
}

function inexactnessOfBody(project: ProjectView, body: Body): Problem | undefined {
  const hole = body.content.text.indexOf(HOLE);
  const help = "correct what adl check reports here when no rule is silenced";
  if (hole >= 0)
    return {
      at: locate(body, { start: hole, end: hole + 1 }),
      message: "this is not text that a model can be given",
      help,
    };
  const unexpanded = canExpand(project, body)
    ? body.includes.find((inclusion) => !includedBody(project, inclusion))
    : body.includes[0];
  if (unexpanded)
    return {
      at: locate(body, unexpanded),
      message: "this INCLUDE cannot be expanded, so its rules would be missing",
      help,
    };
  const [broken] = scopeBreaksOf(project, body);
  return broken && { at: locate(body, broken.inclusion), message: broken.message, help: broken.help };
}

function repeatedKeyIn(node: YamlNode): YamlScalar | undefined {
  const seen = new Set<string>();
  return entriesOf(node).find(({ key }) => seen.size === seen.add(key.text).size)?.key;
}

function findNode(
  root: YamlNode | undefined,
  pick: (node: YamlNode) => YamlScalar | undefined,
): YamlScalar | undefined {
  for (const node of nodesUnder(root)) {
    const found = pick(node);
    if (found) return found;
  }
  return undefined;
}
