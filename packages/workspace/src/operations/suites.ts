// Gathers the questions that the paths hold, each with the crew that is to be asked.

import type { Expectation } from "@adl/compiler";
import {
  allOfKind,
  locationOf,
  quote,
  type CrewModel,
  type Location,
  type ProjectView,
  type Question,
  type Questions,
  type Resource,
  type Selector,
  type Skill,
} from "@adl/model";
import { appendTo } from "@adl/util";
import { UsageError } from "../files/errors.ts";
import { relativePath } from "../files/paths.ts";
import { errorsIn, requireCrew, withEveryFile, type Blocked, type InputOptions, type Loaded } from "./inputs.ts";
import { refusalOf } from "./prompt.ts";

export interface Case {
  readonly ask: string;
  readonly at: Location;
  readonly expected: Expectation;
}

export interface Suite {
  readonly crew: CrewModel;
  readonly host: string;
  readonly selector: Selector;
  readonly cases: readonly Case[];
}

/** The paths choose the questions. The model is always offered the whole crew, as it is when it runs. */
export function suitesOf(selected: Loaded, options: InputOptions): { suites: Suite[] } | Blocked {
  const chosen = new Set(selected.inputs.flatMap(({ paths }) => paths));
  const loaded = withEveryFile(selected, options);
  const files = loaded.inputs.flatMap(({ project }) =>
    allOfKind(project.view, "questions")
      .filter(({ file }) => chosen.has(file.path))
      .map((file) => ({ file, view: project.view })),
  );
  const unread = loaded.inputs.flatMap(({ project }) =>
    allOfKind(project.view, "unknown").filter(({ mayBe, file }) => mayBe === "questions" && chosen.has(file.path)),
  );
  const { notes } = loaded;
  const broken = errorsIn(loaded, [...files.map(({ file }) => file), ...unread]);
  if (broken.length > 0) return { errors: broken, notes };
  requireCrew(loaded, options);
  const casesByCrew = new Map<CrewModel, Case[]>();
  for (const { file, view } of files)
    for (const crew of crewsAskedBy(file, view, loaded))
      for (const question of file.questions) appendTo(casesByCrew, crew, caseOf(file, question));

  const suites: Suite[] = [];
  for (const crew of loaded.crews) {
    const written = casesByCrew.get(crew) ?? [];
    const withExamples = new Set(
      crew.skills.filter(({ file, examples }) => examples.length > 0 && chosen.has(file.path)),
    );
    if (written.length + withExamples.size === 0) continue;
    const { host, selector } = selectorFor(loaded, crew);
    const errors = errorsIn(loaded, selector.from);
    if (errors.length > 0) return { errors, notes };
    const cases = [...selector.skills.filter((skill) => withExamples.has(skill)).flatMap(examplesOf), ...written];
    const { system, user } = selector.request(cases.map(({ ask }) => ask).join("\n"));
    const refusal = refusalOf(loaded, crew.view, selector.from, `${system}\n${user}`);
    if (refusal) throw new UsageError(`cannot send the request: ${refusal}`);
    if (cases.length > 0) suites.push({ crew, host, selector, cases });
  }
  return { suites };
}

function selectorFor({ registry }: Loaded, crew: CrewModel): Pick<Suite, "host" | "selector"> {
  const refuse = (reason: string): UsageError => new UsageError(`cannot test the crew ${quote(crew.name)}: ${reason}`);
  for (const { name, selectorOf } of registry.hosts) {
    const selector = selectorOf?.(crew);
    if (selector && "error" in selector) throw refuse(selector.error);
    if (selector) return { host: name, selector };
  }
  throw refuse("no host selects its skills");
}

function crewsAskedBy(file: Questions, view: ProjectView, { allCrews, cwd }: Loaded): CrewModel[] {
  const hasAll = (members: readonly Resource[], kind: "skills" | "agents"): boolean => {
    const names = new Set(members.map(({ name }) => name));
    return file.questions.every((question) => question[kind].every(({ text }) => names.has(text)));
  };
  const crews = allCrews.filter(
    (crew) =>
      crew.view === view &&
      crew.skills.length + crew.agents.length > 0 &&
      crew.name === (file.crewRef?.text ?? crew.name) &&
      hasAll(crew.skills, "skills") &&
      hasAll(crew.agents, "agents"),
  );
  if (crews.length > 0) return crews;
  const which = file.crewRef ? `no crew ${quote(file.crewRef.text)}` : "no one crew";
  throw new UsageError(
    `${relativePath(cwd, file.file.path)}: ${which} has all the skills and agents that these questions name`,
  );
}

function caseOf({ file }: Questions, { ask, skills, fixesSkills, agents }: Question): Case {
  const expected = {
    skills: skills.map(({ text }) => text),
    exact: fixesSkills,
    agents: agents.map(({ text }) => text),
  };
  return { ask: ask.text, at: locationOf(file, ask), expected };
}

function examplesOf({ name, examples, file, start }: Skill): Case[] {
  return examples.map((ask) => {
    const at = Math.max(start, file.text.indexOf(ask, start));
    return { ask, at: { file, start: at, end: at }, expected: { skills: [name], exact: false, agents: [] } };
  });
}
