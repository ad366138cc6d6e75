import type { AsWritten } from "@adl/compiler";
import type { ProjectView } from "@adl/model";
import { mayEqual } from "@adl/parser";
import { writtenPathOf } from "../files/helm.ts";
import type { RenderedSelection } from "../projects/rendered.ts";

/** Leads from a resource that Helm has rendered to the one in its template. */
export function asWrittenIn(inputs: readonly RenderedSelection[], project: ProjectView): AsWritten {
  const unrendered = inputs.find((input) => input.project.view === project)?.unrendered;
  return (resource) => {
    const siblings =
      resource.file.origin === "rendered" ? unrendered?.summaryOf(writtenPathOf(resource.file))?.resources : undefined;
    const alike = siblings?.filter(({ kind }) => kind === resource.kind) ?? [];
    const template =
      alike.find(({ name }) => name === resource.name) ?? alike.find(({ name }) => mayEqual(name, resource.name));
    return template && unrendered ? { resource: template, project: unrendered.view } : { resource, project };
  };
}
