import type { Environment } from "../environment.ts";
import type { Resource, ResourceKind, ResourceOf } from "../model/resources.ts";

export type IndexKey = string | number;

/** A way to find resources by key. It is built when first used, and kept up to date from then on. */
export interface Index<Member extends Resource> {
  /** The only kinds that have keys, if that is known. */
  readonly kinds?: readonly ResourceKind[];
  /** Those of an index that a `group` rule uses are strings. */
  readonly keys: (resource: Resource) => readonly IndexKey[];
  /**
   * All that users of the index read from a member, positions aside. An edit that leaves it the same checks none of
   * them again. Without one, any edit of a member's file does.
   */
  readonly signature?: (member: Member) => string;
}

const NO_KEYS: readonly string[] = [];

export function defineIndex<Kind extends ResourceKind>(
  kinds: readonly Kind[],
  keys: (resource: ResourceOf<Kind>) => readonly string[],
  signature?: (resource: ResourceOf<Kind>) => string,
): Index<ResourceOf<Kind>> {
  const accepted: readonly ResourceKind[] = kinds;
  return {
    kinds,
    keys: (resource) => (accepted.includes(resource.kind) ? keys(resource as ResourceOf<Kind>) : NO_KEYS),
    ...(signature && { signature }),
  };
}

/** What a project rule may ask. Every answer is recorded, so that the rule runs again only when one changes. */
export interface ProjectView {
  readonly environment: Environment;
  /** In the order of their paths, and of their places in a file. */
  lookup<Member extends Resource>(index: Index<Member>, key: IndexKey): readonly Member[];
  /** Shares a result that many resources need. `key` must name the computation as well as its input. */
  memo<Result>(key: string, compute: () => Result): Result;
}
