import {
  compareText,
  findingOf,
  type Agent,
  type AgentRuntime,
  type CrewRuntime,
  type FileSummary,
  type Finding,
  type Index,
  type IndexKey,
  type ProjectEnvironment,
  type ProjectReport,
  type ProjectView,
  type Resource,
} from "@adl/model";
import { appendTo } from "@adl/util";
import { Dependencies } from "./dependencies.ts";
import { hooksOf, type Hooks } from "./hooks.ts";
import { IndexStore } from "./index-store.ts";

/**
 * Runs the project rules, and after an edit only those that it may affect. The work comes in units, each named by a
 * string: `f<path>` for the resources of a file, and `g<rule number>:<key>` for a group.
 */
export class RuleRunner implements ProjectView {
  readonly crewRuntime: CrewRuntime | undefined;
  private readonly hooks: Hooks;
  private readonly stores = new Map<Index<never>, IndexStore>();
  private readonly memos = new Map<string, unknown>();
  private readonly dirty = new Set<string>();
  /** The findings of each unit by the path that they are in, and the other way round. */
  private readonly pathsByUnit = new Map<string, string[]>();
  private readonly findingsByPath = new Map<string, Map<string, Finding[]>>();
  private dependencies: Dependencies | undefined;
  private sorted: Resource[] | undefined;
  private kinds: Set<Resource["kind"]> | undefined;
  private hasRun = false;
  private asker: string | undefined;
  private ruleId = "";
  private found: Finding[] = [];

  constructor(
    readonly environment: ProjectEnvironment,
    private readonly summaries: ReadonlyMap<string, FileSummary>,
    private readonly isIncremental: boolean,
  ) {
    this.hooks = hooksOf(environment.registry);
    this.crewRuntime = environment.registry.hosts.find(({ crews }) => crews)?.crews;
  }

  runtimeOf(agent: Agent): AgentRuntime | undefined {
    return this.environment.registry.hosts.find(({ name }) => name === agent.host)?.agents;
  }

  lookup<Member extends Resource>(index: Index<Member>, key: IndexKey): readonly Member[] {
    const store = this.storeOf(index);
    if (this.asker !== undefined) this.dependencies?.record(this.asker, `${store.id}:${key}`);
    return store.get(key) as readonly Member[];
  }

  memo<Result>(key: string, compute: () => Result): Result {
    const { asker } = this;
    if (asker !== undefined) this.dependencies?.record(asker, `m${key}`);
    let result = this.memos.get(key);
    if (result === undefined && !this.memos.has(key)) {
      this.asker = `m${key}`;
      this.memos.set(key, (result = compute()));
      this.asker = asker;
    }
    return result as Result;
  }

  /** To be called once `summaries` holds the file's new state. */
  fileChanged(path: string, removed: readonly Resource[], added: readonly Resource[]): void {
    this.sorted = this.kinds = undefined;
    // Shared results hold resources, whose positions may have moved even if nothing else did.
    if (this.memos.size > 0) this.memos.clear();
    if (!this.dependencies) {
      if (this.stores.size > 0) this.stores.clear();
      this.hasRun = false;
      return;
    }
    this.dependencies.sweep();
    this.dirty.add(`f${path}`);
    this.invalidate(`p${path}`);
    for (const [index, store] of this.stores) {
      for (const key of store.replace(removed, added)) {
        this.invalidate(`${store.id}:${key}`);
        this.hooks.group.forEach(({ run }, number) => run.index === index && this.dirty.add(`g${number}:${key}`));
      }
    }
  }

  /** Brings all findings up to date, and adds the paths whose findings may have changed. */
  settle(changed: Set<string>): void {
    if (!this.hasRun) this.runAll(changed);
    for (const unit of this.dirty) this.run(unit, changed);
    this.dirty.clear();
  }

  findingsIn(path: string): Finding[] {
    const units = this.findingsByPath.get(path);
    return units ? [...units.values()].flat() : [];
  }

