// A project's crews as a person counts them. Unrendered, a chart may name one crew both in full and by a value.

import type { Project } from "@adl/checker";
import type { CrewModel } from "@adl/model";
import { hasHole, mayEqual } from "@adl/parser";
import { crewsIn } from "../document.ts";

/** Each crew with the parts that can only be the same one, the part that has its name first. */
export function crewGroupsIn(project: Project): [CrewModel, ...CrewModel[]][] {
  const crews = crewsIn(project);
  const unknowns = ({ name, namespace = "" }: CrewModel): number =>
    2 * Number(hasHole(name)) + Number(hasHole(namespace));
  const groups: [CrewModel, ...CrewModel[]][] = [];
  for (const crew of crews.toSorted((a, b) => unknowns(a) - unknowns(b))) {
    const [only, other] = groups.filter(
      ([{ name, namespace }]) =>
        unknowns(crew) > 0 &&
        (name !== "" || crew.name === "") &&
        mayEqual(crew.name, name) &&
        (crew.namespace === undefined || namespace === undefined || mayEqual(crew.namespace, namespace)),
    );
    if (only && !other) only.push(crew);
    else groups.push([crew]);
  }
  return groups;
}

/** The crews that a new source has to choose from. Null if it need not, and none if only Helm knows their names. */
export function crewChoicesIn(project: Project): string[] | null {
  const names = new Set(crewsIn(project).map(({ name }) => name));
  names.delete("");
  return names.size === 0 || project.environment.config.crew !== undefined
    ? null
    : [...names].filter((name) => !hasHole(name));
}
