// The tree of a workspace's crews. Only the rows that are asked for are measured.

import {
  absentModules,
  allOfKind,
  fileNameOf,
  locationOf,
  modulesOf,
  printable,
  type Agent,
  type CrewModel,
  type Located,
  type Module,
  type Skill,
} from "@adl/model";
import { hasHole } from "@adl/parser";
import type { LoadedProject } from "@adl/workspace";
import { crewsIn } from "../document.ts";
import { counted } from "../markup.ts";
import { toLocation } from "../positions.ts";
import type { CrewRow } from "../protocol.ts";
import { tokensOf } from "./code-lens.ts";

interface Row {
  readonly kind: CrewRow["kind"];
  readonly label: string;
  readonly describe: () => Pick<CrewRow, "detail" | "about" | "location">;
  readonly children?: (() => Row[]) | undefined;
}

/** A row's id is the way to it from the top: each step is a kind and a label, numbered if it repeats. */
export function crewRows(projects: readonly LoadedProject[], parent: string | undefined): CrewRow[] {
  const path = parent === undefined ? [] : (JSON.parse(parent) as string[]);
  let level = byStep(projects.flatMap((loaded) => crewsIn(loaded.project).map((crew) => crewRow(loaded, crew))));
  for (const step of path) level = byStep(level.get(step)?.children?.() ?? []);
  return [...level].map(([step, { kind, label, describe, children }]) => ({
    id: JSON.stringify([...path, step]),
    kind,
    label: printable(label),
    hasChildren: children !== undefined,
    ...describe(),
  }));
}

function byStep(rows: readonly Row[]): Map<string, Row> {
  const counts = new Map<string, number>();
  return new Map(
    rows.map((row) => {
      const step = `${row.kind} ${row.label}`;
      counts.set(step, (counts.get(step) ?? 0) + 1);
      return [`${step} ${counts.get(step) ?? 1}`, row];
    }),
  );
}

function crewRow(loaded: LoadedProject, { name, view, description, skills, ...crew }: CrewModel): Row {
  const agents = [...crew.agents, ...crew.hosted];
  const [resource] = allOfKind(view, "crew").filter((each) => each.name === name);
  const counts = [
    agents.length > 0 && counted(agents.length, "agent"),
    skills.length > 0 && counted(skills.length, "skill"),
  ];
  const members = agents.length + skills.length > 0 ? [...agents, ...skills] : crew.modules;
  return {
    kind: "crew",
    label: name === "" || hasHole(name) ? fileNameOf(loaded.root) : name,
    describe: () => ({
      detail: counts.filter(Boolean).join(", "),
      about: description && printable(description),
      location: resource && toLocation(resource),
    }),
    children: () => members.map((member) => memberRow(loaded, member)),
  };
}

function memberRow(loaded: LoadedProject, member: Agent | Skill | Module): Row {
  const { view } = loaded.project;
  const about =
    member.kind === "skill" ? member.description.text : member.kind === "agent" ? member.description : undefined;
  const hasParts = member.kind === "agent" && member.promptRefs.length + member.enabledTools.length > 0;
  return {
    kind: member.kind,
    label: member.name,
    describe: () => ({
      detail: tokensOf(view, member) ?? "",
      about: about && printable(about),
      location: toLocation(member),
    }),
    children: hasParts ? () => partRows(loaded, member) : undefined,
  };
}

/** An agent's modules in the order of its prompt, and then its tools. */
function partRows(loaded: LoadedProject, agent: Agent): Row[] {
  const { view, environment } = loaded.project;
  const listed = (kind: Row["kind"], item: Located, detail: string, about?: string): Row => ({
    kind,
    label: item.text,
    describe: () => ({
      detail: printable(detail),
      about: about && printable(about),
      location: toLocation(locationOf(agent.file, item)),
    }),
  });
  return [
    ...modulesOf(view, agent).map((module) => memberRow(loaded, module)),
    ...absentModules(view, agent).map((item) => listed("missing", item, "not in this project")),
    ...agent.enabledTools.map((item) => {
      const [tool] = environment.catalogue.named(item.text);
      return listed("tool", item, tool?.server ?? "", tool?.description);
    }),
  ];
}
