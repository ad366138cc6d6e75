// The engine. Each file is read and checked on its own (analyze.ts), which leaves a small summary. The rules that need
// several files then run over the summaries (rule-runner.ts), and after an edit only those whose lookups changed.

import {
  defineIndex,
  shareNamespace,
  type ConfigMap,
  type Diagnostic,
  type FileSummary,
  type Finding,
  type ProjectEnvironment,
  type ProjectView,
  type Resource,
  type ResourceKind,
  type Severity,
  type SourceFile,
} from "@adl/model";
import { addTo } from "@adl/util";
import { ReviewFindings } from "../review/findings.ts";
import { analyzeFile } from "./analyze.ts";
import { toDiagnostics } from "./diagnostics.ts";
import { ExcerptIndex } from "./excerpts.ts";
import { RuleRunner } from "./rule-runner.ts";

const crewResources = defineIndex(
  ["skill", "module", "agent", "crew", "scenario", "other"],
  (resource) => (isOfCrew(resource) ? [""] : []),
  () => "",
);

function isOfCrew(resource: Resource): boolean {
  if (resource.kind === "agent") return resource.joinsCrew;
  return resource.kind === "scenario" ? resource.format === "manifest" : resource.format !== "skill-md";
}

const agentsByConfigMap = defineIndex(["agent"], ({ configMaps }) => configMaps);

/** The files of one project, with their findings kept up to date as files are set and removed. */
export class Project {
  private readonly summaries = new Map<string, FileSummary>();
  private readonly runner: RuleRunner;
  /** For each path whose existence some file asked about, those files. */
  private readonly probers = new Map<string, Set<string>>();
  /** For each file that holds a prompt, the files of the agents that name it. */
  private readonly promptUsers = new Map<string, Set<string>>();
  private readonly excerpts = new ExcerptIndex();
  private readonly filesOfCrews = new Set<string>();
  private readonly configMapFiles = new Set<string>();
  private readonly review: ReviewFindings | undefined;
  private reviewFindings: ReadonlyMap<string, readonly Finding[]> = new Map();
  private isReviewPlaced = false;
  private changed = new Set<string>();
  private hasSettled = false;
  private hadCrew = false;

  /** An incremental project records what each rule looks up, which pays off from the second check on. */
  constructor(
    readonly environment: ProjectEnvironment,
    isIncremental = false,
  ) {
    this.runner = new RuleRunner(environment, this.summaries, isIncremental);
    this.review = environment.inspect ? undefined : ReviewFindings.of(environment);
    // Like a file that is asked for an excerpt, each is read once the others are.
    for (const path of this.review?.otherPaths ?? []) this.excerpts.stale.add(path);
  }

  /** For the queries of the model. */
  get view(): ProjectView {
    this.readExcerpts();
    return this.runner;
  }

  /** Every resource, in the order of paths. */
  get resources(): readonly Resource[] {
    this.readExcerpts();
    return this.runner.resources;
  }

  paths(): IterableIterator<string> {
    this.readExcerpts();
    return this.summaries.keys();
  }

  summaryOf(path: string): FileSummary | undefined {
    return this.summaries.get(path);
  }

  /** Whether the file is one that we check, as opposed to one that only lends names. */
  checks(path: string): boolean {
    this.readExcerpts();
    const checked = this.summaries.get(path)?.checked;
    return checked === "yes" || (checked === "with-crew" ? this.hasCrew() : this.promptMapsIn(path).length > 0);
  }

  /** Adds or replaces a file, and reads the files that it includes. With `keepSyntax` its summary has the trees. */
  setFile(file: SourceFile, keepSyntax = false): FileSummary {
    const summary = this.analyze(file, keepSyntax, this.summaries.get(file.path));
    const pending = [summary];
    for (const next of pending) {
      const { path } = next.file;
      const isNeeded =
        next.checked !== "no" ||
        next.resources.length > 0 ||
        next.probes.length > 0 ||
        next.excerpts.provided.length > 0;
      this.replace(path, isNeeded ? next : undefined);
      for (const resource of next.resources) {
        for (const { target } of ("body" in resource ? resource.body?.includes : undefined) ?? []) {
          if (target === undefined || this.summaries.has(target) || pending.some(({ file }) => file.path === target))
            continue;
          pending.push(this.analyze(this.environment.files.read(target)));
        }
      }
    }
    return summary;
  }

  removeFile(path: string): void {
    this.replace(path, undefined);
  }

  /** Checks again the files that link to or include a path which has just been created or deleted. */
  pathChanged(path: string): void {
    const affected = [...this.probers].filter(
      ([probed]) => probed === path || probed.startsWith(`${path}/`) || path.startsWith(`${probed}/`),
    );
    for (const prober of new Set(affected.flatMap(([, probers]) => [...probers]))) {
      const summary = this.summaries.get(prober);
      if (summary) this.setFile(summary.file, summary.syntax !== undefined);
    }
  }

  /** The file with its trees, parsed again unless they were kept. */
  syntaxOf(path: string): FileSummary | undefined {
    this.readExcerpts();
    const summary = this.summaries.get(path);
    return !summary || summary.syntax ? summary : this.analyze(summary.file, true);
  }

