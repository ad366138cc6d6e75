import type { Statement } from "@adl/parser";
import type { ProjectReport, Report } from "../findings/findings.ts";
import type { RuleInfo } from "../findings/rule-info.ts";
import type { Resource, ResourceKind, ResourceOf } from "../project/resources.ts";
import type { Index, ProjectView } from "../project/view.ts";
import type { ScenarioText } from "../reading/embedded.ts";
import type { FileContext } from "../reading/file-context.ts";
import type { ParsedBody } from "../reading/parsed-body.ts";

type StatementHooks = {
  readonly [Kind in Statement["kind"]]?: (node: Statement & { kind: Kind }, body: ParsedBody, report: Report) => void;
};

type ResourceHooks<Context, Reporter> = {
  readonly [Kind in ResourceKind]?: (resource: ResourceOf<Kind>, context: Context, report: Reporter) => void;
};

/** What a rule looks at. Each node or resource meets only the hooks that ask for its kind. */
export interface Check {
  /** Each statement of a prompt that is written in ADL. */
  readonly statement?: StatementHooks;
  /** Each prompt, whether ADL or prose. */
  readonly body?: (body: ParsedBody, report: Report) => void;
  readonly scenario?: (scenario: ScenarioText, report: Report) => void;
  /** Each resource, with only its own file to look at. */
  readonly resource?: ResourceHooks<FileContext, Report>;
  /** Each resource, with the project to look things up in. It runs again when something that it looked up changes. */
  readonly project?: ResourceHooks<ProjectView, ProjectReport>;
  /** Each set of resources that an index files under one key. */
  readonly group?: {
    readonly index: Index<Resource>;
    /** Smaller groups are not looked at. */
    readonly minimum: number;
    readonly check: (members: readonly Resource[], project: ProjectView, report: ProjectReport, key: string) => void;
  };
}

/** A rule with no hook is reported, by its id, by the readers or by an analysis that several rules share. */
export interface Rule extends RuleInfo, Check {}

export function defineRule(rule: Rule): Rule {
  return rule;
}

export function eachGroup<Member extends Resource>(
  index: Index<Member>,
  minimum: number,
  check: (members: readonly Member[], project: ProjectView, report: ProjectReport, key: string) => void,
): NonNullable<Check["group"]> {
  return { index, minimum, check } as unknown as NonNullable<Check["group"]>;
}
