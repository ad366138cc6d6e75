// What a change does to the texts that models get: two states of a project, compared rule by rule.

import { modulesOf, needsApproval, type CrewModel, type ProjectView, type Resource, type Skill } from "@adl/model";
import { crewCatalog, type Catalog } from "../prompts/agent-prompt.ts";
import { countTokens } from "../prompts/tokens.ts";
import { fieldDifferences, fieldsOfResource, type FieldDifference, type Fields } from "./field-changes.ts";
import {
  pairUp,
  readingsOf,
  textOfReading,
  type FileComparer,
  type Pair,
  type Reading,
  type Snapshot,
} from "./readings.ts";
import { ruleChanges, type RuleChange } from "./rule-changes.ts";
import { hasTool, toolChanges, type ToolChange } from "./tool-changes.ts";

interface Named {
  /** `agent`, `skill`, `module`, `configuration`, or what its host calls it, such as `MCPServer`. */
  readonly kind: string;
  readonly name: string;
  /** Empty for what belongs to no crew. */
  readonly crew: string;
}

export interface MemberChange extends Named {
  readonly change: "added" | "removed";
  readonly description: string;
  /** An agent's, in order. */
  readonly modules: readonly string[];
}

export interface DescriptionChange extends Named {
  readonly before: string;
  readonly after: string;
}

export interface FieldChange extends Named, FieldDifference {}

/** Of a file that goes with a skill. */
export interface FileChange extends Named {
  readonly change: "added" | "removed" | "changed";
  /** From the skill's folder. */
  readonly path: string;
  /** Where that has changed. */
  readonly isExecutable?: boolean | undefined;
}

/** The stretch of a catalog's skills, or of a prompt's modules, that stands in another order. */
export interface OrderChange {
  readonly kind: "skills" | "modules";
  /** The crew, or the agents. */
  readonly of: readonly string[];
  readonly before: readonly string[];
  readonly after: readonly string[];
}

/** One for each text that differs, be it only in spacing. A count is `null` where there is no text, or it is not known. */
export interface TokenChange {
  readonly kind: "agent" | "skill" | "module" | "catalog";
  readonly name: string;
  readonly before: number | null;
  readonly after: number | null;
}

export interface Differences {
  readonly tools: readonly ToolChange[];
  readonly members: readonly MemberChange[];
  readonly descriptions: readonly DescriptionChange[];
  readonly fields: readonly FieldChange[];
  readonly files: readonly FileChange[];
  readonly order: readonly OrderChange[];
  readonly rules: readonly RuleChange[];
  readonly tokens: readonly TokenChange[];
}

export interface Comparison extends Differences {
  /** Each agent whose prompt cannot be known on one side, with the reason. */
  readonly unknown: readonly { readonly agent: Resource; readonly project: ProjectView; readonly reason: string }[];
  /** The resources of both sides that were compared, with whether an entry shows a change to them. */
  readonly compared: ReadonlyMap<Resource, boolean>;
}

export function differencesOf(old: Snapshot, fresh: Snapshot, compareFiles: FileComparer): Comparison {
  const typeOf = ({ member, crew }: Reading): string =>
    member.kind === "agent" || member.kind === "skill" ? `${member.kind} ${crew.name}` : kindOf(member);
  const placeOf = ({ member }: Reading): string => `${member.namespace ?? ""} ${member.file.path}`;
  const all = pairUp(readingsOf(old), readingsOf(fresh), [
    (reading) => `${typeOf(reading)}/${reading.name} ${placeOf(reading)} ${reading.crew.view.environment.root}`,
    (reading) => `${typeOf(reading)}/${reading.name} ${placeOf(reading)}`,
    (reading) => `${typeOf(reading)}/${reading.name}`,
    // An overlay that has gained or lost its rivals is called otherwise.
    (reading) => `${typeOf(reading)}/${reading.member.name} ${reading.overlay?.name ?? ""}`,
    (reading) => `${typeOf(reading)}/${reading.member.name}`,
  ]);
  const isAsked = (side: Snapshot, reading: Reading | undefined): boolean =>
    reading !== undefined && side.isAsked(reading.crew.view, reading.member);
  const pairs = all.filter(({ before, after }) => isAsked(old, before) || isAsked(fresh, after));
  const compared = new Map(pairs.flatMap(sidesOf).map(({ member }) => [member, false]));
  const listed = <Change>(changesOf: (pair: Pair<Reading>) => Change[]): Change[] =>
    pairs.flatMap((pair) => {
      const changes = changesOf(pair);
      if (changes.length > 0) for (const { member } of sidesOf(pair)) compared.set(member, true);
      return changes;
    });
  listed((pair) => [...toolChanges([pair]), ...outlineChange(pair)]);
  const crews = crewPairs(old, fresh, compared);
  return {
    tools: toolChanges(pairs),
    members: listed(memberChange),
    descriptions: listed(descriptionChange),
    fields: listed(fieldChanges),
    files: pairs.flatMap((pair) => fileChanges(pair, compareFiles)),
    order: [...moduleOrder(pairs), ...crews.flatMap(skillOrder)],
    rules: ruleChanges(old, fresh, pairs),
    tokens: [...pairs.flatMap(promptTokens), ...crews.flatMap(catalogTokens)],
    unknown: pairs
      .flatMap(sidesOf)
      .flatMap(({ prompt, member, crew }) =>
        "error" in prompt ? { agent: member, project: crew.view, reason: prompt.error } : [],
      ),
    compared,
  };
}

