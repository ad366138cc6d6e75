import type { Project } from "@adl/checker";
import { bodiesOf } from "@adl/compiler";
import type { Diagnostic, FileSummary, Resource } from "@adl/model";

/**
 * The errors that keep `needed` from being compiled: those in it and in what it includes, and those in a document of
 * the input that is too broken to say what it is. Scenarios are never needed.
 */
export function blockingErrors(
  { project, paths }: { readonly project: Project; readonly paths: readonly string[] },
  needed: readonly Resource[],
  onlySkills = false,
): Diagnostic[] {
  const wanted = new Set(needed);
  const neededPaths = new Set(needed.map(({ file }) => file.path));
  for (const resource of needed) {
    if (!("body" in resource) || !resource.body?.includes.length) continue;
    for (const { file } of bodiesOf(project.view, resource.body)) {
      neededPaths.add(file.path);
      for (const included of project.summaryOf(file.path)?.resources ?? []) wanted.add(included);
    }
  }
  return [...new Set([...paths, ...neededPaths])].sort().flatMap((path) => {
    const errors = project.diagnosticsOf(path).filter(({ severity, stopsBuild }) => stopsBuild ?? severity === "error");
    const summary = project.summaryOf(path);
    if (errors.length === 0 || !summary) return [];
    const ownerOf = ownersIn(summary);
    return errors.filter((error) => {
      const owner = ownerOf(error.start);
      return !owner || wanted.has(owner) || mayBeNeeded(owner, onlySkills);
    });
  });
}

function mayBeNeeded(resource: Resource, onlySkills: boolean): boolean {
  if (resource.kind !== "unknown") return false;
  const { mayBe = "skill" } = resource;
  return onlySkills ? mayBe === "skill" : mayBe !== "scenario" && mayBe !== "questions" && mayBe !== "config-map";
}

/** Finds the resource at each of a rising series of offsets. */
function ownersIn({ resources }: FileSummary): (offset: number) => Resource | undefined {
  const ordered = resources.toSorted((a, b) => a.extent.start - b.extent.start);
  let next = 0;
  return (offset) => {
    while ((ordered[next]?.extent.start ?? Infinity) <= offset) next++;
    const last = ordered[next - 1];
    return last && offset <= last.extent.end ? last : undefined;
  };
}
