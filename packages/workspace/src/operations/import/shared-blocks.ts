// Finds the runs of statements that several texts have word for word, and makes fragments of them.

import { folderOf, type Module, type Skill } from "@adl/model";
import {
  applyEdits,
  lineBreakOf,
  lineEndAt,
  lineStartAt,
  parseAdl,
  toFileSpan,
  type Span,
  type Statement,
} from "@adl/parser";
import { appendTo } from "@adl/util";
import type { FileSystem } from "../../files/file-system.ts";
import { relativePath } from "../../files/paths.ts";
import { encodeSource } from "../../files/read.ts";

/** A statement with all that is under it, or the first line of a DEFINE. Its span is in its source's body. */
interface Unit extends Span {
  readonly source: Skill | Module;
  /** With the blank lines above it, which count only inside a block. */
  readonly text: string;
  readonly role: "define" | "description" | "rule";
  previous?: Unit | undefined;
  next?: Unit | undefined;
  /** Nothing follows it in its DEFINE. */
  endsScope: boolean;
}

type Run = readonly [first: Unit, last: Unit];

export interface SharedBlock {
  readonly text: string;
  readonly runs: readonly Run[];
}

/** Less than this is not worth a file. */
const LEAST_LINES = 3;
const LEAST_LENGTH = 240;

function unitsOf(source: Skill | Module): Unit[] {
  const { text } = source.body.content;
  const flatten = (statements: readonly Statement[]): Statement[] =>
    statements.flatMap((node) => (node.kind === "define" ? [node, ...flatten(node.body)] : [node]));
  const units: Unit[] = [];
  for (const node of flatten(parseAdl(text).statements)) {
    const [start, last] = [lineStartAt(text, node.start), units.at(-1)];
    const end =
      start + text.slice(start, lineEndAt(text, node.kind === "define" ? node.start : node.end - 1)).trimEnd().length;
    const role =
      node.kind === "define" ? "define" : text.startsWith("DESCRIPTION", node.start) ? "description" : "rule";
    // A second statement on a line, or one that is indented, goes with the one before.
    const joins = last && (start < node.start || start < last.end);
    const previous = joins ? units.pop()?.previous : last;
    const span = { start: joins ? last.start : start, end };
    const unit: Unit = {
      ...span,
      source,
      text: text.slice(previous?.end ?? 0, end).replaceAll("\r", ""),
      role: joins ? last.role : role,
      previous,
      endsScope: true,
    };
    if (previous) Object.assign(previous, { next: unit, endsScope: unit.role === "define" });
    units.push(unit);
  }
  return units;
}

const textOf = ([first, last]: Run): string =>
  first.source.body.content.text.slice(first.start, last.end).replaceAll("\r", "");
const areSeveral = (runs: readonly Run[]): boolean => runs.some(([{ source }]) => source !== runs[0]?.[0].source);

