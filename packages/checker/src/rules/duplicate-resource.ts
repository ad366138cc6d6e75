import { branchesMeet, hasHole } from "@adl/parser";
import type { Environment } from "../environment.ts";
import { quote } from "../messages.ts";
import { relatedTo } from "../model/findings.ts";
import { folderOf } from "../model/paths.ts";
import type { Resource } from "../model/resources.ts";
import { appendTo } from "../project/dependencies.ts";
import { identityOf } from "../project/queries.ts";
import type { Index } from "../project/view.ts";
import { defineRule, eachGroup } from "../rule.ts";
import { moduleManifest } from "./examples.ts";

const KIND_NAMES: Partial<Record<Resource["kind"], string>> = {
  skill: "Skill",
  module: "PromptModule",
  agent: "Agent",
  crew: "Crew",
  fitness: "CrewFitness",
  suite: "CrewFitnessSuite",
  "kagent-agent": "kagent Agent",
  "kiro-agent": "Kiro agent",
};
const MOST_COMPARED = 8;

function kindNameOf(resource: Resource): string | undefined {
  if (resource.kind === "config-map") return resource.holdsScenarios ? "ConfigMap" : undefined;
  // Two folders cannot share a name, so a SKILL.md that repeats one already has a name-mismatch.
  return resource.kind === "other"
    ? resource.apiKind
    : resource.format === "skill-md"
      ? undefined
      : KIND_NAMES[resource.kind];
}

const byIdentity: Index<Resource> = {
  keys(resource) {
    const kind = kindNameOf(resource);
    return kind === undefined || hasHole(resource.name) ? [] : [`${kind}/${resource.name}`];
  },
  signature: identityOf,
};

function scopesOf({ file, format }: Resource, { isMarked, overlays }: Environment): string[] {
  const overlay = overlays.of(file.path);
  if (format === "kiro" || overlay?.isTransformed) return [folderOf(file.path)];
  // Overlays of one base are deployed apart, even inside a marked project.
  if (overlay) return overlay.roots.map((root) => `kustomization ${root}`);
  return [isMarked ? "" : folderOf(file.path)];
}

export const duplicateResource = defineRule({
  id: "duplicate-resource",
  severity: "error",
  finds: "Two resources of one kind and name in one scope",
  why: "The one that is applied last replaces the other. Where neither Chart.yaml nor adl.config.json marks the project, two clash only in one folder or one kustomization.",
  bad: {
    "a.yaml": moduleManifest("style", "ALWAYS answer first"),
    "b.yaml": moduleManifest("style", "NEVER apologise"),
  },
  good: {
    "a.yaml": moduleManifest("style", "ALWAYS answer first"),
    "b.yaml": moduleManifest("tone", "NEVER apologise"),
  },
  group: eachGroup(byIdentity, 2, (members, { environment }, report) => {
    const earlier = new Map<string, Resource[]>();
    for (const resource of members) {
      const scopes = scopesOf(resource, environment);
      const { namespace, branch } = resource;
      // A resource with no namespace meets any other; one with a namespace, only its like and those with none.
      const keys = scopes.flatMap((scope) =>
        namespace === undefined ? [scope] : [`${scope}:${namespace}`, `${scope}:`],
      );
      const first = keys
        .flatMap((key) => earlier.get(key)?.slice(0, MOST_COMPARED) ?? [])
        .find((other) => branchesMeet(other.branch, branch));
      if (first) {
        report(
          resource,
          `another ${kindNameOf(resource) ?? ""} is also named ${quote(resource.name)}, so one replaces the other`,
          {
            help: "rename or remove one of them",
            related: relatedTo(first, "the other one"),
          },
        );
      }
      for (const scope of scopes)
        for (const key of [scope, `${scope}:${namespace ?? ""}`]) appendTo(earlier, key, resource);
    }
  }),
});
