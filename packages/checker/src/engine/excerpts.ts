import { type Excerpt, type FileSummary, type Finding, type ReadContext } from "@adl/model";
import { addTo } from "@adl/util";

export type AskedExcerpts = (target: string) => readonly Excerpt<ReadContext>[];

/** Which files ask for text in others, and which must be read again because that has changed. */
export class ExcerptIndex {
  /** Reading waits until a result is wanted, so that a values file is not read again for each template. */
  readonly stale = new Set<string>();
  /** By target, then by id, then by the path that asks. */
  private readonly asked = new Map<string, Map<string, Map<string, Excerpt<ReadContext>>>>();
  private readonly providers = new Map<string, Set<string>>();
  private readonly holders = new Map<string, Set<string>>();

  readonly askedOf: AskedExcerpts = (target) =>
    [...(this.asked.get(target)?.values() ?? [])].flatMap((askers) => askers.values().next().value ?? []);

  missingIn({ excerpts }: FileSummary): Finding[] {
    return excerpts.asked.flatMap(({ id, ifMissing }) => (ifMissing && !this.holders.get(id)?.size ? [ifMissing] : []));
  }

  /** Adds to `changed` the files whose `missingIn` may differ. */
  replace(path: string, old: FileSummary | undefined, summary: FileSummary | undefined, changed: Set<string>): void {
    const [before, after] = [old?.excerpts, summary?.excerpts];
    for (const target of before?.provided ?? []) this.providers.get(target)?.delete(path);
    for (const target of after?.provided ?? []) addTo(this.providers, target, path);
    for (const id of before?.found ?? []) this.holders.get(id)?.delete(path);
    for (const id of after?.found ?? []) addTo(this.holders, id, path);
    for (const target of new Set([...(before?.provided ?? []), ...(after?.provided ?? [])])) {
      for (const askers of this.asked.get(target)?.values() ?? [])
        for (const asker of askers.keys()) changed.add(asker);
    }
    for (const excerpt of after?.asked ?? []) this.ask(path, excerpt);
    const kept = new Set(after?.asked.map(({ id }) => id));
    for (const excerpt of before?.asked ?? []) if (!kept.has(excerpt.id)) this.withdraw(path, excerpt);
  }

  private ask(path: string, excerpt: Excerpt<ReadContext>): void {
    const byId = this.asked.get(excerpt.target) ?? new Map<string, Map<string, Excerpt<ReadContext>>>();
    const askers = byId.get(excerpt.id) ?? new Map<string, Excerpt<ReadContext>>();
    if (askers.size === 0) this.outdate(excerpt);
    this.asked.set(excerpt.target, byId.set(excerpt.id, askers.set(path, excerpt)));
  }

  private withdraw(path: string, excerpt: Excerpt<ReadContext>): void {
    const askers = this.asked.get(excerpt.target)?.get(excerpt.id);
    if (askers?.delete(path) && askers.size === 0) this.outdate(excerpt);
  }

  private outdate({ target, isFile }: Excerpt<ReadContext>): void {
    for (const path of isFile ? [target] : (this.providers.get(target) ?? [])) this.stale.add(path);
  }
}
