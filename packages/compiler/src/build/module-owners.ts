import { agentsLoading, folderOf, type Module, type ProjectView, type Resource } from "@adl/model";
import { addTo } from "@adl/util";

/** Says whose a module is. The operator ignores its labels, so many modules have none. */
export class ModuleOwners {
  /** The crews that have a member in each file, or below each folder. */
  private readonly byPlace = new Map<string, Set<string>>();

  constructor(
    private readonly view: ProjectView,
    members: readonly Resource[],
    private readonly crewOf: (resource: Resource) => string,
  ) {
    for (const member of members) {
      const crew = crewOf(member);
      if (crew !== "") for (const place of placesOf(member)) addTo(this.byPlace, place, crew);
    }
  }

  /** The crew that it names; else those whose agents load it; else the default; else those that are nearest to it. */
  of(module: Module): string[] {
    if (module.crew) return [module.crew.text];
    const loading = new Set(agentsLoading(this.view, module).map(this.crewOf));
    loading.delete("");
    if (loading.size > 0) return [...loading];
    const fallback = this.crewOf(module);
    return fallback === "" ? this.nearestTo(module) : [fallback];
  }

  /** The crews that have a member in the resource's file, or else in the nearest folder that has any. */
  nearestTo(resource: Resource): string[] {
    const nearest = placesOf(resource).find((place) => this.byPlace.has(place));
    return nearest === undefined ? [""] : [...(this.byPlace.get(nearest) ?? [])];
  }
}

/** Its file, and then the folders above that. */
function placesOf({ file }: Resource): string[] {
  const places = [file.path];
  for (let place = file.path; place !== "";) places.push((place = folderOf(place)));
  return places;
}
