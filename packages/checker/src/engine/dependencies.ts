import { addTo } from "@adl/util";

/** Which computations asked for which keys. Both are named by strings, and a computation may be a key of others. */
export class Dependencies {
  private readonly askers = new Map<string, Set<string>>();
  private readonly asked = new Map<string, Set<string>>();
  private readonly unasked = new Set<string>();

  record(asker: string, key: string): void {
    addTo(this.askers, key, asker);
    addTo(this.asked, asker, key);
  }

  forget(asker: string): void {
    for (const key of this.asked.get(asker) ?? []) {
      const askers = this.askers.get(key);
      askers?.delete(asker);
      if (askers?.size !== 0) continue;
      this.askers.delete(key);
      if (this.asked.has(key)) this.unasked.add(key);
    }
    this.asked.delete(asker);
  }

  /** Drops the records of shared computations that nothing asks for any more. Their results must be gone. */
  sweep(): void {
    for (const key of this.unasked) {
      this.unasked.delete(key);
      if (!this.askers.has(key)) this.forget(key);
    }
  }

  /** Everything that asked for a key, directly or through another computation. Their records are dropped. */
  takeAffected(key: string): Set<string> {
    const affected = new Set(this.askers.get(key));
    for (const asker of affected) {
      for (const next of this.askers.get(asker) ?? []) affected.add(next);
    }
    for (const asker of affected) this.forget(asker);
    return affected;
  }
}
