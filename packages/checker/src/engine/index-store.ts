import { compareLocations, type Index, type IndexKey, type Resource } from "@adl/model";
import { countLeading } from "@adl/parser";

const NONE: readonly never[] = [];

/** The contents of one index. */
export class IndexStore {
  readonly members = new Map<IndexKey, Resource[]>();

  constructor(
    readonly id: number,
    private readonly index: Index<Resource>,
    resources: Iterable<Resource>,
  ) {
    for (const resource of resources) fileUnder(this.members, index.keys(resource), resource);
  }

  get(key: IndexKey): readonly Resource[] {
    return this.members.get(key) ?? NONE;
  }

  /** Swaps one file's resources for its new ones, and gives the keys whose members differ in a way that matters. */
  replace(removed: readonly Resource[], added: readonly Resource[]): IndexKey[] {
    const before = new Map<IndexKey, Resource[]>();
    const after = new Map<IndexKey, Resource[]>();
    for (const resource of removed) fileUnder(before, this.index.keys(resource), resource);
    for (const resource of added) fileUnder(after, this.index.keys(resource), resource);
    const path = (removed[0] ?? added[0])?.file.path ?? "";
    return [...new Set([...before.keys(), ...after.keys()])].filter((key) => {
      const [old, fresh] = [before.get(key) ?? NONE, after.get(key) ?? NONE];
      const members = this.get(key);
      const at = countLeading(members, ({ file }) => file.path < path);
      const updated = members.slice(0, at).concat(fresh.toSorted(compareLocations), members.slice(at + old.length));
      if (updated.length > 0) this.members.set(key, updated);
      else this.members.delete(key);
      return !this.isSame(old, fresh);
    });
  }

  private isSame(old: readonly Resource[], fresh: readonly Resource[]): boolean {
    const { signature } = this.index;
    if (!signature || old.length !== fresh.length) return false;
    return old.every((resource, at) => signature(resource) === signature(fresh[at] as Resource));
  }
}

function fileUnder(members: Map<IndexKey, Resource[]>, keys: readonly IndexKey[], resource: Resource): void {
  for (const key of keys) {
    const filed = members.get(key);
    if (!filed) members.set(key, [resource]);
    else if (filed[filed.length - 1] !== resource) filed.push(resource);
  }
}
