import { canExpand, includedBody } from "@adl/compiler";
import {
  agentsOfCrew,
  compareByOrder,
  isCoordinator,
  locate,
  mayHaveOtherAgents,
  resolveName,
  type Agent,
  type Body,
  type Directive,
  type Location,
  type ProjectView,
  type Scope,
  type Skill,
} from "@adl/model";
import type { Span } from "@adl/parser";
import { findClashes, NO_CLASHES, type Clash, type Clashes } from "./clashes.ts";

// What only shows once texts are put together: a source with its fragments, an agent's modules, a skill in its crew.

/** A directive as it stands in a larger text. */
interface Placed extends Directive {
  /** The INCLUDE of the outermost body that brought it in. */
  readonly via?: Span | undefined;
}

/** A body's directives with those of its fragments in place. A fragment's top level is the scope of its INCLUDE. */
function withIncludes(project: ProjectView, body: Body, seen = new Set([body])): readonly Placed[] {
  if (body.includes.length === 0) return body.directives;
  const placed: Placed[] = [...body.directives];
  for (const via of body.includes) {
    const inner = includedBody(project, via);
    if (!inner || seen.has(inner)) continue;
    const move = scopeMover((scope) => (scope.parent ? undefined : via.scope), via.scope.sole);
    for (const directive of withIncludes(project, inner, seen.add(inner)))
      placed.push(moved(directive, move(directive.scope), directive.ruleKey, via));
  }
  return placed.sort((a, b) => (a.via ?? a).start - (b.via ?? b).start);
}

function moved(
  { body, kind, start, end, branch, actionKey, leadKey }: Directive,
  scope: Scope,
  ruleKey: number,
  via?: Span,
): Placed {
  return { body, kind, start, end, scope, branch, ruleKey, actionKey, leadKey, via };
}

/** Copies a tree of scopes, putting `replacement` in place of those for which it gives one. */
function scopeMover(replacement: (scope: Scope) => Scope | undefined, staysSole = true): (scope: Scope) => Scope {
  const copies = new Map<Scope, Scope>();
  const move = (scope: Scope): Scope => {
    const found = copies.get(scope) ??
      replacement(scope) ?? { ...scope, sole: scope.sole && staysSole, parent: scope.parent && move(scope.parent) };
    copies.set(scope, found);
    return found;
  };
  return move;
}

function expandedDirectives(project: ProjectView, body: Body): readonly Placed[] {
  return canExpand(project, body) ? withIncludes(project, body) : body.directives;
}

/** The top of a module: outside any DEFINE, or in its one SYSTEM or DOMAIN. */
function isTop({ sole, category }: Scope): boolean {
  return sole && category !== "COMPONENT";
}

/** Leaves out the clashes within one part, which checking that part has found. */
function between({ repeats, conflicts, forbidden }: Clashes, partOf: (directive: Placed) => unknown): Clashes {
  const isBetween = ({ earlier, later }: Clash): boolean => partOf(earlier) !== partOf(later);
  return {
    repeats: repeats.filter(isBetween),
    conflicts: conflicts.filter(isBetween),
    forbidden: forbidden.filter(isBetween),
  };
}

export function clashesWithFragments(project: ProjectView, body: Body): Clashes {
  if (body.includes.length === 0) return NO_CLASHES;
  return project.memo(`fragments:${body.file.path}`, () =>
    between(findClashes(expandedDirectives(project, body)), ({ via }) => via),
  );
}

/** A fragment may be right on its own, so a clash in it is reported at the INCLUDE of the file that combines them. */
export function placeIn(body: Body, directive: Placed): Location {
  return directive.via ? locate(body, directive.via) : locate(directive.body, directive);
}

const SHARED_TOP: Scope = { parent: undefined, category: "", conditional: false, sole: true };
const BELOW_TOP: Scope = { parent: SHARED_TOP, category: "", conditional: true, sole: false };

