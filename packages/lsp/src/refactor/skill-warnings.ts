// What else changes when rules leave a prompt for a skill, which other agents get, and only when it is selected.

import { locationOfLocal } from "@adl/checker";
import { AGENT_TOOLS, bodiesOf, includedBody } from "@adl/compiler";
import {
  agentsLoading,
  allOfKind,
  includers,
  isCoordinator,
  isKnownTool,
  listOf,
  locate,
  mayBeOffered,
  type Agent,
  type Location,
} from "@adl/model";
import { mayEqual, type Span } from "@adl/parser";
import { addTo } from "@adl/util";
import type { Passage } from "./passage.ts";
import type { Target } from "./refactoring.ts";

/** The agents whose system prompt holds the target's text. */
export function agentsReading({ document, holder }: Target): Agent[] {
  const { view } = document.project;
  const holders = new Set([holder]);
  for (const { file } of holders) for (const includer of view.lookup(includers, file.path)) holders.add(includer);
  return [...new Set([...holders].flatMap((each) => (each.kind === "module" ? agentsLoading(view, each) : [])))];
}

const namesOf = (agents: readonly Agent[]): string => listOf(agents.map(({ name }) => name));

export function warningsOfMove(target: Target, passage: Passage, crew: string | undefined): string[] {
  const { body, document } = target;
  const { project, symbols, file } = document;
  const { view } = project;
  const isMoved = (place: Location): boolean =>
    place.file.path === file.path && passage.start <= place.start && place.end <= passage.end;
  const isWithin = (span: Span): boolean => isMoved(locate(body.summary, span));
  const mayBeInCrew = ({ crew: own }: Agent): boolean =>
    own !== undefined && crew !== undefined && (mayEqual(own.text, crew) || mayEqual(crew, own.text));
  const reached = allOfKind(view, "agent").filter((agent) => mayBeInCrew(agent) && !isCoordinator(agent));
  const warnings: string[] = [];

  const included = body.summary.includes.filter(isWithin).flatMap((inclusion) => includedBody(view, inclusion) ?? []);
  const uses = [
    ...body.summary.toolUses.filter(isWithin),
    ...included.flatMap((each) => bodiesOf(view, each)).flatMap(({ toolUses }) => toolUses),
  ];
  const toolsByAgents = new Map<string, Set<string>>();
  for (const { name, ordered, readsAsTool, alternatives } of uses) {
    const lacking = reached.filter((agent) => ![name, ...alternatives].some((tool) => mayBeOffered(view, agent, tool)));
    if (ordered && (readsAsTool || isKnownTool(view, name)) && lacking.length > 0)
      addTo(toolsByAgents, namesOf(lacking), name);
  }
  for (const [agents, tools] of toolsByAgents)
    warnings.push(`The skill will reach agents that lack ${listOf([...tools])}, which it orders: ${agents}.`);

  const left = agentsReading(target).filter((agent) => !reached.includes(agent));
  if (left.length > 0)
    warnings.push(`${namesOf(left)} will no longer get these rules: a skill goes only to its crew's specialists.`);
  if (body.symbols.placeholders.some((each) => each.name === AGENT_TOOLS && isWithin(each)))
    warnings.push(`In a skill, nothing fills in \${${AGENT_TOOLS}}.`);

  const [needed, taken] = [new Set<string>(), new Set<string>()];
  for (const use of symbols.localUsesIn(file.path).filter(isMoved)) {
    const { symbol, role } = use;
    if (symbol.kind !== "local" || role === "mention") continue;
    if (role === "reference" && !symbol.locals.map(locationOfLocal).some(isMoved)) needed.add(symbol.name);
    if (role === "definition" && symbols.usesOf(symbol).some((other) => other.role === "reference" && !isMoved(other)))
      taken.add(symbol.name);
  }
  if (needed.size > 0) warnings.push(`The skill names ${listOf([...needed])}, but the definition stays behind.`);
  if (taken.size > 0)
    warnings.push(`Other rules name ${listOf([...taken])}, which will be defined only while the skill is selected.`);
  return warnings;
}
