import {
  allOfKind,
  defineRule,
  didYouMean,
  locationOf,
  mayExist,
  quote,
  Suggestions,
  type Located,
  type ProjectReport,
  type ProjectView,
  type Questions,
  type Resource,
  type Scenario,
} from "@adl/model";
import { resourcesNamed } from "../symbols/resolve.ts";
import { agentManifest, moduleManifest } from "./examples.ts";

const style = { "style.yaml": moduleManifest("response-style", "ALWAYS answer first") };

export const unknownReference = defineRule({
  id: "unknown-reference",
  severity: "error",
  finds: "A promptRefs entry, crewRef, INCLUDE, question or a template's include that names nothing",
  why: "The operator skips a missing module without a word, so the agent runs without those rules. Names that Helm may decide, and those listed under external in adl.config.json, are quiet.",
  bad: { ...style, "agent.yaml": agentManifest("promptRefs: [respones-style]") },
  good: { ...style, "agent.yaml": agentManifest("promptRefs: [response-style]") },
  project: {
    agent(agent, project, report) {
      for (const ref of agent.promptRefs) checkName(project, report, agent, "module", ref);
    },
    scenario: checkCrewRef,
    questions(file, project, report) {
      checkCrewRef(file, project, report);
      for (const { skills, agents } of file.questions) {
        for (const ref of skills) checkName(project, report, file, "skill", ref);
        for (const ref of agents) checkName(project, report, file, "agent", ref);
      }
    },
  },
});

/** What a message calls each kind, and what follows when one is missing. */
const MISSING = {
  module: ["PromptModule", "the operator silently skips it"],
  crew: ["Crew", "this never runs"],
  skill: ["skill", "this question cannot pass"],
  agent: ["agent", "this question cannot pass"],
} as const;

function checkCrewRef(fitness: Scenario | Questions, project: ProjectView, report: ProjectReport): void {
  const { crewRef } = fitness;
  if (!crewRef || allOfKind(project, "crew").length === 0) return;
  checkName(project, report, fitness, "crew", crewRef);
}

function checkName(
  project: ProjectView,
  report: ProjectReport,
  from: Resource,
  kind: keyof typeof MISSING,
  ref: Located,
): void {
  if (resourcesNamed(project, kind, ref.text, from).length > 0 || mayExist(project, kind, ref.text, true)) return;
  const meant = project
    .memo(`suggestions:${kind}`, () => new Suggestions(allOfKind(project, kind).map(({ name }) => name)))
    .closeTo(ref.text);
  if (meant === undefined && mayExist(project, kind, ref.text)) return;
  const help =
    meant === ref.text
      ? "one of that name exists, but in another namespace"
      : "if it is deployed elsewhere, list it under external in adl.config.json";
  const [noun, effect] = MISSING[kind];
  const message = `no ${noun} is named ${quote(ref.text)}, so ${effect}`;
  report(locationOf(from.file, ref), message, didYouMean(ref, meant === ref.text ? undefined : meant) ?? { help });
}
