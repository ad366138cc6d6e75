import { lastAtOrBefore } from "../text/span.ts";

/** One arm of an `if`, `range` or `with`. Text outside every block is in no branch. */
export interface Branch {
  readonly parent: Branch | undefined;
  /** What must hold for the arm to print, including the arms around it. */
  readonly condition: string;
}

/** Whether text in one branch is sure to be there whenever text in the other is. */
export function branchesMeet(a: Branch | undefined, b: Branch | undefined): boolean {
  return encloses(a, b) || encloses(b, a);
}

/** Whether text in the branch may be printed many times. */
export function isInRange(branch: Branch | undefined): boolean {
  return /\/range\b/.test(branch?.condition ?? "");
}

function encloses(outer: Branch | undefined, inner: Branch | undefined): boolean {
  for (let branch = inner; branch; branch = branch.parent) if (branch.condition === outer?.condition) return true;
  return outer === undefined;
}

/** The branch at each offset of a file. */
export class BranchMap {
  private readonly offsets: number[] = [];
  private readonly branches: (Branch | undefined)[] = [];

  enter(offset: number, branch: Branch | undefined): void {
    this.offsets.push(offset);
    this.branches.push(branch);
  }

  get isEmpty(): boolean {
    return this.offsets.length === 0;
  }

  at(offset: number): Branch | undefined {
    return this.isEmpty ? undefined : this.branches[lastAtOrBefore(this.offsets, offset)];
  }

  /** Whether a branch begins or ends strictly between two offsets. */
  changesWithin(start: number, end: number): boolean {
    return !this.isEmpty && lastAtOrBefore(this.offsets, start) !== lastAtOrBefore(this.offsets, end - 1);
  }
}
