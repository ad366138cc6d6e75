// A finding about two places is reported at one, and the user may be typing at the other. This finds it from there.

import { type Diagnostic as Finding } from "@adl/model";
import { addTo } from "@adl/util";

export class Counterparts {
  /** By the path that they are reported in. */
  private readonly findings = new Map<string, readonly Finding[]>();
  /** For each path, those whose findings point into it. */
  private readonly pointers = new Map<string, Set<string>>();

  /** Takes all of a file's findings, and gives the paths that they pointed or now point into. */
  update(path: string, all: readonly Finding[]): string[] {
    const targetsOf = (findings: readonly Finding[] = []): string[] =>
      findings.flatMap(({ related = [] }) => related.map(({ file }) => file.path));
    const linked = all.filter(({ related }) => related?.length);
    const [before, after] = [targetsOf(this.findings.get(path)), targetsOf(linked)];
    for (const target of before) this.pointers.get(target)?.delete(path);
    for (const target of after) addTo(this.pointers, target, path);
    if (linked.length > 0) this.findings.set(path, linked);
    else this.findings.delete(path);
    return [...before, ...after];
  }

  pointingInto(path: string): Finding[] {
    return [...(this.pointers.get(path) ?? [])].sort().flatMap((from) => this.findings.get(from) ?? []);
  }
}