  diagnosticsOf(path: string, lowest?: Severity): Diagnostic[] {
    this.readExcerpts();
    this.settle();
    const summary = this.summaries.get(path);
    if (!summary || (summary.checked !== "yes" && !this.checks(path))) return [];
    const found = [
      ...this.runner.findingsIn(path),
      ...this.excerpts.missingIn(summary),
      ...(this.reviewFindings.get(path) ?? []),
    ];
    for (const configMap of this.promptMapsIn(path)) found.push(...configMap.promptFindings());
    const isClean = found.length + summary.findings.length + summary.ignores.length === 0;
    return isClean ? [] : toDiagnostics(summary, found, this.environment, lowest);
  }

  /** The paths whose diagnostics may differ since the last call. */
  takeChanged(): Set<string> {
    this.readExcerpts();
    this.settle();
    const { changed } = this;
    if (this.filesOfCrews.size > 0 && this.hadCrew !== this.hasCrew()) {
      this.hadCrew = !this.hadCrew;
      for (const path of this.filesOfCrews) changed.add(path);
    }
    this.changed = new Set();
    this.hasSettled = true;
    return changed;
  }

  private settle(): void {
    this.runner.settle(this.changed);
    if (!this.review || this.isReviewPlaced) return;
    const read = (path: string): SourceFile => this.summaries.get(path)?.file ?? this.environment.files.read(path);
    const placed = this.review.byPath(this.runner, this.runner.resources, read);
    for (const path of [...this.reviewFindings.keys(), ...placed.keys()]) this.changed.add(path);
    this.reviewFindings = placed;
    this.isReviewPlaced = true;
  }

  /** The ConfigMaps of a file that some agent takes its prompt from. */
  private promptMapsIn(path: string): ConfigMap[] {
    const summary = this.configMapFiles.has(path) && this.summaries.get(path);
    if (!summary) return [];
    const isNamed = (map: ConfigMap): boolean =>
      this.runner.lookup(agentsByConfigMap, map.name).some((agent) => shareNamespace(agent, map));
    return summary.resources.filter((resource) => resource.kind === "config-map").filter(isNamed);
  }

  private analyze(file: SourceFile, keepSyntax = false, earlier?: FileSummary): FileSummary {
    const isPromptFile = this.promptUsers.has(file.path);
    return analyzeFile(file, this.environment, {
      keepSyntax,
      isPromptFile,
      isCited: this.review?.otherPaths.has(file.path),
      askedOf: this.excerpts.askedOf,
      earlier,
    });
  }

  /** The formatter takes each file on its own, and is not shown it twice. */
  private readExcerpts(): void {
    if (this.environment.inspect) return;
    const { stale } = this.excerpts;
    for (const path of stale) {
      stale.delete(path);
      const known = this.summaries.get(path);
      if (known) this.setFile(known.file, known.syntax !== undefined);
      else if (this.environment.files.exists(path)) this.setFile(this.environment.files.read(path));
    }
  }

  /** A file is read anew when it becomes some agent's prompt, and when it no longer is. */
  private followPromptFiles(user: string, before: readonly string[] = [], after: readonly string[] = []): void {
    for (const path of new Set([...before, ...after])) {
      const wasPrompt = this.promptUsers.has(path);
      if (after.includes(path)) addTo(this.promptUsers, path, user);
      else if (this.promptUsers.get(path)?.delete(user) && this.promptUsers.get(path)?.size === 0)
        this.promptUsers.delete(path);
      const known = this.summaries.get(path);
      if (path === user || wasPrompt === this.promptUsers.has(path) || (wasPrompt && !known)) continue;
      this.setFile(known?.file ?? this.environment.files.read(path), known?.syntax !== undefined);
    }
  }

  private hasCrew(): boolean {
    return this.runner.lookup(crewResources, "").length > 0;
  }

  private replace(path: string, summary: FileSummary | undefined): void {
    const old = this.summaries.get(path);
    if (!old && !summary) return;
    for (const probed of old?.probes ?? []) {
      const probers = this.probers.get(probed);
      if (probers?.delete(path) && probers.size === 0) this.probers.delete(probed);
    }
    for (const probed of summary?.probes ?? []) addTo(this.probers, probed, path);
    if (summary) this.summaries.set(path, summary);
    else this.summaries.delete(path);
    if (summary?.checked === "with-crew") this.filesOfCrews.add(path);
    else this.filesOfCrews.delete(path);
    const holds = (kind: ResourceKind, from?: FileSummary): boolean =>
      from?.resources.some((resource) => resource.kind === kind) ?? false;
    if (holds("config-map", summary)) this.configMapFiles.add(path);
    else this.configMapFiles.delete(path);
    if (this.hasSettled && (holds("agent", old) || holds("agent", summary))) {
      for (const other of this.configMapFiles) this.changed.add(other);
    }
    this.changed.add(path);
    this.isReviewPlaced = false;
    this.runner.fileChanged(path, old?.resources ?? [], summary?.resources ?? []);
    this.excerpts.replace(path, old, summary, this.changed);
    this.followPromptFiles(path, old?.promptFiles, summary?.promptFiles);
  }
}
