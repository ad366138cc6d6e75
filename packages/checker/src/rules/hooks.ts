import type { Statement } from "@adl/parser";
import type { ParsedBody } from "../body/parsed-body.ts";
import type { FileContext } from "../file/context.ts";
import type { Resource } from "../model/resources.ts";
import type { ProjectView } from "../project/view.ts";
import type { ProjectReport, Report, Rule } from "../rule.ts";
import { RULES } from "./index.ts";

interface Hook<Run> {
  readonly rule: Rule;
  readonly run: Run;
}

type ByKind<Run> = ReadonlyMap<string, readonly Hook<Run>[]>;

/** The rules' hooks by what they look at, so that each node meets only the rules that asked for its kind. */
interface Hooks {
  readonly statement: ByKind<(node: Statement, body: ParsedBody, report: Report) => void>;
  readonly resource: ByKind<(resource: Resource, context: FileContext, report: Report) => void>;
  readonly project: ByKind<(resource: Resource, project: ProjectView, report: ProjectReport) => void>;
  readonly body: readonly Hook<NonNullable<Rule["body"]>>[];
  readonly scenario: readonly Hook<NonNullable<Rule["scenario"]>>[];
  readonly group: readonly Hook<NonNullable<Rule["group"]>>[];
}

let table: Hooks | undefined;

export function hooks(): Hooks {
  return (table ??= {
    statement: byKind("statement"),
    resource: byKind("resource"),
    project: byKind("project"),
    body: having("body"),
    scenario: having("scenario"),
    group: having("group"),
  });
}

function having<Key extends keyof Rule>(key: Key): Hook<NonNullable<Rule[Key]>>[] {
  return RULES.flatMap((rule) => (rule[key] ? [{ rule, run: rule[key] }] : []));
}

function byKind<Run>(key: "statement" | "resource" | "project"): ByKind<Run> {
  const kinds = new Map<string, Hook<Run>[]>();
  for (const { rule, run: runs } of having(key)) {
    for (const [kind, run] of Object.entries(runs))
      kinds.set(kind, [...(kinds.get(kind) ?? []), { rule, run: run as Run }]);
  }
  return kinds;
}
