// `adl check -f` and `--set`: checks what Helm renders with these values, and reports where that text is written.

import type { Project } from "@adl/checker";
import {
  compareLocations,
  locate,
  quote,
  withPrinted,
  type Diagnostic,
  type Location,
  type SourceFile,
} from "@adl/model";
import { applyEdits, HOLE, lineStartAt, mayEqual, scanTemplate, sliceOf, type Span } from "@adl/parser";
import { redactSecrets } from "@adl/secrets";
import { AROUND_VALUE, writtenPathOf } from "../files/helm.ts";
import { readSourceFile } from "../files/read.ts";
import { withConditions } from "../projects/presented.ts";
import { helmOptionsOf, renderSelection, type RenderedSelection } from "../projects/rendered.ts";
import { diagnosticsOf } from "../projects/selection.ts";
import type { Workspace } from "../projects/workspace.ts";
import { outcomeOf, selectFiles, type CheckOutcome, type CheckRequest } from "./check.ts";
import { valuesFilesOf, type InputOptions } from "./inputs.ts";
import { asWrittenIn } from "./source-lines.ts";

export async function checkRendered(
  workspace: Workspace,
  paths: readonly string[],
  request: CheckRequest & InputOptions,
): Promise<CheckOutcome & { readonly notes: readonly string[] }> {
  const options = { ...request, values: valuesFilesOf(workspace, request) };
  const selections = selectFiles(workspace, paths, request.wholeProjects);
  const outcome = outcomeOf(selections, [], request);
  const [replaced, found, notes] = [new Set<string>(), new Map<string, Diagnostic>(), new Set<string>()];
  // A values file is no source, and may still be asked for.
  const given = paths.map((path) => workspace.resolve(path));
  let hasChart = false;
  for (const selection of selections) {
    const rendered = await renderSelection(workspace, selection, options);
    const { project, loaded } = selection;
    if (!rendered.unrendered || !loaded) continue;
    for (const note of rendered.notes ?? []) notes.add(note);
    hasChart = true;
    for (const path of selection.paths) replaced.add(path);
    const asked = new Set([...selection.paths, ...given]);
    // Later values go over earlier ones.
    const values = (helmOptionsOf(loaded, options).values ?? [])
      .map((path) => readSourceFile(workspace.fileSystem, path))
      .reverse();
    const locator = new Locator(rendered, project, values);
    const takesAll = [...project.paths()].every((path) => asked.has(path) || !project.checks(path));
    for (const made of diagnosticsOf(
      [{ ...rendered, paths: [...rendered.project.paths()] }],
      request.severity === "info" ? "info" : "warning",
    )) {
      const related = made.related?.map((other) => ({ ...other, ...locator.placeOf(other) }));
      const { printed, ...place } = locator.placeOf(made);
      const placed = {
        ...made,
        ...place,
        message: printed ? `${made.message} (rendered as ${quote(redactSecrets(printed))})` : made.message,
        related,
        ...(made.file.origin === "rendered" && { fix: undefined, otherFixes: undefined }),
      };
      const { file, start, ruleId, message } = placed;
      const isIgnored = project
        .summaryOf(file.path)
        ?.ignores.some((each) => each.ruleIds.includes(ruleId) && each.start <= start && start <= each.end);
      // A range prints one line many times.
      if (!isIgnored && (takesAll || asked.has(file.path) || asked.has(writtenPathOf(made.file))))
        for (const each of withConditions(project, [placed])) found.set(`${file.path}:${start} ${message}`, each);
    }
  }
  if (!hasChart) notes.add("there is no chart to render, so -f, --set and -n have no effect");
  // Only the chart as it is written shows whether its copies are fresh.
  for (const each of outcome.diagnostics)
    if (!replaced.has(each.file.path) || each.ruleId === "stale-output")
      found.set(`${each.file.path}:${each.start} ${each.message}`, each);
  return { ...outcome, diagnostics: [...found.values()].sort(compareLocations), notes: [...notes] };
}

interface Line extends Span {
  /** Trimmed. */
  readonly words: string;
}

function linesIn(text: string, span: Span): Line[] {
  const from = lineStartAt(text, span.start);
  return Array.from(text.slice(from, span.end).matchAll(/\S(?:.*\S)?/g), ({ 0: words, index }) => ({
    words,
    start: from + index,
    end: from + index + words.length,
  }));
}

const TELLING_LENGTH = 20;

/** Leads from rendered text back to where it is written, by its words. */
class Locator {
  private readonly others: readonly SourceFile[];

