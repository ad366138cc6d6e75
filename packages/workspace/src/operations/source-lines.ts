// From the lines of a finished text back to the files that their authors edit.

import { expandBody, originsOf, type AsWritten } from "@adl/compiler";
import { locationOf, type Location, type ProjectView, type Resource } from "@adl/model";
import { LineIndex, mayEqual } from "@adl/parser";
import { appendTo } from "@adl/util";
import { writtenPathOf } from "../files/helm.ts";
import { SourceMap } from "../files/source-map.ts";
import type { RenderedSelection } from "../projects/rendered.ts";
import type { Loaded } from "./inputs.ts";

/** Leads from a resource that Helm or kustomize has made to the one that its author wrote. */
export function asWrittenIn(inputs: readonly RenderedSelection[], project: ProjectView): AsWritten {
  const { unrendered, kustomized } = inputs.find((input) => input.project.view === project) ?? {};
  const textOf = (resource: Resource): unknown =>
    resource.kind === "config-map"
      ? [...resource.data.values()].map(({ text }) => text).join()
      : "body" in resource && resource.body?.content.text;
  return (resource) => {
    const siblings =
      resource.file.origin === "rendered" ? unrendered?.summaryOf(writtenPathOf(resource.file))?.resources : undefined;
    // What a patch or a generator has brought is in no line of that file.
    const alike = siblings?.filter(
      (each) => each.kind === resource.kind && (!kustomized || textOf(each) === textOf(resource)),
    );
    const template =
      alike?.find(({ name }) => name === resource.name) ??
      alike?.find(({ name }) => (kustomized ? resource.name.includes(name) : mayEqual(name, resource.name)));
    return template && unrendered ? { resource: template, project: unrendered.view } : { resource, project };
  };
}

export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

/** For each line of a text, where it is written. `from` are the agent and its sources, or the skills, or a catalog's members. */
export function sourceLinesOf(
  { cwd, inputs }: Loaded,
  project: ProjectView,
  from: readonly Resource[],
  text: string,
  kind: "prompt" | "catalog",
): (SourceLine | null)[] {
  const asWritten = asWrittenIn(inputs, project);
  const sourceMap = new SourceMap(cwd);
  const origins =
    kind === "catalog" ? catalogOrigins(from, text, asWritten) : promptOrigins(project, from, text, asWritten);
  return origins.map((origin) => {
    const file = origin && sourceMap.show(origin.file);
    return file ? { file: file.name, line: file.rangeOf(origin).line } : null;
  });
}

function promptOrigins(
  project: ProjectView,
  from: readonly Resource[],
  text: string,
  asWritten: AsWritten,
): (Location | undefined)[] {
  const [agent] = from;
  if (agent?.kind === "agent") return originsOf(project, agent, text, asWritten);
  // The host puts lines of its own around the skills.
  const origins: (Location | undefined)[] = text.split("\n").map(() => undefined);
  const lines = new LineIndex(text);
  let end = text.length;
  for (const skill of from.filter((resource) => resource.kind === "skill").reverse()) {
    const body = expandBody(project, skill.body);
    end = text.lastIndexOf(body, end - body.length);
    const first = lines.positionAt(end).line - 1;
    originsOf(project, skill, body, asWritten).forEach((origin, at) => (origins[first + at] ??= origin));
  }
  return origins;
}

/** A line of a catalog starts with its member's name. */
function catalogOrigins(members: readonly Resource[], text: string, asWritten: AsWritten): (Location | undefined)[] {
  const byName = new Map<string, Resource[]>();
  for (const member of members) appendTo(byName, member.name, member);
  return text.split("\n").map((line) => {
    const member = byName.get(/^- ([^\s:]+)/.exec(line)?.[1] ?? "")?.shift();
    const written = member && asWritten(member).resource;
    return written?.kind === "skill" ? locationOf(written.file, written.description) : written;
  });
}
