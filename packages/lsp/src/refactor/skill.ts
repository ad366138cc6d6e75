// Move to a skill: takes rules out of a prompt that is always sent. These are its questions.

import { STARTER_FOLDERS, starterNameProblem } from "@adl/hosts";
import { allOfKind, CREW_LABEL, folderOf, isWithin, type Resource } from "@adl/model";
import { hasHole, isInRange, nodeAt, sliceOf } from "@adl/parser";
import { crewChoicesIn } from "../features/crews.ts";
import { passageOf, suggestedName, type Passage } from "./passage.ts";
import type { Ask, Plan, Refactoring, Target } from "./refactoring.ts";
import { emptiesModule, moveToManifest, moveToSource, rootOf, writtenValue } from "./skill-edits.ts";
import { agentsReading, warningsOfMove } from "./skill-warnings.ts";

export const moveToSkill: Refactoring = {
  title: "Move to a skill",
  kind: "refactor.move.skill",
  offer(target) {
    const { holder, body } = target;
    const canGive = body.use.role === holder.kind && (holder.kind !== "fragment" || holder.format === "source");
    const passage = canGive ? passageOf(target, false) : undefined;
    return (
      passage && {
        heading: `Move ${passage.title} to a skill`,
        obstacle: passage.obstacle ?? obstacleInTemplate(target, passage),
        plan: (ask) => plan(target, passage, ask),
      }
    );
  },
};

/** The skill's manifest goes above the one that it leaves. */
function obstacleInTemplate({ holder, document: { file, summary } }: Target, passage: Passage): string | undefined {
  if (!summary.helm) return undefined;
  if (isInRange(holder.branch)) return "This stands in a range, which would make several skills of one name.";
  const [above, moved] = [file.text.slice(holder.start, passage.start), sliceOf(file.text, passage)];
  const variable = moved.match(/\$\w+/g)?.find((name) => above.includes(`${name} :=`) && !moved.includes(`${name} :=`));
  return variable && `These lines use ${variable}, which is set in the manifest that they would leave.`;
}

function plan(target: Target, passage: Passage, ask: Ask): Plan {
  const { document, holder } = target;
  const { file, project } = document;
  const { view, environment } = project;
  const isSource = holder.format === "source";
  const folder = isWithin(environment.root, file.path)
    ? `${environment.root}/${STARTER_FOLDERS.skill}`
    : folderOf(file.path);
  const pathOf = (name: string): string => `${folder}/${name}.adl`;
  const isTaken = (name: string): boolean =>
    allOfKind(view, "skill").some((skill) => skill.name === name) ||
    (isSource && environment.files.exists(pathOf(name)));
  const name = ask(
    "The skill's name",
    suggestedName(target, passage),
    (answer) => starterNameProblem(answer) ?? (isTaken(answer) ? `The skill ${answer} already exists.` : undefined),
  );
  const description = askForDescription(target, passage, ask);
  const crew = crewFor(target, ask);
  const skill = { name, description: JSON.stringify(description), crew: crew?.written };
  const warnings = warningsOfMove(target, passage, crew?.name);
  if (emptiesModule(target, passage))
    warnings.push(`Nothing is left of the module ${holder.name}, so it is removed, and from promptRefs too.`);
  return {
    ...(isSource ? moveToSource(target, passage, skill, pathOf(name)) : moveToManifest(target, passage, skill)),
    warnings,
  };
}

/** Suggests a component's DESCRIPTION, or else the condition of the first rule. */
function askForDescription({ body, holder }: Target, { statements: [first] }: Passage, ask: Ask): string {
  const described = body.summary.definitions.find(({ extent }) => extent.start === first?.start)?.description;
  const condition = first?.kind === "when" ? `Use when ${sliceOf(body.text, first.condition)}` : undefined;
  const suggested = described
    ? sliceOf(body.text, described)
    : (condition ?? body.text.slice(first?.start, first?.end));
  const problemWith = (answer: string): string | undefined => {
    if (answer.trim() === "") return "A skill needs a description.";
    return holder.format === "manifest" && answer.includes("{{") ? "Helm would run the {{." : undefined;
  };
  const prompt = "When is it needed? A coordinator chooses the skill by this description alone.";
  return ask(prompt, suggested.replace(/[\s\uFDD0]+/g, " ").trim(), problemWith).trim();
}

/** The crew of the agents that get the text now. */
function crewFor(target: Target, ask: Ask): { name: string; written: string } | undefined {
  const { holder, document } = target;
  const readers = holder.kind === "skill" ? [] : agentsReading(target);
  const members: readonly Resource[] = readers.length > 0 ? readers : [holder];
  const known = new Map(members.flatMap((member) => (member.crew ? [[member.crew.text, member] as const] : [])));
  const [[name, member] = [], other] = known;
  if (name !== undefined && member && !other) {
    const action =
      hasHole(name) && holder.format === "manifest"
        ? writtenValue(member, nodeAt(rootOf(target, member), "metadata", "labels"), CREW_LABEL)
        : undefined;
    if (!hasHole(name) || action) return { name, written: action ?? JSON.stringify(name) };
  }
  const choices = crewChoicesIn(document.project);
  if (!choices && !other && holder.format === "source") return undefined;
  const suggested = [...known.keys()].find((each) => !hasHole(each)) ?? choices?.[0] ?? "";
  const answer = ask("Which crew is the skill for?", suggested, starterNameProblem);
  return { name: answer, written: JSON.stringify(answer) };
}
