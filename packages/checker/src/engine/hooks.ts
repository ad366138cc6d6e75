import {
  type Check,
  type FileContext,
  type ParsedBody,
  type ProjectReport,
  type ProjectView,
  type Registry,
  type Report,
  type Resource,
} from "@adl/model";
import type { Statement } from "@adl/parser";
import { appendTo, derivedFrom } from "@adl/util";

interface Hook<Run> {
  readonly ruleId: string;
  readonly run: Run;
}

type ByKind<Run> = ReadonlyMap<string, readonly Hook<Run>[]>;

/** The rules' hooks by what they look at, so that each node meets only the rules that asked for its kind. */
export interface Hooks {
  readonly statement: ByKind<(node: Statement, body: ParsedBody, report: Report) => void>;
  readonly resource: ByKind<(resource: Resource, context: FileContext, report: Report) => void>;
  readonly project: ByKind<(resource: Resource, project: ProjectView, report: ProjectReport) => void>;
  readonly body: readonly Hook<NonNullable<Check["body"]>>[];
  readonly scenario: readonly Hook<NonNullable<Check["scenario"]>>[];
  readonly group: readonly Hook<NonNullable<Check["group"]>>[];
}

export const NO_HOOKS: Hooks = {
  statement: new Map(),
  resource: new Map(),
  project: new Map(),
  body: [],
  scenario: [],
  group: [],
};

export const hooksOf = derivedFrom((registry: Registry): Hooks => {
  const checks: [string, Check][] = [
    ...registry.rules,
    ...registry.hosts.flatMap((host) => Object.entries(host.checks ?? {})),
  ];
  const having = <Key extends keyof Check>(key: Key): Hook<NonNullable<Check[Key]>>[] =>
    checks.flatMap(([ruleId, check]) => (check[key] ? [{ ruleId, run: check[key] }] : []));
  return {
    statement: byKind(having("statement")),
    resource: byKind(having("resource")),
    project: byKind(having("project")),
    body: having("body"),
    scenario: having("scenario"),
    group: having("group"),
  };
});

function byKind<Run>(hooks: readonly Hook<object>[]): ByKind<Run> {
  const kinds = new Map<string, Hook<Run>[]>();
  for (const { ruleId, run: runs } of hooks) {
    for (const [kind, run] of Object.entries(runs)) appendTo(kinds, kind, { ruleId, run: run as Run });
  }
  return kinds;
}