function sidesOf({ before, after }: Pair<Reading>): Reading[] {
  return [after ?? [], before ?? []].flat();
}

/** The crews, with only those of their members that are compared. */
function crewPairs(old: Snapshot, fresh: Snapshot, compared: ReadonlyMap<Resource, boolean>): Pair<CrewModel>[] {
  const narrowed = ({ crews }: Snapshot): CrewModel[] =>
    crews.flatMap((crew) => {
      const agents = crew.agents.filter((agent) => compared.has(agent));
      const skills = crew.skills.filter((skill) => compared.has(skill));
      return agents.length + skills.length > 0 ? { ...crew, agents, skills } : [];
    });
  return pairUp(narrowed(old), narrowed(fresh), [
    ({ name, namespace }) => `${name}/${namespace ?? ""}`,
    ({ name }) => name,
  ]);
}

function kindOf({ kind, typeName }: Resource): string {
  return kind === "other" || kind === "crew" ? (typeName ?? kind) : kind;
}

function named({ crew, member, name }: Reading): Named {
  return { kind: kindOf(member), name, crew: crew.name };
}

/** What its own file says of its text, which the rules, the order and the tokens show. */
function outlineChange({ before, after }: Pair<Reading>): string[] {
  const outlineOf = (side: Reading | undefined): string =>
    JSON.stringify([moduleNames(side), side && "body" in side.member && side.member.body?.content.text]);
  const isShown = textOfReading(before) !== textOfReading(after) && outlineOf(before) !== outlineOf(after);
  return isShown ? ["text"] : [];
}

function descriptionIn({ member }: Reading): string {
  return member.kind === "skill" ? member.description.text : (member.kind === "agent" && member.description) || "";
}

function moduleNames(reading: Reading | undefined): string[] {
  return reading?.member.kind === "agent" ? modulesOf(reading.crew.view, reading.member).map(({ name }) => name) : [];
}

function memberChange({ before, after }: Pair<Reading>): MemberChange[] {
  const only = before ? (after ? undefined : before) : after;
  if (!only || only.isLoaded) return [];
  return [
    {
      change: after ? "added" : "removed",
      ...named(only),
      description: descriptionIn(only),
      modules: moduleNames(only),
    },
  ];
}

function descriptionChange({ before, after }: Pair<Reading>): DescriptionChange[] {
  if (!before || !after || descriptionIn(before) === descriptionIn(after)) return [];
  return [{ ...named(after), before: descriptionIn(before), after: descriptionIn(after) }];
}

/** A newcomer has all its fields shown. So has one that is gone its rights, since a rename may drop a restriction. */
function fieldChanges(pair: Pair<Reading>): FieldChange[] {
  const { before, after } = pair;
  const [reading] = sidesOf(pair);
  if (!reading || (reading.isLoaded && !(before && after))) return [];
  // "Every tool is lost" does not say which are left.
  const isNewlyListed = before !== undefined && listedTools(before).length === 0;
  const fieldsOf = (side: Reading | undefined): Fields => {
    if (!side) return new Map();
    const listed = isNewlyListed ? listedTools(side).map((tool) => `enabledTools: ${tool}`) : [];
    const implied = [...listed, ...(after ? approvalsOf(side, pair) : [])];
    return new Map([...fieldsOfResource(side.member), ...implied.map((line) => [line, line] as const)]);
  };
  return fieldDifferences(fieldsOf(before), fieldsOf(after)).flatMap((difference) =>
    after || difference.areRights ? { ...named(reading), ...difference } : [],
  );
}

