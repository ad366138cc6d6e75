import {
  agentsByPromptFile,
  agentsLoading,
  defineIndex,
  defineRule,
  includers,
  quote,
  uncertainOfKind,
  type ProjectView,
  type Resource,
} from "@adl/model";
import { hasHole } from "@adl/parser";
import { agentManifest, moduleManifest } from "./examples.ts";

const style = { "style.yaml": moduleManifest("style", "ALWAYS answer first") };

const agentsWithOpenRefs = defineIndex(
  ["agent"],
  ({ hasOpenRefs }) => (hasOpenRefs ? [""] : []),
  () => "",
);

export function isIncluded({ format, file }: Resource, project: ProjectView): boolean {
  return format === "source" && project.lookup(includers, file.path).length > 0;
}

export const unusedModule = defineRule({
  id: "unused-module",
  severity: "info",
  finds: "A module that no agent loads, or a fragment that nothing includes",
  why: "Its rules reach no model. Either a reference is missing, or the text can go.",
  bad: { ...style, "agent.yaml": agentManifest("promptRefs: []") },
  good: { ...style, "agent.yaml": agentManifest("promptRefs: [style]") },
  project: {
    module(module, project, report) {
      if (hasHole(module.name) || agentsLoading(project, module).length > 0 || isIncluded(module, project)) return;
      if (
        project.lookup(agentsWithOpenRefs, "").length > 0 ||
        uncertainOfKind(project, "agent").some(({ kind }) => kind === "unknown")
      )
        return;
      report(module, `no agent loads ${quote(module.name)}`, { help: "add it to an agent's promptRefs, or remove it" });
    },
    fragment(fragment, project, report) {
      // Such a text is read only because a template or a patch uses it.
      if (fragment.format === "manifest" || fragment.isOff) return;
      if (!isIncluded(fragment, project) && project.lookup(agentsByPromptFile, fragment.file.path).length === 0) {
        report(fragment, "nothing includes this fragment, so it is never built", {
          help: "INCLUDE it, or give it front matter with a description to make it a skill",
        });
      }
    },
  },
});
