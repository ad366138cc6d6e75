import { appendTo, CODE, CODE_OR_STRING, differInCase, type Directive, type Scope } from "@adl/model";
import { branchesMeet } from "@adl/parser";

/** Two directives that repeat or contradict each other. */
export interface Clash {
  readonly earlier: Directive;
  readonly later: Directive;
}

/** Candidates looked at for one directive. More than one is needed only among the branches of a template. */
const MOST_CANDIDATES = 8;

/** Directives by scope and key. */
class ScopedTable {
  private readonly scopes = new Map<Scope, Map<number, Directive[]>>();

  /** `literals` finds the text in which case matters. */
  constructor(private readonly literals: RegExp) {}

  add(key: number, directive: Directive): void {
    if (key === 0) return;
    let keys = this.scopes.get(directive.scope);
    if (!keys) this.scopes.set(directive.scope, (keys = new Map<number, Directive[]>()));
    if ((keys.get(key)?.length ?? 0) < MOST_CANDIDATES) appendTo(keys, key, directive);
  }

  find(key: number, scope: Scope, other: Directive): Directive | undefined {
    return this.scopes
      .get(scope)
      ?.get(key)
      ?.find((found) => branchesMeet(found.branch, other.branch) && !differInCase(found, other, this.literals));
  }

  /** One with the same action, in the other's scope or in one around it. */
  findAround(other: Directive, crossesConditions: boolean): Directive | undefined {
    for (let scope: Scope | undefined = other.scope; scope; scope = scope.parent) {
      const found = this.find(other.actionKey, scope, other) ?? this.find(other.leadKey, scope, other);
      if (found || (scope.conditional && !crossesConditions)) return found;
    }
    return undefined;
  }

  addActions(directive: Directive): void {
    this.add(directive.actionKey, directive);
    this.add(directive.leadKey, directive);
  }
}

/** Up to this many, comparing keys in pairs is quicker than filling a hash table with them. */
const FEW = 40;

function hasRepeatedKey(directives: readonly Directive[]): boolean {
  if (directives.length > FEW) return true;
  for (let later = 1; later < directives.length; later++) {
    const { ruleKey } = directives[later] as Directive;
    for (let earlier = 0; ruleKey !== 0 && earlier < later; earlier++)
      if ((directives[earlier] as Directive).ruleKey === ruleKey) return true;
  }
  return false;
}

/** Whether anything orders what some NEVER forbids, scopes aside. Most prompts are cleared by this alone. */
function hasOpposites(directives: readonly Directive[]): boolean {
  const banned = new Set<number>();
  for (const { kind, actionKey, leadKey } of directives) {
    if (kind === "never" && actionKey !== 0) banned.add(actionKey).add(leadKey || actionKey);
  }
  if (banned.size === 0) return false;
  for (const { kind, actionKey, leadKey } of directives) {
    if (kind !== "never" && (banned.has(actionKey) || (leadKey !== 0 && banned.has(leadKey)))) return true;
  }
  return false;
}

/** Each rule that an earlier one of its scope already states. */
function findRepeats(directives: readonly Directive[]): Clash[] {
  const table = new ScopedTable(CODE);
  const repeats: Clash[] = [];
  for (const later of directives) {
    const earlier = table.find(later.ruleKey, later.scope, later);
    const last = repeats.at(-1)?.later;
    // What is under a repeated rule, or after it on its line, is part of the same mistake.
    const isInLast = last?.body === later.body && last.start <= later.start && later.end <= last.end;
    if (earlier && !isInLast) repeats.push({ earlier, later });
    else table.add(later.ruleKey, later);
  }
  return repeats;
}

export interface Clashes {
  readonly repeats: readonly Clash[];
  /** An ALWAYS and a NEVER that both apply. */
  readonly conflicts: readonly Clash[];
  /** A NEVER, and what a WHEN orders in spite of it. */
  readonly forbidden: readonly Clash[];
}

export const NO_CLASHES: Clashes = { repeats: [], conflicts: [], forbidden: [] };

export function findClashes(directives: readonly Directive[]): Clashes {
  const repeats = hasRepeatedKey(directives) ? findRepeats(directives) : NO_CLASHES.repeats;
  const { conflicts, forbidden } = hasOpposites(directives) ? findContradictions(directives) : NO_CLASHES;
  return repeats.length + conflicts.length + forbidden.length > 0 ? { repeats, conflicts, forbidden } : NO_CLASHES;
}

function findContradictions(directives: readonly Directive[]): Omit<Clashes, "repeats"> {
  const [bans, duties] = [new ScopedTable(CODE_OR_STRING), new ScopedTable(CODE_OR_STRING)];
  const places = new Map(directives.map((directive, place) => [directive, place]));
  for (const directive of directives) {
    if (directive.kind === "never") bans.addActions(directive);
    else if (directive.kind === "always") duties.addActions(directive);
  }
  const inOrder = (a: Directive, b: Directive): Clash =>
    (places.get(a) ?? 0) < (places.get(b) ?? 0) ? { earlier: a, later: b } : { earlier: b, later: a };
  const conflicts = new Map<Directive, Clash>();
  const forbidden: Clash[] = [];
  for (const directive of directives) {
    const { kind } = directive;
    if (kind === "assert") continue;
    const opposite =
      kind === "never"
        ? duties.findAround(directive, false)
        : kind === "always"
          ? bans.findAround(directive, false)
          : undefined;
    if (opposite) {
      const clash = inOrder(opposite, directive);
      if (!conflicts.has(clash.later)) conflicts.set(clash.later, clash);
    } else if (kind !== "never") {
      const ban = bans.findAround(directive, true);
      if (ban) forbidden.push(inOrder(ban, directive));
    }
  }
  return { conflicts: [...conflicts.values()], forbidden };
}
