import { compareLocations, isCoordinator, type Location } from "@adl/model";
import { appendTo, getOrCompute } from "@adl/util";
import { originsOf } from "../prompts/origins.ts";
import { passageChanges, type PassageChange } from "./passage-changes.ts";
import { passagesOf, type Passage } from "./passages.ts";
import { textOfReading, type Pair, type Reading, type Snapshot } from "./readings.ts";

/** A rule, or any other statement of a prompt, and where it is written. */
export interface WrittenRule {
  readonly text: string;
  /** The first line of the statement that it is nested under. */
  readonly under: string | undefined;
  readonly at: Location;
}

export interface RuleChange {
  readonly change: PassageChange["change"];
  readonly before: WrittenRule | undefined;
  readonly after: WrittenRule | undefined;
  /** Those whose system prompt has it, or who are given one of the skills. */
  readonly agents: Set<string>;
  readonly skills: Set<string>;
  /** For a rule that went from one text to another: who has it only now, and who had it only then. */
  readonly gainedBy?: readonly string[];
  readonly lostBy?: readonly string[];
}

/** A change, with the agents and skills in whose own texts it was found. */
interface Found extends RuleChange {
  readonly words: string;
  readonly readers: Set<string>;
}

/** Each change once, however many prompts it reaches. */
export function ruleChanges(old: Snapshot, fresh: Snapshot, pairs: readonly Pair<Reading>[]): RuleChange[] {
  const parsed = new Map<string, Passage[]>();
  const passagesIn = (reading: Reading | undefined): Passage[] => {
    const text = textOfReading(reading);
    const passages = parsed.get(text) ?? passagesOf(text);
    parsed.set(text, passages);
    return passages;
  };
  // A new agent mostly loads modules that others already had, and its own line of the report names them.
  const knownTo = (side: keyof Pair<Reading>): ((passage: Passage) => boolean) => {
    let known: Set<string> | undefined;
    const agents = pairs.map((pair) => pair[side]).filter((reading) => reading?.member.kind === "agent");
    return ({ words }) => (known ??= new Set(agents.flatMap(passagesIn).map((passage) => passage.words))).has(words);
  };
  const [wasKnown, isKnown] = [knownTo("before"), knownTo("after")];

  const changes = new Map<string, Found>();
  for (const { before, after } of pairs) {
    const reading = after ?? before;
    const isUnknown = [before, after].some((side) => side && "error" in side.prompt);
    if (!reading || isUnknown || textOfReading(before) === textOfReading(after)) continue;
    const { member, crew, name } = reading;
    if ([before, after].every((side) => side?.isLoaded ?? true)) continue;
    const [placeBefore, placeAfter] = [placer(old, before), placer(fresh, after)];
    const specialists = crew.agents.filter((agent) => !isCoordinator(agent)).map((agent) => agent.name);
    const agents = member.kind === "agent" ? [name] : member.kind === "skill" ? specialists : [];
    for (const found of passageChanges(passagesIn(before), passagesIn(after))) {
      if (
        member.kind === "agent" &&
        ((!before && found.after && wasKnown(found.after)) || (!after && found.before && isKnown(found.before)))
      )
        continue;
      const rules = { before: placeBefore(found.before), after: placeAfter(found.after) };
      const key = JSON.stringify([
        found.change,
        ...Object.values(rules).map((rule) => rule && [rule.text, rule.at.file.path, rule.at.start]),
      ]);
      const { words } = found.after ?? found.before;
      const change = getOrCompute(changes, key, (): Found => ({
        change: found.change,
        ...rules,
        words,
        agents: new Set(),
        skills: new Set(),
        readers: new Set(),
      }));
      for (const agent of agents) change.agents.add(agent);
      if (member.kind === "skill") change.skills.add(name);
      if (member.kind !== "module") change.readers.add(member.kind === "skill" ? `the skill ${name}` : name);
    }
  }
  const placeOfChange = ({ before, after }: RuleChange): Location => ((after ?? before) as WrittenRule).at;
  return withMoves([...changes.values()]).sort((a, b) => compareLocations(placeOfChange(a), placeOfChange(b)));
}

/** A rule that one text loses and another gains has moved. */
function withMoves(changes: readonly Found[]): RuleChange[] {
  const keyOf = ({ before, after }: RuleChange): string =>
    JSON.stringify([before, after].map((rule) => [rule?.at.file.path, rule?.at.start]));
  const leavers = new Map<string, Found[]>();
  for (const found of changes.toReversed()) if (found.change === "removed") appendTo(leavers, found.words, found);
  const inOnePrompt = new Map(changes.flatMap((found) => (found.change === "moved" ? [[keyOf(found), found]] : [])));
  const merged = new Set<RuleChange>();
  const all = changes.map((arrival): RuleChange => {
    const leaver = arrival.change === "added" ? leavers.get(arrival.words)?.pop() : undefined;
    if (!leaver) return arrival;
    const rules = { before: leaver.before, after: arrival.after };
    const parts = [leaver, arrival, inOnePrompt.get(keyOf({ ...arrival, ...rules })) ?? []].flat();
    for (const part of parts) merged.add(part);
    return {
      change: "moved",
      ...rules,
      agents: new Set(parts.flatMap(({ agents }) => [...agents])),
      skills: new Set(parts.flatMap(({ skills }) => [...skills])),
      gainedBy: [...arrival.readers].filter((reader) => !leaver.readers.has(reader)),
      lostBy: [...leaver.readers].filter((reader) => !arrival.readers.has(reader)),
    };
  });
  return all.filter((change) => !merged.has(change));
}

function placer(
  { asWritten }: Snapshot,
  reading: Reading | undefined,
): (passage: Passage | undefined) => WrittenRule | undefined {
  if (!reading) return () => undefined;
  const {
    crew: { view },
    member,
  } = reading;
  const origins = originsOf(view, member, textOfReading(reading), asWritten(view));
  return (passage) => passage && { text: passage.text, under: passage.under, at: origins[passage.line] ?? member };
}
