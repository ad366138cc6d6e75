import { modulesOf, type CrewModel, type ProjectView, type Prompt, type Resource, type Skill } from "@adl/model";
import { appendTo } from "@adl/util";
import { knownPromptOf } from "../prompts/agent-prompt.ts";
import { expandBody } from "../prompts/expand.ts";
import type { AsWritten } from "../prompts/origins.ts";

/** The kustomization that made a resource. */
export interface MadeBy {
  readonly name: string;
  /** Other overlays of its base make a resource of that name too. */
  readonly hasRivals: boolean;
}

/** One state of a project, to be compared with another. */
export interface Snapshot {
  readonly crews: readonly CrewModel[];
  readonly asWritten: (project: ProjectView) => AsWritten;
  /** Whether the command's paths bear on a resource. */
  readonly isAsked: (project: ProjectView, resource: Resource) => boolean;
  readonly overlayOf: (resource: Resource) => MadeBy | undefined;
}

/** How the files that go with a skill differ, by their paths in its folder. One side is missing if it is new or gone. */
export type FileComparer = (
  skill: Pair<Skill>,
) => { change: "added" | "removed" | "changed"; path: string; isExecutable?: boolean }[];

/** A resource, with the text that a model gets of it. */
export interface Reading {
  readonly crew: CrewModel;
  readonly member: Resource;
  /** As a report calls it. */
  readonly name: string;
  readonly overlay: MadeBy | undefined;
  readonly prompt: Prompt;
  /** It is a module whose text is compared in the prompts of its agents. */
  readonly isLoaded: boolean;
}

/** A thing as it was and as it is. One of the two is missing if it is new or gone. */
export interface Pair<Item> {
  readonly before: Item | undefined;
  readonly after: Item | undefined;
}

/** Each resource once, although several crews or overlays may share it. */
export function readingsOf({ crews, overlayOf }: Snapshot): Reading[] {
  const readings = new Map<string, Reading>();
  const agentsOf = ({ agents, hosted }: CrewModel): CrewModel["agents"] => [...agents, ...hosted];
  const placeOf = (member: Resource): string => `${member.file.path}:${member.start} ${overlayOf(member)?.name ?? ""}`;
  const loaded = new Set(
    crews.flatMap((crew) => agentsOf(crew).flatMap((agent) => modulesOf(crew.view, agent))).map(placeOf),
  );
  for (const crew of crews) {
    const manifests = crew.surroundings.filter(({ kind }) => kind === "crew");
    for (const member of [...agentsOf(crew), ...crew.skills, ...crew.modules, ...manifests, ...crew.others]) {
      const [overlay, prompt] = [overlayOf(member), promptOf(crew.view, member)];
      const name = overlay?.hasRivals ? `${member.name} (${overlay.name})` : member.name;
      // Two projects may render one file in their own ways.
      const renderer = member.file.origin === "rendered" ? crew.view.environment.root : "";
      const key = `${renderer} ${placeOf(member)} ${member.kind === "agent" && "text" in prompt ? prompt.text : ""}`;
      if (!readings.has(key))
        readings.set(key, { crew, member, name, overlay, prompt, isLoaded: loaded.has(placeOf(member)) });
    }
  }
  return [...readings.values()];
}

function promptOf(view: ProjectView, member: Resource): Prompt {
  if (member.kind === "agent") return knownPromptOf(view, member);
  return { text: "body" in member ? expandBody(view, member.body) : "" };
}

/** Pairs items by each key in turn, so that the first keys settle which of several namesakes is which. */
export function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keys: readonly ((item: Item) => string)[],
): Pair<Item>[] {
  const partners = new Map<Item, Item>();
  const unpaired = new Set(before);
  for (const keyOf of keys) {
    const byKey = new Map<string, Item[]>();
    for (const item of [...unpaired].reverse()) appendTo(byKey, keyOf(item), item);
    for (const item of after) {
      const partner = partners.has(item) ? undefined : byKey.get(keyOf(item))?.pop();
      if (partner && unpaired.delete(partner)) partners.set(item, partner);
    }
  }
  return [
    ...after.map((item) => ({ before: partners.get(item), after: item })),
    ...[...unpaired].map((item) => ({ before: item, after: undefined })),
  ];
}

export function textOfReading(reading: Reading | undefined): string {
  return reading && "text" in reading.prompt ? reading.prompt.text : "";
}
