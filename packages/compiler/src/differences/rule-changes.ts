import { compareLocations, isCoordinator, type Location } from "@adl/model";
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

  const changes = new Map<string, RuleChange>();
  for (const { before, after } of pairs) {
    const reading = after ?? before;
    const isUnknown = [before, after].some((side) => side && "error" in side.prompt);
    if (!reading || isUnknown || textOfReading(before) === textOfReading(after)) continue;
    const { member, crew } = reading;
    const [placeBefore, placeAfter] = [placer(old, before), placer(fresh, after)];
    const agents = member.kind === "agent" ? [member] : crew.agents.filter((agent) => !isCoordinator(agent));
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
      const change = changes.get(key) ?? { change: found.change, ...rules, agents: new Set(), skills: new Set() };
      changes.set(key, change);
      for (const { name } of agents) change.agents.add(name);
      if (member.kind === "skill") change.skills.add(member.name);
    }
  }
  const placeOfChange = ({ before, after }: RuleChange): Location => ((after ?? before) as WrittenRule).at;
  return [...changes.values()].sort((a, b) => compareLocations(placeOfChange(a), placeOfChange(b)));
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
