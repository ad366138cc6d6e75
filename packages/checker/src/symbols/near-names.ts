import { folderOf, type Index, type Mention, type ProjectView, type Resource } from "@adl/model";
import { isSlip, SlipIndex } from "@adl/parser";
import { KEY_MASK, mix } from "@adl/util";

const NAMED_KINDS: ReadonlySet<Resource["kind"]> = new Set(["skill", "module", "agent"]);

const MOST_PARTS = 9;

/**
 * Hashes that two hyphenated names share if one is a slip of the other. The first is of the name without its hyphens.
 * Each of the rest leaves out the letters of one part, since a slip changes only one, and never its digits.
 */
function slipKeys(name: string): number[] {
  const keys = [0];
  let [unhyphenated, allParts, part, digits] = [0, 0, 1, 1];
  for (let at = 0; at <= name.length; at++) {
    const code = at < name.length ? name.charCodeAt(at) : 45;
    if (code === 45) {
      allParts = (allParts + part) | 0;
      if (keys.length <= MOST_PARTS) keys.push((digits - part) | 0);
      part = digits = mix(keys.length, 45);
    } else {
      unhyphenated = mix(unhyphenated, code);
      part = mix(part, code);
      if (code >= 48 && code <= 57) digits = mix(digits, code);
    }
  }
  if (keys.length === 2) keys.pop();
  return keys.map((key, at) => (at === 0 ? unhyphenated : key + allParts) & KEY_MASK);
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
  private readonly names: ReadonlySet<string>;
  private readonly slips: SlipIndex;

  constructor(names: readonly string[]) {
    this.names = new Set(names);
    this.slips = new SlipIndex(names);
  }

  has(name: string): boolean {
    return this.names.has(name);
  }

  meantBy(written: string): string | undefined {
    return this.slips.find(written, (name) => isMisspelling(written, name));
  }
}

const MOST_COMPARED = 2000;

/** A SKILL.md goes to its host with only the skills beside it, so it knows no other names, and no other file knows its. */
function audienceOf({ format, file }: Resource): string {
  return format === "skill-md" ? folderOf(folderOf(file.path)) : "";
}

/** By key, so that an edit of one name checks again only the files that mention something like it. */
const named: Index<Resource> = {
  keys: (resource) => (NAMED_KINDS.has(resource.kind) ? slipKeys(resource.name) : []),
  signature: ({ name, format }) => `${format}/${name}`,
};

/** The module, skill or agent that a name in a resource's rules is a slip of. Nothing if something has that name. */
export function nameMeantBy(project: ProjectView, resource: Resource, mention: Mention): string | undefined {
  const { name: written, localSlip } = mention;
  const { near, external } = project.memo(`near:${written}`, () => {
    const isNear = (name: string): boolean => name === written || isMisspelling(written, name);
    const candidates = slipKeys(written).flatMap((key) => project.lookup(named, key).slice(0, MOST_COMPARED));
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