function listedTools({ member }: Reading): string[] {
  return member.kind === "agent" && member.joinsCrew ? member.enabledTools.map(({ text }) => text) : [];
}

/** The tool lists and the configuration decide these, for the hosts that a crew is built for. */
function approvalsOf(reading: Reading, pair: Pair<Reading>): string[] {
  const { catalogue, config } = reading.crew.view.environment;
  // An empty list keeps the tools that the other side names.
  return [...new Set(sidesOf(pair).flatMap(listedTools))]
    .flatMap((name) => (hasTool(reading, name) ? catalogue.named(name) : []))
    .map(
      (tool) => `tool ${tool.server}/${tool.name}: ${needsApproval(tool, config) ? "needs approval" : "runs unasked"}`,
    );
}

function fileChanges(pair: Pair<Reading>, compareFiles: FileComparer): FileChange[] {
  const skillOf = (side: Reading | undefined): Skill | undefined =>
    side?.member.kind === "skill" ? side.member : undefined;
  const [reading] = sidesOf(pair);
  if (!reading || !skillOf(reading)) return [];
  const changes = compareFiles({ before: skillOf(pair.before), after: skillOf(pair.after) });
  return changes.map((change) => ({ ...change, ...named(reading) }));
}

function catalogIn(crew: CrewModel | undefined): Catalog | undefined {
  return crew?.name ? crewCatalog(crew.view, crew.agents, crew.skills) : undefined;
}

function skillOrder({ before, after }: Pair<CrewModel>): OrderChange[] {
  const namesIn = (crew: CrewModel | undefined): string[] => catalogIn(crew)?.skills.map(({ name }) => name) ?? [];
  const stretch = reordered(namesIn(before), namesIn(after));
  return stretch && after ? [{ kind: "skills", of: [after.name], ...stretch }] : [];
}

function moduleOrder(pairs: readonly Pair<Reading>[]): OrderChange[] {
  const changes = new Map<string, OrderChange>();
  for (const { before, after } of pairs) {
    const stretch = reordered(moduleNames(before), moduleNames(after));
    const key = JSON.stringify(stretch);
    if (stretch && after)
      changes.set(key, { kind: "modules", of: [...(changes.get(key)?.of ?? []), after.name], ...stretch });
  }
  return [...changes.values()];
}

/** Names that only one side has play no part. */
function reordered(
  old: readonly string[],
  fresh: readonly string[],
): Pick<OrderChange, "before" | "after"> | undefined {
  const [had, has] = [new Set(old), new Set(fresh)];
  const [before, after] = [old.filter((name) => has.has(name)), fresh.filter((name) => had.has(name))];
  const isOutOfStep = (name: string, at: number): boolean => name !== after[at];
  const [first, last] = [before.findIndex(isOutOfStep), before.findLastIndex(isOutOfStep)];
  return first < 0 ? undefined : { before: before.slice(first, last + 1), after: after.slice(first, last + 1) };
}

function tokenChange(kind: TokenChange["kind"], name: string, { before, after }: Pair<string>): TokenChange[] {
  const count = (text: string | undefined): number | null => (text === undefined ? null : countTokens(text));
  return before === after ? [] : [{ kind, name, before: count(before), after: count(after) }];
}

function promptTokens({ before, after }: Pair<Reading>): TokenChange[] {
  const known = (side: Reading | undefined): string | undefined =>
    side && "text" in side.prompt ? side.prompt.text : undefined;
  const { member, name = "" } = after ?? before ?? {};
  const isAlone = member?.kind === "module" && [before, after].some((side) => side?.isLoaded === false);
  if (member?.kind !== "agent" && member?.kind !== "skill" && !isAlone) return [];
  return tokenChange(member.kind, name, { before: known(before), after: known(after) });
}

function catalogTokens({ before, after }: Pair<CrewModel>): TokenChange[] {
  return tokenChange("catalog", (after ?? before)?.name ?? "", {
    before: catalogIn(before)?.text,
    after: catalogIn(after)?.text,
  });
}