  constructor(
    private readonly rendered: RenderedSelection,
    private readonly written: Project,
    private readonly values: readonly SourceFile[],
  ) {
    // The default values, and the files, scenarios and named templates that templates print.
    const printed = [...written.paths()].flatMap((path) => {
      const summary = written.summaryOf(path);
      const isOtherValues = /values[^/]+\.ya?ml$|[^/]values\.ya?ml$/.test(path);
      const isScenario = summary?.resources[0]?.kind === "scenario";
      return summary &&
        !isOtherValues &&
        (summary.excerpts.found.length > 0 || isScenario || path.endsWith("/values.yaml"))
        ? summary.file
        : [];
    });
    this.others = printed;
  }

  /** With the line that is `printed`, if the place does not show it. */
  placeOf({ file: made, start, end }: Location): Location & { readonly printed?: string } {
    const file = made.origin === "rendered" ? this.written.environment.files.read(writtenPathOf(made)) : undefined;
    if (!file || file.unreadable !== undefined) return { file: made, start, end };
    const { project } = this.rendered;
    const resource = project.summaryOf(made.path)?.resources.findLast(({ extent }) => extent.start <= start);
    const template = resource && asWrittenIn([this.rendered], project.view)(resource).resource;
    // An action that ends a document may stand below its extent.
    const { start: from = 0, end: to = 0 } =
      template === resource ? { end: file.text.length } : (template?.extent ?? {});
    const lines = linesIn(file.text, { start: from, end: to + file.text.slice(to).search(/^---|$(?![^])/m) });
    const above = linesIn(made.text, { start: resource?.extent.start ?? 0, end: made.text.indexOf("\n", start) >>> 0 });
    const own = above.pop() ?? { words: "", start, end };
    // In a quoted text, the words end at an escape.
    const words = /^[^\\\r\n]*/.exec(made.text.slice(start, end))?.[0] ?? "";
    const within = (holder: SourceFile, at: number): Location => ({ file: holder, start: at, end: at + words.length });

    const same = lines.filter((line) => line.words === own.words);
    const exact = same[above.filter((line) => line.words === own.words).length] ?? same.at(-1);
    if (exact) return within(file, exact.start + Math.max(0, start - own.start));
    const anchor = above.findLast((line) => lines.some((other) => other.words === line.words));
    const after = lines.slice(lines.findIndex((line) => line.words === anchor?.words) + 1);
    const fitting = [...after, ...lines].find((line) => fits(line.words, own.words));
    const inLine = fitting && words !== "" ? sliceOf(file.text, fitting).indexOf(words) : -1;
    if (fitting && inLine >= 0) return within(file, fitting.start + inLine);
    const body = template !== resource && template && "body" in template ? template.body : undefined;
    const printed = withPrinted(this.written.view, body ? [body] : []).slice(1);
    const whole = (each: SourceFile): Location => ({ file: each, start: 0, end: each.text.length });
    const likely = [
      ...this.values.map(whole),
      ...printed.map((each) => locate(each, { start: 0, end: each.content.text.length })),
    ];
    // A short line may stand anywhere, so it is looked for only in what this text is known to print.
    const isTelling = printed.length === 0 || own.words.length >= TELLING_LENGTH;
    const places = [...likely, ...(isTelling ? [...this.others, file].map(whole) : [])];
    const writtenLines = places.flatMap((place) => linesIn(place.file.text, place).map((line) => ({ ...line, place })));
    const entire = writtenLines.find((line) => line.words.includes(own.words) && !line.words.startsWith("#"));
    if (entire)
      return within(entire.place.file, entire.start + entire.words.indexOf(own.words) + Math.max(0, start - own.start));
    // A value may be a part of the line, or be quoted in it.
    const part = writtenLines.find(
      (line) =>
        words.length > 2 && line.words.includes(words) && own.words.includes(line.words.replace(AROUND_VALUE, "")),
    );
    if (part) return within(part.place.file, part.start + part.words.indexOf(words));
    // Then no file has the words, as after --set, and the action that prints them is the nearest place.
    const printer =
      fitting ??
      after.find((line) => scanTemplate(line.words).actions.some(({ kind }) => kind === "print")) ??
      lines[0];
    return { file, start: printer?.start ?? 0, end: printer?.end ?? 0, printed: own.words };
  }
}

/** Whether a line of a template, which has words of its own, may print this one. */
function fits(template: string, line: string): boolean {
  const pattern = applyEdits(
    template,
    scanTemplate(template).actions.map((action) => ({ ...action, text: HOLE })),
  );
  return /\w/.test(pattern) && mayEqual(pattern, line);
}
