import {
  addUnknown,
  FileContext,
  fileNameOf,
  fileResource,
  type Body,
  type BodyUse,
  type ExcerptLog,
  type FileKind,
  type FileSummary,
  type FileSyntax,
  type Finding,
  type Ownership,
  type OwnFields,
  type ProjectEnvironment,
  type ReadContext,
  type Resource,
  type ResourceBase,
  type ResourceKind,
  type ResourceOf,
  type ScenarioText,
  type SourceFile,
} from "@adl/model";
import { FileSlice, type MappedText, type Span, type YamlNode } from "@adl/parser";
import { reportOverflow } from "../body/overflow.ts";
import { BoundBody } from "../body/parsed-body.ts";
import type { AskedExcerpts } from "./excerpts.ts";
import { hooksOf, NO_HOOKS, type Hooks } from "./hooks.ts";

/** Parses and checks one file, on its own. With `keepSyntax` the summary has the trees too. */
export function analyzeFile(
  file: SourceFile,
  environment: ProjectEnvironment,
  keepSyntax = false,
  isPromptFile = false,
  askedOf?: AskedExcerpts,
): FileSummary {
  const syntax = keepSyntax || environment.inspect ? { documents: [], bodies: [], scenarios: [] } : undefined;
  const analysis = new FileAnalysis(file, environment, syntax, isPromptFile, askedOf);
  analysis.run();
  environment.inspect?.(analysis);
  if (!keepSyntax) analysis.helm = analysis.syntax = undefined;
  return analysis;
}

/** A file that is nothing but an agent's prompt. */
const PROMPT_FILE: FileKind = {
  matches: () => true,
  read(context) {
    const { path, text } = context.file;
    context.ours = "yes";
    const base = fileResource(context, "agent-file", { text: fileNameOf(path), start: 0, end: 0 });
    context.add("fragment", base, {
      body: context.readBody(new FileSlice(text), { role: "prompt", format: "agent-file" }),
    });
  },
};

const NONE: readonly never[] = [];

/** Gives a file to its reader, and runs the checks that need no other file on all that the reader finds. */
class FileAnalysis extends FileContext implements ReadContext, FileSummary {
  ours: Ownership = "no";
  readonly resources: Resource[] = [];
  readonly promptFiles: string[] = [];
  readonly excerpts: ExcerptLog<ReadContext> = { asked: [], offered: [], met: [] };
  private readonly hooks: Hooks;

  constructor(
    file: SourceFile,
    override readonly environment: ProjectEnvironment,
    public syntax: FileSyntax | undefined,
    readonly isPromptFile = false,
    private readonly askedOf?: AskedExcerpts,
  ) {
    super(file, environment);
    this.hooks = environment.inspect ? NO_HOOKS : hooksOf(environment.registry);
  }

  run(): void {
    const { origin } = this.file;
    const { fileKinds, streamKind } = this.environment.registry;
    const path = this.projectPath;
    const kind =
      origin === "stdin" || origin === "rendered"
        ? streamKind
        : fileKinds.find(({ matches, accepts }) => matches(path) && accepts?.(this) !== false);
    if (kind) this.readAs(kind);
    if (this.isPromptFile && this.ours === "no") this.readAs(PROMPT_FILE);
    if (this.ours === "no") this.readExcerpts(this.file.path, { start: 0, end: this.file.text.length });
    for (const resource of this.resources) {
      for (const { ruleId, run } of this.hooks.resource.get(resource.kind) ?? NONE)
        run(resource, this, (span, message, details) => this.report(ruleId, span, message, details));
    }
  }

  add<Kind extends ResourceKind>(kind: Kind, base: ResourceBase, own: OwnFields<ResourceOf<Kind>>): void {
    this.resources.push(Object.assign(base, { kind }, own) as ResourceOf<Kind>);
  }

  readBody(content: MappedText, use: BodyUse): Body {
    const body = new BoundBody(this, content, use);
    for (const { ruleId, run } of this.hooks.body) run(body, body.reporter(ruleId));
    for (const node of body.isAdl ? body.symbols.statements : NONE) {
      for (const { ruleId, run } of this.hooks.statement.get(node.kind) ?? NONE) run(node, body, body.reporter(ruleId));
    }
    // Only now is it known whether any rule needed the tree.
    if (body.overflow && this.hooks !== NO_HOOKS) reportOverflow(body.overflow, body.reporter("unreadable-file"));
    this.syntax?.bodies.push(body);
    return body.summary;
  }

  deferBodies(contents: readonly MappedText[], use: BodyUse): () => readonly Finding[] {
    const { helm, syntax } = this;
    let deferred: FileAnalysis | undefined;
    return () => {
      if (!deferred) {
        deferred = new FileAnalysis(this.file, this.environment, syntax);
        deferred.helm = helm;
        for (const content of contents) deferred.readBody(content, use);
      }
      return deferred.findings;
    };
  }

  offer(target: string, part: Span): void {
    this.excerpts.offered.push(target);
    this.readExcerpts(target, part);
  }

  private readExcerpts(target: string, part: Span): void {
    for (const { id, read } of this.askedOf?.(target) ?? NONE) if (read(this, part)) this.excerpts.met.push(id);
  }

  addScenario(scenario: ScenarioText): void {
    for (const { ruleId, run } of this.hooks.scenario) run(scenario, scenario.reporter(ruleId));
    this.syntax?.scenarios.push(scenario);
  }

  kept(document: YamlNode | undefined): YamlNode | undefined {
    return this.environment.keepsDocuments ? document : undefined;
  }

  private readAs(kind: FileKind): void {
    const { unreadable } = this.file;
    if (unreadable === undefined) kind.read(this);
    else this.refuse(kind, unreadable);
  }

  private refuse({ ownership, defines }: FileKind, reason: string): void {
    const start = { start: 0, end: 0 };
    this.ours = ownership?.(this.file) ?? "yes";
    if (this.ours === "no") return;
    this.report("unreadable-file", start, reason);
    if (defines) addUnknown(this, start, defines === "anything" ? undefined : defines);
  }
}
