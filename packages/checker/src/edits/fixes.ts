// Applies the fixes of findings to a file, in rounds, since one fix can uncover another.

import { type Diagnostic, type Finding, type Fix, type SourceFile } from "@adl/model";
import { applyEdits, type TextEdit } from "@adl/parser";
import { appendTo } from "@adl/util";

/** One fix can uncover another, but real chains are short. */
const MOST_ROUNDS = 10;

export interface FixedFile {
  readonly before: SourceFile;
  readonly after: SourceFile;
  readonly fixes: number;
}

/** Whether a finding says that its file could not be taken apart. */
export function isMalformed({ ruleId }: Finding): boolean {
  return ruleId === "invalid-yaml" || ruleId === "invalid-template" || ruleId === "unreadable-file";
}

/** As many of one file's fixes as do not touch each other. The others are found again in the next round. */
function compatibleFixes(fixes: readonly Fix[]): { readonly edits: TextEdit[]; readonly count: number } {
  const ordered = fixes
    .map(({ edits }) => edits.toSorted((a, b) => a.start - b.start))
    .sort((a, b) => (a[0]?.start ?? 0) - (b[0]?.start ?? 0));
  const taken: TextEdit[][] = [];
  let end = -1;
  for (const edits of ordered) {
    if ((edits[0]?.start ?? -1) <= end) continue;
    taken.push(edits);
    end = edits.at(-1)?.end ?? end;
  }
  return { edits: taken.flat(), count: taken.length };
}

/**
 * Applies fixes until none is left, without writing anything. `check` gives the diagnostics with the given files in
 * place of the real ones. A round of fixes that breaks a file's YAML or template is taken back.
 */
export function settleFixes(
  check: (replaced: readonly SourceFile[]) => readonly Diagnostic[],
  safety: "safe" | "unsafe" = "safe",
): { readonly files: FixedFile[]; readonly diagnostics: readonly Diagnostic[] } {
  const fixed = new Map<string, FixedFile>();
  const abandoned = new Set<string>();
  const checkFixed = (): readonly Diagnostic[] => check([...fixed.values()].map(({ after }) => after));
  let diagnostics = checkFixed();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const previous = new Map<string, FixedFile>();
    for (const [file, fixes] of fixesByFile(diagnostics, safety)) {
      if (abandoned.has(file.path)) continue;
      const state = fixed.get(file.path) ?? { before: file, after: file, fixes: 0 };
      const { edits, count } = compatibleFixes(fixes);
      const text = applyEdits(file.text, edits);
      const dropsMark = file.bom && fixes.some(({ savesAsUtf8 }) => savesAsUtf8);
      if (text === file.text && !dropsMark) continue;
      const after: SourceFile = { ...file, text, ...(dropsMark && { bom: false, encoding: "utf-8" }) };
      previous.set(file.path, state);
      fixed.set(file.path, { ...state, after, fixes: state.fixes + count + Number(dropsMark) });
    }
    if (previous.size === 0) break;
    const wasMalformed = countMalformed(diagnostics);
    diagnostics = checkFixed();
    const isMalformedNow = countMalformed(diagnostics);
    const broken = [...previous].filter(([path]) => (isMalformedNow.get(path) ?? 0) > (wasMalformed.get(path) ?? 0));
    for (const [path, state] of broken) {
      fixed.set(path, state);
      abandoned.add(path);
    }
    if (broken.length > 0) diagnostics = checkFixed();
  }
  return {
    files: [...fixed.values()].filter(({ before, after }) => before.text !== after.text || before.bom !== after.bom),
    diagnostics,
  };
}

function fixesByFile(diagnostics: readonly Diagnostic[], safety: "safe" | "unsafe"): Map<SourceFile, Fix[]> {
  const byFile = new Map<SourceFile, Fix[]>();
  for (const { file, fix } of diagnostics) {
    if (fix && (fix.safe || safety === "unsafe") && file.unreadable === undefined) appendTo(byFile, file, fix);
  }
  return byFile;
}

function countMalformed(diagnostics: readonly Diagnostic[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { file } of diagnostics.filter(isMalformed)) counts.set(file.path, (counts.get(file.path) ?? 0) + 1);
  return counts;
}
