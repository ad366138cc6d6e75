// What a change does to the texts that models get: two states of a project, compared rule by rule.

import { compareText, modulesOf, type CrewModel } from "@adl/model";
import { crewCatalog, type Catalog } from "../prompts/agent-prompt.ts";
import { countTokens } from "../prompts/tokens.ts";
import { fieldDifference, type FieldDifference } from "./field-changes.ts";
import { pairUp, readingsOf, type Pair, type Reading, type Snapshot } from "./readings.ts";
import { ruleChanges, type RuleChange } from "./rule-changes.ts";
import { toolChanges, type ToolChange } from "./tool-changes.ts";

interface Named {
  readonly kind: "agent" | "skill";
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
  readonly kind: "agent" | "skill" | "catalog";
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
  /** Each agent whose prompt cannot be known on one side, with the reason. */
  readonly unknown: readonly { readonly name: string; readonly reason: string }[];
}

export function differencesOf(old: Snapshot, fresh: Snapshot): Differences {
  const nameOf = ({ crew, member }: Reading): string => `${member.kind} ${crew.name}/${member.name}`;
  const pairs = pairUp(readingsOf(old), readingsOf(fresh), [
    (reading) => `${nameOf(reading)} ${reading.member.namespace ?? ""} ${reading.member.file.path}`,
    nameOf,
  ]);
  const crews = pairUp(old.crews, fresh.crews, [
    ({ name, namespace }) => `${name}/${namespace ?? ""}`,
    ({ name }) => name,
  ]);
  return {
    tools: toolChanges(pairs),
    members: pairs.flatMap(memberChange),
    descriptions: pairs.flatMap(descriptionChange),
    fields: pairs.flatMap(fieldChange),
    files: pairs.flatMap((pair) => fileChanges(old, fresh, pair)),
    order: [...moduleOrder(pairs), ...crews.flatMap(skillOrder)],
    rules: ruleChanges(old, fresh, pairs),
    tokens: [...pairs.flatMap(promptTokens), ...crews.flatMap(catalogTokens)],
    unknown: pairs.flatMap(({ before, after }) =>
      [after, before]
        .flatMap((side) =>
          side && "error" in side.prompt ? [{ name: side.member.name, reason: side.prompt.error }] : [],
        )
        .slice(0, 1),
    ),
  };
}

function named({ crew, member }: Reading): Named {
  return { kind: member.kind, name: member.name, crew: crew.name };
}

function descriptionIn({ member }: Reading): string {
  return member.kind === "skill" ? member.description.text : (member.description ?? "");
}

function moduleNames(reading: Reading | undefined): string[] {
  return reading?.member.kind === "agent" ? modulesOf(reading.crew.view, reading.member).map(({ name }) => name) : [];
}

function memberChange({ before, after }: Pair<Reading>): MemberChange[] {
  const only = before ? (after ? undefined : before) : after;
  if (!only) return [];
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

function fieldChange({ before, after }: Pair<Reading>): FieldChange[] {
  if (!before || !after) return [];
  const { removed, added } = fieldDifference(before.member, after.member);
  return removed.length + added.length > 0 ? [{ ...named(after), removed, added }] : [];
}

function fileChanges(old: Snapshot, fresh: Snapshot, { before, after }: Pair<Reading>): FileChange[] {
  if (before?.member.kind !== "skill" || after?.member.kind !== "skill") return [];
  const [had, has] = [old.filesOf(before.member), fresh.filesOf(after.member)];
  return [...new Set([...had.keys(), ...has.keys()])]
    .filter((path) => had.get(path) !== has.get(path))
    .sort(compareText)
    .map((path) => ({
      change: had.has(path) ? (has.has(path) ? "changed" : "removed") : "added",
      ...named(after),
      path,
    }));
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
      changes.set(key, { kind: "modules", of: [...(changes.get(key)?.of ?? []), after.member.name], ...stretch });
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
  const member = (after ?? before)?.member;
  return member ? tokenChange(member.kind, member.name, { before: known(before), after: known(after) }) : [];
}

function catalogTokens({ before, after }: Pair<CrewModel>): TokenChange[] {
  return tokenChange("catalog", (after ?? before)?.name ?? "", {
    before: catalogIn(before)?.text,
    after: catalogIn(after)?.text,
  });
}
