import { isSlip } from "@adl/parser";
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
  for (let start = 0; start < name.length;) {
    const hyphen = name.indexOf("-", start);
    const end = hyphen < 0 ? name.length : hyphen;
    if (end - start === name.length || keys.length > 8) break;
    keys.push(name.slice(0, start) + name.slice(start, end).replace(/\D+/g, "") + name.slice(end));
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
  private byKey: Map<string, string[]> | undefined;

  constructor(readonly names: ReadonlySet<string>) {}

  meantBy(written: string): string | undefined {
    if (this.names.size <= FEW) {
      for (const name of this.names) if (isMisspelling(written, name)) return name;
      return undefined;
    }
    if (!this.byKey) {
      this.byKey = new Map();
      for (const name of this.names) for (const key of slipKeys(name)) appendTo(this.byKey, key, name);
    }
    return slipKeys(written)
      .flatMap((key) => this.byKey?.get(key)?.slice(0, MOST_COMPARED) ?? [])
      .find((name) => isMisspelling(written, name));
  }
}

const FEW = 32;
const MOST_COMPARED = 2000;

const named: Index<Resource> = {
  keys: ({ kind }) => (NAMED_KINDS.has(kind) ? [""] : []),
  signature: ({ name }) => name,
};

function projectNames(project: ProjectView): { set: NameSet; meant: Map<string, string | undefined> } {
  return project.memo("names", () => {
    const names = new Set(project.lookup(named, "").map(({ name }) => name));
    for (const name of project.environment.config.external ?? []) names.add(name);
    return { set: new NameSet(names), meant: new Map<string, string | undefined>() };
  });
}

export function isProjectName(project: ProjectView, name: string): boolean {
  return projectNames(project).set.names.has(name);
}

/** The module, skill or agent that a name is one slip away from. */
export function projectNameNear(project: ProjectView, name: string): string | undefined {
  const { set, meant } = projectNames(project);
  if (!meant.has(name)) meant.set(name, set.meantBy(name));
  return meant.get(name);
}
