import {
  defineRule,
  eachGroup,
  folderOf,
  identityOf,
  quote,
  relatedTo,
  type Environment,
  type Index,
  type Resource,
} from "@adl/model";
import { branchesMeet, hasHole } from "@adl/parser";
import { appendTo } from "@adl/util";
import { moduleManifest } from "./examples.ts";
const MOST_COMPARED = 8;

const byIdentity: Index<Resource> = {
  keys: ({ typeName, name }) => (typeName === undefined || hasHole(name) ? [] : [`${typeName}/${name}`]),
  signature: identityOf,
};

function scopesOf({ file, format }: Resource, { isMarked, overlays }: Environment): string[] {
  const overlay = overlays.of(file.path);
  if (format === "agent-file" || overlay?.isTransformed) return [folderOf(file.path)];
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
          `another ${resource.typeName ?? ""} is also named ${quote(resource.name)}, so one replaces the other`,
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
