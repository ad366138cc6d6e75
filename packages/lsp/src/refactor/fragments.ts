// Extract to a fragment, and Inline. Neither changes a byte of any prompt.

import { posix } from "node:path";
import { extentOfText } from "@adl/checker";
import { expandBody } from "@adl/compiler";
import { starterNameProblem } from "@adl/hosts";
import { folderOf, isWithin, joinPath, sourcesByPath } from "@adl/model";
import { fromFileOffset, lineBreakOf, lineStartAt, sliceOf, statementsAt, toFileSpan } from "@adl/parser";
import { blockMarginOf, marginOf, passageOf, suggestedName, textMovedTo, withMargin, type Passage } from "./passage.ts";
import { refuse, tryOut, type Ask, type Plan, type Refactoring, type Target } from "./refactoring.ts";

function keepingBytes(target: Target, plan: Plan): Plan {
  const [before, after] = tryOut(target, plan);
  return before === after
    ? plan
    : refuse("The prompt would not keep its bytes. Check the indentation and the blank lines.");
}

function askForPath(target: Target, ask: Ask, passage: Passage, pathOf: (name: string) => string): string {
  const isTaken = (name: string): boolean => target.document.project.environment.files.exists(pathOf(name));
  const problemWith = (name: string): string | undefined =>
    starterNameProblem(name) ?? (isTaken(name) ? `${posix.basename(pathOf(name))} already exists.` : undefined);
  return pathOf(ask("The fragment's name", suggestedName(target, passage), problemWith));
}

export const extractFragment: Refactoring = {
  title: "Extract to a fragment",
  kind: "refactor.extract.fragment",
  offer(target) {
    const passage = passageOf(target, true);
    if (!passage) return undefined;
    const { body, document } = target;
    const { file, project } = document;
    const { root, isMarked } = project.environment;
    const written = sliceOf(file.text, passage);
    const lineBreak = lineBreakOf(file.text);
    const heading = `Extract ${passage.title} to a fragment`;
    const planFor = (path: string, text: string, line: string): Plan => ({
      edits: [{ file, start: passage.start, end: passage.end, text: line }],
      created: { path, text },
    });

    if (body.use.format === "source") {
      // Without a marked root, a check of this file's folder alone would take another for outside the project.
      const folder = isMarked && isWithin(root, file.path) ? `${root}/fragments` : folderOf(file.path);
      const plan = (ask: Ask): Plan => {
        const path = askForPath(target, ask, passage, (name) => `${folder}/${name}.adl`);
        const margin = marginOf(written);
        const text = `${withMargin(textMovedTo(path, body.summary, passage), margin, "")}\n`.replaceAll(
          "\n",
          lineBreak,
        );
        return keepingBytes(
          target,
          planFor(path, text, `${margin}INCLUDE "${posix.relative(folderOf(file.path), path)}"`),
        );
      };
      return { heading, plan };
    }

    // Nothing expands an INCLUDE in a manifest, but a template can print a file of its chart.
    const chart = /^(.*)\/templates\//.exec(file.path)?.[1] ?? "";
    const { length: indent } = blockMarginOf(body.summary);
    const obstacle = !project.environment.files.exists(`${chart}/Chart.yaml`)
      ? "Nothing expands an INCLUDE in a manifest. Only an .adl source or a chart's template can use a fragment."
      : (passage.obstacle ??
        (written.includes("{{") || file.text.slice(0, passage.start).trimEnd().endsWith("-}}")
          ? "Helm acts on these lines, and would not in another file."
          : undefined));
    const plan = (ask: Ask): Plan => {
      const path = askForPath(target, ask, passage, (name) => `${chart}/files/${name}.txt`);
      const text = `${withMargin(written.replaceAll("\r\n", "\n"), " ".repeat(indent), "")}\n`;
      // A checkout may give the file other line ends, and `trim` would take a first line's indent.
      const action = `{{- $.Files.Get "${posix.relative(chart, path)}" | trimSuffix "\\n" | trimSuffix "\\r" | nindent ${indent} }}`;
      // `{{-` takes the blank lines above it too, so after one the action starts its own line.
      const isAfterText = /[^\s]\r?\n$/.test(file.text.slice(Math.max(0, passage.start - 3), passage.start));
      const line = isAfterText ? " ".repeat(indent) + action : action.replace("{{-", "{{").replace("nindent", "indent");
      const result = planFor(path, text, line);
      tryOut(target, result);
      return result;
    };
    return { heading, obstacle, plan };
  },
};

export const inlineFragment: Refactoring = {
  title: "Inline the fragment",
  kind: "refactor.inline",
  offer(target) {
    const { body, document, span } = target;
    const { file, project } = document;
    const node = statementsAt(body.tree.statements, fromFileOffset(body.content, span.start)).at(-1);
    if (node?.kind !== "include") return undefined;
    const isSource = body.use.format === "source";
    const path = isSource
      ? body.summary.includes.find(({ start }) => start === node.start)?.target
      : joinPath(folderOf(file.path), sliceOf(body.text, node.path));
    const [fragment] = project.view.lookup(sourcesByPath, path ?? "");
    if (!fragment) return undefined;
    const plan = (): Plan => {
      const at = toFileSpan(body.content, node);
      const margin = file.text.slice(lineStartAt(file.text, at.start), at.start);
      const lines = isSource
        ? textMovedTo(file.path, fragment.body, extentOfText(fragment.body.content))
        : expandBody(project.view, fragment.body);
      if (!isSource && lines.includes("{{") && file.path.includes("/templates/"))
        refuse("Helm would run the {{ in this fragment.");
      if (/^\s*# *adl-ignore-file\b/m.test(lines))
        refuse("The fragment's adl-ignore-file would hold for all of this file. Make it an adl-ignore first.");
      const text = lines
        .replace(/\n$/, "")
        .replace(/\n(?=.)/g, `\n${margin}`)
        .replaceAll("\n", lineBreakOf(file.text));
      const result = { edits: [{ file, ...at, text }] };
      // In a manifest the INCLUDE was a mistake, and the model got the line itself.
      return isSource ? keepingBytes(target, result) : result;
    };
    return { heading: "Inline the fragment", plan };
  },
};