function groupsOf(runs: readonly Run[], keyOf: (run: Run) => string): Run[][] {
  const groups = new Map<string, Run[]>();
  // Such a line means something else in another file.
  for (const run of runs)
    if (!/^\s*(?:INCLUDE |#\s*adl-ignore|---|ASSERT\()|\uFDD0/m.test(run[1].text)) appendTo(groups, keyOf(run), run);
  return [...groups.values()].filter(areSeveral);
}

/** No two overlap. What a chosen block leaves of a longer one may be a block too. */
export function sharedBlocksOf(sources: readonly (Skill | Module)[]): SharedBlock[] {
  const free = new Set(sources.flatMap(unitsOf));
  const blocks: SharedBlock[] = [];
  for (let count = -1; count < blocks.length;) {
    count = blocks.length;
    // To be in many texts counts for more than to be long.
    const worthOf = ({ text, runs }: SharedBlock): number => text.length * (runs.length - 1) ** 2;
    for (const { text, runs: all } of blocksAmong(free).sort((a, b) => worthOf(b) - worthOf(a))) {
      const runs = all.filter(
        (run, at) => run[0].source !== all[at - 1]?.[0].source && unitsIn(run).every((unit) => free.has(unit)),
      );
      if (runs.length < 2) continue;
      for (const unit of runs.flatMap(unitsIn)) free.delete(unit);
      blocks.push({ text, runs });
    }
  }
  return blocks;
}

function unitsIn([first, last]: Run): Unit[] {
  const units = [first];
  for (const unit of units) if (unit !== last && unit.next) units.push(unit.next);
  return units;
}

function blocksAmong(free: ReadonlySet<Unit>): SharedBlock[] {
  const starts = [...free].flatMap((unit): Run[] => (unit.role === "description" ? [] : [[unit, unit]]));
  // Runs that all have the same rule above them are found from there.
  const isInside = (runs: Run[]): boolean =>
    runs.every(
      ([{ previous, text, role }]) =>
        role === "rule" &&
        previous?.role === "rule" &&
        free.has(previous) &&
        previous.text.trim() + text === `${runs[0]?.[0].previous?.text.trim()}${runs[0]?.[0].text}`,
    );
  const pending = groupsOf(starts, ([{ text }]) => text.replace(/^\s*\n/, "")).filter((runs) => !isInside(runs));
  const found: SharedBlock[] = [];
  for (const all of pending) {
    // A fragment that opens a DEFINE must hold all of it, or it would take in the lines after the INCLUDE.
    const longer = all.flatMap(([first, { next }]): Run[] =>
      next && free.has(next) && (next.role !== "define" || first.role === "define") ? [[first, next]] : [],
    );
    const groups = groupsOf(longer, ([, { text }]) => text);
    pending.push(...groups);
    const runs = all.filter(([first, last]) => first.role !== "define" || last.endsScope);
    if (!runs[0] || (groups[0]?.length === all.length && runs[0][0].role !== "define")) continue;
    const text = textOf(runs[0]);
    if (text.length >= LEAST_LENGTH || text.split(/\n+/).length >= LEAST_LINES) found.push({ text, runs });
  }
  return found;
}

const SMALL_WORD =
  /^(?:define|domain|component|when|then|always|never|assert|a|an|the|is|are|to|of|in|and|or|you|your|about)$/;

/** Writes each block that several sources have into `folder`, and an INCLUDE in its places. Gives the fragments' paths. */
export function extractFragments(
  files: FileSystem,
  folder: string,
  blocks: readonly SharedBlock[],
): (string | undefined)[] {
  const edits = new Map<Skill | Module, (Span & { text: string })[]>();
  const paths = blocks.map(({ text, runs: all }) => {
    const runs = all.filter(([{ source }]) => source.format === "source");
    if (runs.length < 2) return undefined;
    const words = (
      text
        .toLowerCase()
        .match(/.*[a-z].*/)?.[0]
        .match(/[a-z\d]+/g) ?? []
    ).filter((word) => !SMALL_WORD.test(word));
    const stem = `${folder}/${words.slice(0, 4).join("-").slice(0, 50) || "shared"}`;
    let path = `${stem}.adl`;
    for (let number = 2; files.lstat(path); number++) path = `${stem}-${number}.adl`;
    files.createFile(path, `${text}\n`.replaceAll("\n", lineBreakOf(runs[0]?.[0].source.file.text ?? "")));
    for (const [{ source, start }, { end }] of runs)
      appendTo(edits, source, {
        ...toFileSpan(source.body.content, { start, end }),
        text: `INCLUDE "${relativePath(folderOf(source.file.path), path)}"`,
      });
    return path;
  });
  for (const [{ file }, own] of edits)
    files.replaceFile(
      file.path,
      encodeSource(
        file,
        applyEdits(
          file.text,
          own.sort((a, b) => a.start - b.start),
        ),
      ),
    );
  return paths;
}
