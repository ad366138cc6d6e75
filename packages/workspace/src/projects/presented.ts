// A file's findings as a person gets them: less those that are not theirs to mend, and with the values that turn each on.

import type { Project } from "@adl/checker";
import { Conditions } from "@adl/hosts";
import { copies, packageAround, printable, printers, projectPath, type Diagnostic, type Location } from "@adl/model";
import { touches, type Span } from "@adl/parser";
import { getOrCompute } from "@adl/util";
import type { Links } from "./links.ts";

export function presented(
  project: Project,
  diagnostics: readonly Diagnostic[],
  links: Links | undefined,
): Diagnostic[] {
  const isInPackage = ({ file }: Location): boolean => packageAround(project.environment.root, file.path) !== undefined;
  const shown = diagnostics.flatMap((found) => {
    const { file, related = [], severity } = found;
    // A file that a project holds at two paths does not repeat or contradict itself.
    if (related.some((other) => links?.twinsOf(file.path).includes(other.file.path))) return [];
    if (!isInPackage(found)) return found;
    // What a package's text says to itself is for its authors, unless that stops a build.
    return severity === "error" || !related.every(isInPackage)
      ? { ...found, fix: undefined, otherFixes: undefined }
      : [];
  });
  return withConditions(project, shown);
}

/** Helm or the checker reads a template whole, so these hold whatever the values are. */
const OF_WHOLE_FILE = new Set(["invalid-template", "invalid-ignore", "stale-output"]);

/** Named templates may include each other without end. */
const DEEPEST_PRINT = 2;

export function withConditions(project: Project, diagnostics: Diagnostic[]): Diagnostic[] {
  if (diagnostics.length === 0) return diagnostics;
  const helpers = (): Location["file"][] =>
    [...project.paths()].flatMap((path) => (path.includes("/templates/") && project.summaryOf(path)?.file) || []);
  const conditions = new Conditions(helpers);
  const { view } = project;
  const printedByPath = new Map<string, (Span & { readonly id: string })[]>();
  const conditionsAt = ({ file, start }: Pick<Location, "file" | "start">, depth = 0): string[] => {
    const resources = project.summaryOf(file.path)?.resources ?? [];
    const [source] = file.path.endsWith(".adl") ? resources : [];
    const stub =
      source && view.lookup(copies, `${source.kind}/${source.name}`).find(({ copy }) => copy?.form === "stub");
    if (stub) return conditions.at(stub.file, stub.start);
    // A text that several actions print is there whenever any of them is on.
    const ids = getOrCompute(printedByPath, file.path, () =>
      resources.flatMap((each) =>
        each.kind === "fragment" && each.printed ? { ...each.extent, id: each.printed.id } : [],
      ),
    ).flatMap((text) => (touches(text, start) ? text.id : []));
    const [first = [], ...others] = (depth < DEEPEST_PRINT ? ids : []).flatMap((id) =>
      view
        .lookup(printers, id)
        .flatMap(({ file: holder, body }) =>
          (body?.prints ?? [])
            .filter((print) => print.ids.includes(id))
            .map(({ action }) => conditionsAt({ file: holder, start: action.start }, depth + 1)),
        ),
    );
    const isTemplate = file.origin === "file" && projectPath(project.environment, file.path).includes("/templates/");
    return [
      ...first.filter((each) => others.every((other) => other.includes(each))),
      ...(isTemplate ? conditions.at(file, start) : []),
    ];
  };
  return diagnostics.map((found) => {
    // A finding may be about several agents, of which it points at one.
    const places = [found, ...(found.related ?? []).filter(({ message }) => !message.endsWith("is defined here"))];
    const all = OF_WHOLE_FILE.has(found.ruleId) ? [] : [...new Set(places.flatMap((place) => conditionsAt(place)))];
    return all.length > 0
      ? { ...found, message: `${found.message} (only when ${printable(all.join(" and "))})` }
      : found;
  });
}
