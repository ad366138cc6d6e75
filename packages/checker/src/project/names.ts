import { isSlip } from "@adl/parser";
import type { Mention } from "../model/body.ts";
import { folderOf } from "../model/paths.ts";
import type { Resource } from "../model/resources.ts";
import { appendTo } from "./dependencies.ts";
import type { Index, ProjectView } from "./view.ts";

const NAMED_KINDS: ReadonlySet<Resource["kind"]> = new Set(["skill", "module", "agent", "kagent-agent", "kiro-agent"]);

/**
 * Keys that two hyphenated names share if one is a slip of the other: a slip changes the letters of only one part, so
 * the other parts, and that part's digits, stay the same.
 */
function slipKeys(name: string): string[] {
  const keys: string[] = [];
  const hasDigits = /\d/.test(name);
  for (let start = 0; start < name.length;) {
    const hyphen = name.indexOf("-", start);
    const end = hyphen < 0 ? name.length : hyphen;
    if (end - start === name.length || keys.length > 8) break;
    const digits = hasDigits ? name.slice(start, end).replace(/\D+/g, "") : "";
    keys.push(name.slice(0, start) + digits + name.slice(end));
    start = end + 1;
  }
  return keys;
}

/** `health-checks` is the plural of a component `health-check`, not a slip; nor is a change of case, or `plan-b` beside `plan-a`. */
function isMisspelling(written: string, defined: string): boolean {
  if (!isSlip(written, defined) || written.toLowerCase() === defined.toLowerCase()) return false;
  if (written === `${defined}s` || written === `${defined}d`) return false;
  const parts = defined.split("-");
  return written
    .split("-")
    .every((part, at) => part === parts[at] || Math.max(part.length, parts[at]?.length ?? 0) > 2);
}

/** Finds misspellings of a fixed set of names. */
export class NameSet {
  private index: { byKey: Map<string, string[]>; meant: Map<string, string | undefined> } | undefined;

  constructor(readonly names: ReadonlySet<string>) {}

  meantBy(written: string): string | undefined {
    if (this.names.size <= FEW) {
      for (const name of this.names) if (isMisspelling(written, name)) return name;
      return undefined;
    }
    const { byKey, meant } = (this.index ??= this.buildIndex());
    if (!meant.has(written)) {
      const candidates = slipKeys(written).flatMap((key) => byKey.get(key)?.slice(0, MOST_COMPARED) ?? []);
      meant.set(
        written,
        candidates.find((name) => isMisspelling(written, name)),
      );
    }
    return meant.get(written);
  }

  private buildIndex(): NonNullable<NameSet["index"]> {
    const byKey = new Map<string, string[]>();
    for (const name of this.names) for (const key of slipKeys(name)) appendTo(byKey, key, name);
    return { byKey, meant: new Map() };
  }
}

const FEW = 32;
const MOST_COMPARED = 2000;

/** A SKILL.md goes to its host with only the skills beside it, so it knows no other names, and no other file knows its. */
function audienceOf({ format, file }: Resource): string {
  return format === "skill-md" ? folderOf(folderOf(file.path)) : "";
}

/** `slipKeys`, and a key that survives a hyphen being dropped, added or moved. */
function lookupKeys(name: string): string[] {
  return [name.replaceAll("-", ""), ...slipKeys(name)];
}

/** By key, so that an edit of one name checks again only the files that mention something like it. */
const named: Index<Resource> = {
  keys: (resource) => (NAMED_KINDS.has(resource.kind) ? lookupKeys(resource.name) : []),
  signature: ({ name, format }) => `${format}/${name}`,
};

/** The module, skill or agent that a name in a resource's rules is a slip of. Nothing if something has that name. */
export function nameMeantBy(project: ProjectView, resource: Resource, mention: Mention): string | undefined {
  const { name: written, localSlip } = mention;
  const { near, external } = project.memo(`near:${written}`, () => {
    const isNear = (name: string): boolean => name === written || isMisspelling(written, name);
    const candidates = lookupKeys(written).flatMap((key) => project.lookup(named, key).slice(0, MOST_COMPARED));
    return {
      near: candidates.filter(({ name }) => isNear(name)),
      external: project.environment.config.external?.filter(isNear) ?? [],
    };
  });
  if (near.length + external.length === 0) return localSlip;
  const audience = audienceOf(resource);
  const known = [...near.filter((other) => audienceOf(other) === audience).map(({ name }) => name), ...external];
  return known.includes(written) ? undefined : (localSlip ?? known[0]);
}
