// Where each line of a finished prompt was written. Hosts expand includes and templates in their own ways, so the
// lines are matched by their words, and no expansion has to keep track of them.

import {
  locate,
  modulesOf,
  promptSourcesOf,
  type Body,
  type Location,
  type ProjectView,
  type Resource,
  type SourceFile,
} from "@adl/model";
import { countLeading, hasHole, mayEqual, toFileSpan, type MappedText } from "@adl/parser";
import { appendTo } from "@adl/util";
import { bodiesOf, canExpand, includedBody } from "./expand.ts";

export interface Origin extends Location {
  /** The module, skill or other resource that holds the line, or includes it. */
  readonly owner: Resource;
}

/** The resource as its author wrote it, with the project that it is in. They differ for what Helm has rendered. */
export type AsWritten = (resource: Resource) => { readonly resource: Resource; readonly project: ProjectView };

interface WrittenLine extends Origin {
  /** Trimmed. It holds a `HOLE` where a template decides a part of it. */
  readonly words: string;
}

/** How far ahead a line with a template's action in it is looked for. */
const MOST_SKIPPED = 200;

/** One origin for each line of the prompt of an agent, or the body of a skill or a module. A blank line has none. */
export function originsOf(
  project: ProjectView,
  reader: Resource,
  text: string,
  asWritten: AsWritten,
): (Origin | undefined)[] {
  const owners =
    reader.kind !== "agent"
      ? [reader]
      : [...modulesOf(project, reader), ...promptSourcesOf(project, reader).filter(({ kind }) => kind !== "module")];
  const written = owners.flatMap((owner) => linesOfResource(owner, asWritten));
  const places = new Map<string, number[]>();
  written.forEach(({ words }, place) => appendTo(places, words, place));
  let next = 0;
  return text.split("\n").map((line) => {
    const words = line.trim();
    if (words === "") return undefined;
    const same = places.get(words) ?? [];
    const ahead = same[countLeading(same, (place) => place < next)];
    const nearer = written.slice(next, Math.min(ahead ?? Infinity, next + MOST_SKIPPED));
    const templated = nearer.findIndex(
      (other) => /[^\s\uFDD0]/.test(other.words) && hasHole(other.words) && mayEqual(other.words, words),
    );
    const place = templated >= 0 ? next + templated : (ahead ?? same[0]);
    if (place !== undefined) return written[(next = place + 1) - 1];
    // A line that no author wrote was printed by the nearest action.
    const action = nearer.findIndex((other) => hasHole(other.words));
    next += Math.max(0, action);
    return written[next] ?? written.at(-1);
  });
}

function linesOfResource(owner: Resource, asWritten: AsWritten): WrittenLine[] {
  const { resource, project } = asWritten(owner);
  if (resource.kind === "config-map")
    return [...resource.data.values()].flatMap((content) => linesOf(owner, resource.file, content));
  const body = "body" in resource ? resource.body : undefined;
  return body ? linesOfBody(project, owner, body) : [];
}

function linesOfBody(project: ProjectView, owner: Resource, body: Body): WrittenLine[] {
  if (body.includes.length === 0 || !canExpand(project, body)) return linesOf(owner, body.file, body.content);
  // Fragments that include each other may bring one in thousands of times, and it is read once.
  const parts = new Map(bodiesOf(project, body).map((each) => [each, partsOf(project, owner, each)]));
  const lines: WrittenLine[] = [];
  const add = (part: WrittenLine | Body): void => {
    if ("words" in part) lines.push(part);
    else parts.get(part)?.forEach(add);
  };
  add(body);
  return lines;
}

/** A body's lines, with the fragment in place of each INCLUDE. */
function partsOf(project: ProjectView, owner: Resource, body: Body): (WrittenLine | Body)[] {
  const included = new Map(
    body.includes.map((inclusion) => [locate(body, inclusion).start, includedBody(project, inclusion)]),
  );
  return linesOf(owner, body.file, body.content).map((line) => included.get(line.start) ?? line);
}

function linesOf(owner: Resource, file: SourceFile, content: MappedText): WrittenLine[] {
  return Array.from(content.text.matchAll(/\S.*/g), ({ 0: line, index }) => ({
    owner,
    file,
    words: line.trim(),
    ...toFileSpan(content, { start: index, end: index + line.length }),
  }));
}
