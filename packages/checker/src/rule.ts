import type { Span, Statement } from "@adl/parser";
import type { ParsedBody } from "./body/parsed-body.ts";
import type { FileContext } from "./file/context.ts";
import type { Details, Severity } from "./model/findings.ts";
import type { Resource, ResourceKind, ResourceOf } from "./model/resources.ts";
import type { Location } from "./model/source.ts";
import type { Index, ProjectView } from "./project/view.ts";
import type { ParsedScenario } from "./scenario/parsed-scenario.ts";

/** Files by path. A string is the body of a skill source. */
export type Example = string | Readonly<Record<string, string>>;

/** Takes offsets in whatever the hook was given: a body, a scenario or a file. So do a fix's edits. */
export type Report = (span: Span, message: string, details?: Details) => void;

export type ProjectReport = (location: Location, message: string, details?: Details) => void;

type StatementHooks = {
  readonly [Kind in Statement["kind"]]?: (node: Statement & { kind: Kind }, body: ParsedBody, report: Report) => void;
};

type ResourceHooks<Context, Reporter> = {
  readonly [Kind in ResourceKind]?: (resource: ResourceOf<Kind>, context: Context, report: Reporter) => void;
};

/** A rule with no hook is reported by the readers. */
export interface Rule {
  readonly id: string;
  readonly severity: Severity;
  /** One line. */
  readonly finds: string;
  readonly why: string;
  readonly bad: Example;
  readonly good: Example;

  /** Each statement of a prompt that is written in ADL. */
  readonly statement?: StatementHooks;
  /** Each prompt, whether ADL or prose. */
  readonly body?: (body: ParsedBody, report: Report) => void;
  readonly scenario?: (scenario: ParsedScenario, report: Report) => void;
  /** Each resource, with only its own file to look at. */
  readonly resource?: ResourceHooks<FileContext, Report>;
  /** Each resource, with the project to look things up in. It runs again when something that it looked up changes. */
  readonly project?: ResourceHooks<ProjectView, ProjectReport>;
  /** Each set of resources that an index files under one key. */
  readonly group?: {
    readonly index: Index<Resource>;
    /** Smaller groups are not looked at. */
    readonly minimum: number;
    readonly check: (members: readonly Resource[], project: ProjectView, report: ProjectReport) => void;
  };
}

export function defineRule(rule: Rule): Rule {
  return rule;
}

export function eachGroup<Member extends Resource>(
  index: Index<Member>,
  minimum: number,
  check: (members: readonly Member[], project: ProjectView, report: ProjectReport) => void,
): NonNullable<Rule["group"]> {
  return { index, minimum, check } as unknown as NonNullable<Rule["group"]>;
}
