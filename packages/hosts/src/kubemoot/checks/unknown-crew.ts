import { inCrew, manifest, skillManifest } from "@adl/checker";
import {
  allOfKind,
  defineRule,
  didYouMean,
  locationOf,
  mayExist,
  quote,
  type Agent,
  type ProjectReport,
  type ProjectView,
  type Skill,
} from "@adl/model";
import { sliceOf, SlipIndex } from "@adl/parser";

const crew = { "crew.yaml": manifest("Crew", "name: homelab", "discussion: {}") };

export const unknownCrew = defineRule({
  id: "unknown-crew",
  severity: "warning",
  finds: "A crew label that is one slip away from a Crew of the project",
  why: "The operator does not ask whether the crew exists, so the skill or agent silently joins one that nobody talks to.",
  bad: { ...crew, "skill.yaml": skillManifest(inCrew("pending-pods", "homelba")) },
  good: { ...crew, "skill.yaml": skillManifest(inCrew("pending-pods", "homelab")) },
  project: { skill: checkCrew, agent: checkCrew },
});

/** The Crew that a label which names none was probably meant to name. */
export function crewMeantBy(label: string, project: ProjectView): string | undefined {
  return project.memo(`crew-meant:${label}`, () => {
    const { names, slips } = project.memo("crew-names", () => {
      const all = allOfKind(project, "crew").map(({ name }) => name);
      return { names: new Set(all), slips: new SlipIndex(all) };
    });
    return names.has(label) || mayExist(project, "crew", label, true) ? undefined : slips.find(label);
  });
}

function checkCrew({ crew, file, format }: Skill | Agent, project: ProjectView, report: ProjectReport): void {
  const meant = crew && format !== "skill-md" ? crewMeantBy(crew.text, project) : undefined;
  if (!crew || meant === undefined) return;
  const details = didYouMean(crew, meant);
  // The label may come from a kustomization or the configuration, and then is not here to fix.
  const isHere = sliceOf(file.text, crew) === crew.text;
  report(
    locationOf(file, crew),
    `no Crew is named ${quote(crew.text)}, so this joins a crew that does not exist`,
    isHere ? details : { help: details?.help },
  );
}
