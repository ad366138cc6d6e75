// Leads from a template's actions to the texts that they print, and back.

import { fileNameOf, joinPath } from "../paths/paths.ts";
import type { Body, Print } from "./body.ts";
import type { Fragment } from "./resources.ts";
import { defineIndex, type ProjectView } from "./view.ts";

const byExcerpt = defineIndex(["fragment"], ({ printed }) => (printed ? [printed.id] : []));

/** By the ids of the excerpts that they print. */
export const printers = defineIndex(
  ["skill", "module", "fragment", "agent"],
  ({ body }) => body?.prints?.flatMap(({ ids }) => ids) ?? [],
);

/** Several values files may give a text, and no cluster gets two. The one that counts is the one that a build would use. */
export function printedBy(project: ProjectView, { ids }: Print): Fragment[] {
  const { root, configFolder = root, config } = project.environment;
  const configured = [config.helm?.values ?? []].flat().map((path) => joinPath(configFolder, path));
  const rankOf = ({ file: { path } }: Fragment): number =>
    2 * (configured.indexOf(path) + 1) + Number(fileNameOf(path) === "values.yaml");
  return ids.flatMap((id) => {
    const all = project.lookup(byExcerpt, id);
    const best = all.reduce<Fragment | undefined>((a, b) => (a && rankOf(a) >= rankOf(b) ? a : b), undefined);
    return all.filter(({ file }) => file === best?.file);
  });
}

/** The bodies, and all that they print, each once. */
export function withPrinted(project: ProjectView, bodies: readonly Body[]): readonly Body[] {
  if (!bodies.some(({ prints }) => prints)) return bodies;
  const all = new Set(bodies);
  for (const { prints = [] } of all)
    for (const print of prints) for (const { body } of printedBy(project, print)) all.add(body);
  return [...all];
}
