import {
  addUnknown,
  concernsNoReport,
  FileContext,
  fileNameOf,
  fileResource,
  isKindAt,
  type Body,
  type BodyUse,
  type ExcerptLog,
  type FileKind,
  type FileSummary,
  type FileSyntax,
  type Finding,
  type Checked,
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
import { FileSlice, YamlEventCache, type MappedText, type Span, type YamlNode } from "@adl/parser";
import { reportOverflow } from "../body/overflow.ts";
import { BoundBody } from "../body/parsed-body.ts";
import { CleanBodies } from "./clean-bodies.ts";
import type { AskedExcerpts } from "./excerpts.ts";
import { hooksOf, NO_HOOKS, type Hooks } from "./hooks.ts";

export interface AnalysisOptions {
  /** The summary is to have the trees too. */
  readonly keepSyntax?: boolean;
  /** Some agent takes its prompt from the file. */
  readonly isPromptFile?: boolean;
  /** A recorded finding may be in the file, so it is checked even if no host reads it. */
  readonly isCited?: boolean | undefined;
  readonly askedOf?: AskedExcerpts;
  /** The summary that this one is to replace. If it has its trees, what is unchanged is taken from it. */
  readonly earlier?: FileSummary | undefined;
}

/** Parses and checks one file, on its own. */
export function analyzeFile(
  file: SourceFile,
  environment: ProjectEnvironment,
  options: AnalysisOptions = {},
): FileSummary {
  const { keepSyntax = false } = options;
  const syntax = keepSyntax || environment.inspect ? { documents: [], bodies: [], scenarios: [] } : undefined;
  const analysis = new FileAnalysis(file, environment, syntax, options.isPromptFile, options.askedOf);
  analysis.run(options.earlier);
  if (options.isCited) analysis.checked = "yes";
  environment.inspect?.(analysis);
  if (!keepSyntax) analysis.helm = analysis.syntax = undefined;
  return analysis;
}

/** A file that is nothing but an agent's prompt. */
const PROMPT_FILE: FileKind = {
  matches: () => true,
  read(context) {
    const { path, text } = context.file;
    const base = fileResource(context, "agent-file", { text: fileNameOf(path), start: 0, end: 0 });
    context.add("fragment", base, {
      body: context.readBody(new FileSlice(text), { role: "prompt", format: "agent-file" }),
    });
  },
};

const NONE: readonly never[] = [];

/** Gives a file to its reader, and runs the checks that need no other file on all that the reader finds. */
class FileAnalysis extends FileContext implements ReadContext, FileSummary {
  checked: Checked = "no";
  readonly resources: Resource[] = [];
  readonly promptFiles: string[] = [];
  readonly excerpts: ExcerptLog<ReadContext> = { asked: [], provided: [], found: [] };
  readonly yamlEvents: YamlEventCache | undefined;
  private readonly hooks: Hooks;
  private readonly cleanBodies: CleanBodies | undefined;

  constructor(
    file: SourceFile,
    override readonly environment: ProjectEnvironment,
    public syntax: FileSyntax | undefined,
    readonly isPromptFile = false,
    private readonly askedOf?: AskedExcerpts,
  ) {
    super(file, environment);
    this.hooks = environment.inspect ? NO_HOOKS : hooksOf(environment.registry);
    this.cleanBodies = syntax && new CleanBodies();
    this.yamlEvents = syntax && new YamlEventCache();
  }

  run(earlier: FileSummary | undefined): void {
    this.follow(earlier instanceof FileAnalysis ? earlier : undefined);
    this.readFile();
    this.dropShared();
    // Or each version would keep all those before it.
    this.follow(undefined);
  }

  private follow(earlier: FileAnalysis | undefined): void {
    this.cleanBodies?.follow(earlier?.cleanBodies);
    this.yamlEvents?.follow(earlier?.yamlEvents);
  }

  private readFile(): void {
    const { origin } = this.file;
    const { fileKinds, streamKind } = this.environment.registry;
    const place = { path: this.file.path, projectPath: this.projectPath };
    const exists = (path: string): boolean => this.environment.files.exists(path);
    const kind =
      origin === "stdin" || origin === "rendered"
        ? streamKind
        : fileKinds.find((each) => isKindAt(each, place, exists) && each.accepts?.(this) !== false);
    if (kind) this.readAs(kind);
    if (this.isPromptFile && this.checked === "no") this.readAs(PROMPT_FILE);
    if (this.checked === "no") this.readExcerpts(this.file.path, { start: 0, end: this.file.text.length });
    for (const resource of this.resources) {
      for (const { ruleId, run } of this.hooks.resource.get(resource.kind) ?? NONE)
        run(resource, this, (span, message, details) => this.report(ruleId, span, message, details));
    }
  }

  add<Kind extends ResourceKind>(kind: Kind, base: ResourceBase, own: OwnFields<ResourceOf<Kind>>): void {
    this.resources.push(Object.assign(base, { kind }, own) as ResourceOf<Kind>);
  }

  readBody(content: MappedText, use: BodyUse): Body {
    const before = this.findings.length;
    const body = this.cleanBodies?.take(this, content, use) ?? this.withRulesRun(new BoundBody(this, content, use));
    if (this.findings.length === before) this.cleanBodies?.add(body);
    this.syntax?.bodies.push(body);
    return body.summary;
  }

  private withRulesRun(body: BoundBody): BoundBody {
    if (body.use.role === "skill" && !this.helm && concernsNoReport(this.environment, body.summary)) return body;
    for (const { ruleId, run } of this.hooks.body) run(body, body.reporter(ruleId));
    for (const node of body.isAdl ? body.symbols.statements : NONE) {
      for (const { ruleId, run } of this.hooks.statement.get(node.kind) ?? NONE) run(node, body, body.reporter(ruleId));
    }
    // Only now is it known whether any rule needed the tree.
    if (body.overflow && this.hooks !== NO_HOOKS) reportOverflow(body.overflow, body.reporter("unreadable-file"));
    body.dropShared();
    return body;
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

  provide(target: string, part: Span): void {
    this.excerpts.provided.push(target);
    this.readExcerpts(target, part);
  }

  isAskedFor(target: string): boolean {
    return (this.askedOf?.(target).length ?? 0) > 0;
  }

  private readExcerpts(target: string, part: Span): void {
    for (const { id, read } of this.askedOf?.(target) ?? NONE) if (read(this, part)) this.excerpts.found.push(id);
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
    if (!kind.checkedIfUnreadable) this.checked = "yes";
    if (unreadable === undefined) kind.read(this);
    else this.refuse(kind, unreadable);
  }

  private refuse({ checkedIfUnreadable, defines }: FileKind, reason: string): void {
    const start = { start: 0, end: 0 };
    this.checked = checkedIfUnreadable?.(this.file) ?? "yes";
    if (this.checked === "no") return;
    this.report("unreadable-file", start, reason);
    if (defines) addUnknown(this, start, defines === "anything" ? undefined : defines);
  }
}
