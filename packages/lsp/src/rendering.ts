// What Helm made of a chart, and which template each part of it came from.

import type { Project } from "@adl/checker";
import { type Resource } from "@adl/model";
import { mayEqual, sliceOf } from "@adl/parser";
import { appendTo } from "@adl/util";
import { writtenPathOf } from "@adl/workspace";

export class Rendering {
  private readonly byTemplate = new Map<string, Resource[]>();

  constructor(readonly output: Project) {
    for (const made of output.resources) appendTo(this.byTemplate, writtenPathOf(made.file), made);
  }

  /** None if the values leave it out, and several if it stands in a `range`. */
  madeFrom(written: Project, template: Resource): Resource[] {
    return (this.byTemplate.get(template.file.path) ?? []).filter(
      (made) => mayBeSame(template, made) && this.templateOf(written, made)?.start === template.start,
    );
  }

  /** Where names do not tell, the fixed lines do, or else the order. */
  templateOf(written: Project, made: Resource): Resource | undefined {
    const path = writtenPathOf(made.file);
    const candidates = written.summaryOf(path)?.resources.filter((each) => mayBeSame(each, made)) ?? [];
    if (candidates.length < 2) return candidates[0];
    const printed = new Set(linesOf(made));
    const scores = candidates.map((each) => {
      const fixed = linesOf(each).filter((line) => !line.includes("{{"));
      return fixed.reduce((score, line) => score + (printed.has(line) ? 1 : -1), 0);
    });
    const highest = Math.max(...scores);
    const best = candidates.filter((_, at) => scores[at] === highest);
    const alike = this.byTemplate.get(path)?.filter((each) => best.some((one) => mayBeSame(one, each)));
    return best[alike?.indexOf(made) ?? 0] ?? best.at(-1);
  }
}

function mayBeSame(template: Resource, made: Resource): boolean {
  return template.kind === made.kind && mayEqual(template.name, made.name);
}

function linesOf({ file, extent }: Resource): string[] {
  return sliceOf(file.text, extent)
    .split("\n")
    .map((line) => line.trim());
}