/** What of a text can clash with another text: its top-level rules, and what its WHEN rules order at any depth. */
function exposed(directives: readonly Directive[], isAtTop: (scope: Scope) => boolean): Directive[] {
  return directives.flatMap((directive) => {
    const { kind, scope } = directive;
    // Under different DEFINEs the same rule may be stated for each, so only those outside any count as repeats.
    const ruleKey = scope.parent ? 0 : directive.ruleKey;
    if (isAtTop(scope)) return [moved(directive, SHARED_TOP, ruleKey)];
    return kind === "when" || kind === "action" ? [moved(directive, BELOW_TOP, ruleKey)] : [];
  });
}

/** The exposed directives of each module of an agent, in the order of its prompt. */
function partsOf(project: ProjectView, agent: Agent): Directive[][] {
  // References in different branches of a template may never be loaded together.
  const certain = agent.promptRefs.filter(({ branch }) => branch === agent.branch);
  const modules = [...new Set(certain.map(({ text }) => text))].flatMap((name) => {
    const found = resolveName(project, "module", name, agent);
    return found.length === 1 ? found : [];
  });
  return modules
    .sort(compareByOrder)
    .map(({ file, name, namespace, body }) =>
      project.memo(`exposed:${file.path}:${namespace ?? ""}/${name}`, () =>
        exposed(expandedDirectives(project, body), isTop),
      ),
    );
}

function clashesAmong(parts: readonly (readonly Directive[])[]): Clashes {
  const clashes = findClashes(parts.flat());
  if (clashes === NO_CLASHES) return clashes;
  const numbers = new Map(parts.flatMap((part, number) => part.map((directive) => [directive, number] as const)));
  return between(clashes, (directive) => numbers.get(directive));
}

export function clashesBetweenModules(project: ProjectView, agent: Agent): Clashes {
  if (agent.promptRefs.length < 2) return NO_CLASHES;
  return project.memo(`modules:${agent.file.path}:${agent.start}`, () => clashesAmong(partsOf(project, agent)));
}

/** The top-level ALWAYS and NEVER rules that every agent has which may be given the skill. */
function crewRules(project: ProjectView, skill: Skill): { directives: Directive[]; keys: Set<number> } {
  return project.memo(`crew-rules:${skill.crew?.text ?? ""}/${skill.namespace ?? ""}`, () => {
    const agents = mayHaveOtherAgents(project)
      ? []
      : agentsOfCrew(project, skill).filter((agent) => !isCoordinator(agent));
    const [first = [], ...others] = agents.map((agent) =>
      partsOf(project, agent)
        .flat()
        .filter(({ kind }) => kind === "always" || kind === "never"),
    );
    const idOf = ({ kind, actionKey }: Directive): number => (kind === "never" ? -actionKey : actionKey);
    const otherRules = others.map((rules) => new Set(rules.map(idOf)));
    const directives = first.filter(
      (rule) => rule.actionKey !== 0 && otherRules.every((rules) => rules.has(idOf(rule))),
    );
    return {
      directives,
      keys: new Set(directives.flatMap(({ actionKey, leadKey }) => [actionKey, leadKey || actionKey])),
    };
  });
}

export function clashesWithCrew(project: ProjectView, skill: Skill): Clashes {
  const { actionKeys, includes } = skill.body;
  if (actionKeys.length + includes.length === 0 || agentsOfCrew(project, skill).length === 0) return NO_CLASHES;
  const { directives, keys } = crewRules(project, skill);
  if (keys.size === 0 || (includes.length === 0 && !actionKeys.some((key) => keys.has(key)))) return NO_CLASHES;
  const touching = expandedDirectives(project, skill.body).filter(
    ({ actionKey, leadKey }) => keys.has(actionKey) || keys.has(leadKey),
  );
  // A skill is usually one component, and all of it applies once it is selected.
  return touching.length > 0 ? clashesAmong([directives, exposed(touching, ({ sole }) => sole)]) : NO_CLASHES;
}
