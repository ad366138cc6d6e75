// Finds the agent or skill that a command names.

import { absentModules, listOf, quote, type Agent, type CrewModel, type ProjectView, type Resource } from "@adl/model";
import { UsageError } from "../files/errors.ts";
import { relativePath } from "../files/paths.ts";
import { noSuch, type Loaded } from "./inputs.ts";

export function findOne<Member extends Resource>(
  { crews, cwd }: Loaded,
  kind: string,
  name: string,
  membersOf: (crew: CrewModel) => readonly Member[],
): { view: ProjectView; member: Member } {
  const all = crews.flatMap((crew) => membersOf(crew).map((member) => ({ view: crew.view, member })));
  const named = all.filter(({ member }) => member.name === name);
  const places = new Set(named.map(({ member }) => `${member.file.path}:${member.start}`));
  if (!named[0])
    throw noSuch(
      kind,
      name,
      all.map(({ member }) => member.name),
    );
  if (places.size === 1) return named[0];
  const files = listOf([...new Set(named.map(({ member }) => relativePath(cwd, member.file.path)))]);
  throw new UsageError(
    `${places.size} ${kind}s are called ${quote(name)}, in ${files}; choose one with a path, --crew or --namespace`,
  );
}

export function findAgent(loaded: Loaded, name: string): { view: ProjectView; member: Agent } {
  return findOne(loaded, "agent", name, ({ agents, hosted }) => [...agents, ...hosted]);
}

export function absentModuleNotes(view: ProjectView, agent: Agent): string[] {
  return absentModules(view, agent).map(
    ({ text }) => `the module ${quote(text)} is not among the inputs, so its text is missing`,
  );
}
