import { getOrCompute } from "./collections.ts";

/** Something that several rules look at in turn. What one has worked out about it, the next need not. */
export abstract class SharedResults {
  private results: Map<unknown, unknown> | undefined;

  shared<Result>(compute: (subject: this) => Result): Result {
    return getOrCompute((this.results ??= new Map<unknown, unknown>()), compute, () => compute(this)) as Result;
  }

  /** For when the rules have run. */
  dropShared(): void {
    this.results = undefined;
  }
}