  /** Every resource, in the order of paths. */
  get resources(): readonly Resource[] {
    return (this.sorted ??= [...this.summaries.keys()]
      .sort(compareText)
      .flatMap((path) => this.summaries.get(path)?.resources ?? []));
  }

  private storeOf(index: Index<never>): IndexStore {
    let store = this.stores.get(index);
    if (!store) {
      const present = (this.kinds ??= new Set(this.resources.map(({ kind }) => kind)));
      const isEmpty = index.kinds?.every((kind) => !present.has(kind));
      store = new IndexStore(this.stores.size, index as Index<Resource>, isEmpty ? [] : this.resources);
      this.stores.set(index, store);
    }
    return store;
  }

  private invalidate(key: string): void {
    for (const asker of this.dependencies?.takeAffected(key) ?? []) if (!asker.startsWith("m")) this.dirty.add(asker);
  }

  private runAll(changed: Set<string>): void {
    this.hasRun = true;
    this.pathsByUnit.clear();
    this.findingsByPath.clear();
    this.memos.clear();
    if (this.isIncremental) this.dependencies = new Dependencies();
    for (const path of this.summaries.keys()) this.run(`f${path}`, changed, path);
    this.hooks.group.forEach(({ ruleId, run }, number) => {
      if (this.isOff(ruleId)) return;
      for (const [key, members] of this.storeOf(run.index).members) {
        if (members.length >= run.minimum) this.run(`g${number}:${key}`, changed);
      }
    });
  }

  private isOff(ruleId: string): boolean {
    return this.environment.config.rules?.[ruleId] === "off";
  }

  private readonly report: ProjectReport = (location, message, details) => {
    this.found.push(findingOf(this.ruleId, location, message, details));
  };

  private run(unit: string, changed: Set<string>, path = unit.startsWith("f") ? unit.slice(1) : undefined): void {
    this.dependencies?.forget(unit);
    this.asker = unit;
    if (path === undefined) this.runGroup(unit);
    else for (const resource of this.summaries.get(path)?.resources ?? []) this.runResource(resource);
    this.asker = undefined;
    if (this.found.length > 0 || this.pathsByUnit.size > 0) this.store(unit, changed);
  }

  private runResource(resource: Resource): void {
    for (const { ruleId, run } of this.hooks.project.get(resource.kind) ?? []) {
      this.ruleId = ruleId;
      if (!this.isOff(ruleId)) run(resource, this, this.report);
    }
  }

  private runGroup(unit: string): void {
    const colon = unit.indexOf(":");
    const hook = this.hooks.group[Number(unit.slice(1, colon))];
    const members = hook && this.storeOf(hook.run.index).get(unit.slice(colon + 1));
    if (!hook || !members || members.length < hook.run.minimum || this.isOff(hook.ruleId)) return;
    this.ruleId = hook.ruleId;
    hook.run.check(members, this, this.report, unit.slice(colon + 1));
  }

  private store(unit: string, changed: Set<string>): void {
    for (const path of this.pathsByUnit.get(unit) ?? []) {
      const units = this.findingsByPath.get(path);
      units?.delete(unit);
      if (units?.size === 0) this.findingsByPath.delete(path);
      changed.add(path);
    }
    this.pathsByUnit.delete(unit);
    if (this.found.length === 0) return;

    const byPath = new Map<string, Finding[]>();
    for (const finding of this.found.splice(0)) {
      appendTo(byPath, finding.file.path, finding);
      // A finding holds positions, so it is made again whenever a file that it points into changes.
      for (const { file } of [finding, ...(finding.related ?? [])]) this.dependencies?.record(unit, `p${file.path}`);
    }
    for (const [path, findings] of byPath) {
      this.findingsByPath.set(
        path,
        (this.findingsByPath.get(path) ?? new Map<string, Finding[]>()).set(unit, findings),
      );
      changed.add(path);
    }
    this.pathsByUnit.set(unit, [...byPath.keys()]);
  }
}
