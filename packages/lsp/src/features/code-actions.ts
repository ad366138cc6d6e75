import { settleFixes } from "@adl/checker";
import { printable, type Diagnostic, type Fix } from "@adl/model";
import { lineEndAt, lineStartAt, type Span, type TextEdit } from "@adl/parser";
import {
  CodeActionKind,
  CodeActionTriggerKind,
  type CodeAction,
  type CodeActionContext,
} from "vscode-languageserver/node";
import { advisesBuildIntoChart } from "../advice.ts";
import { rulePageOf, toDiagnostic, type DiagnosticStyle } from "../diagnostics.ts";
import type { Document } from "../document.ts";
import { toTextEdit, uriOf } from "../positions.ts";
import { ignoreHere, ignoreInFile } from "./ignore-comments.ts";
import { dismissals } from "./review.ts";

export const FIX_ALL = "source.fixAll.adl";
/** The server's command that applies the edit of an action, for a client that takes actions only as commands. */
export const APPLY_EDIT = "adl.applyEdit";

/** A selection may cover thousands of findings, and no menu that long is of use. */
const MOST_FINDINGS = 50;

export interface ActionRequest {
  readonly span: Span;
  readonly context: CodeActionContext;
  /** All of the file's. */
  readonly findings: readonly Diagnostic[];
  readonly style: DiagnosticStyle;
  readonly explainCommand: string | undefined;
  readonly buildCommand: string | undefined;
}

export function isKindAskedFor({ only, triggerKind }: CodeActionContext, kind: string): boolean {
  return (
    only?.some((each) => kind === each || kind.startsWith(`${each}.`)) ??
    (kind !== FIX_ALL || triggerKind !== CodeActionTriggerKind.Automatic)
  );
}

export function codeActions(
  document: Document,
  { span, context, findings, style, explainCommand, buildCommand }: ActionRequest,
): CodeAction[] {
  const { file } = document;
  const isAskedFor = (kind: string): boolean => isKindAskedFor(context, kind);
  const action = (title: string, kind: string, edits: readonly TextEdit[]): CodeAction => ({
    title: printable(title),
    kind,
    edit: { changes: { [uriOf(file.path)]: edits.map((edit) => toTextEdit(file, edit)) } },
  });
  const fixes: CodeAction[] = [];
  const ignores = new Map<string, CodeAction>();
  const explanations = new Map<string, CodeAction>();
  const within = (part: Span): Diagnostic[] =>
    findings.filter(({ start, end }) => start <= part.end && part.start <= end);
  // A finding marks one word of a rule, and the cursor is where the typing ended.
  const touched = within(span);
  const selected =
    touched.length > 0
      ? touched
      : within({ start: lineStartAt(file.text, span.start), end: lineEndAt(file.text, span.end) });
  for (const finding of isAskedFor(CodeActionKind.QuickFix) ? selected.slice(0, MOST_FINDINGS) : []) {
    const { rule } = finding;
    const diagnostics = [toDiagnostic(finding, style)];
    // Where there are several, the one that is singled out is very likely right.
    const isPreferred = (fix: Fix): boolean => fix.safe || (fix === finding.fix && finding.otherFixes !== undefined);
    // The protocol cannot change a file's encoding.
    for (const fix of [finding.fix ?? [], finding.otherFixes ?? []].flat().filter(({ savesAsUtf8 }) => !savesAsUtf8))
      fixes.push({
        ...action(fix.title, CodeActionKind.QuickFix, fix.edits),
        diagnostics,
        isPreferred: isPreferred(fix),
      });
    if (buildCommand !== undefined && advisesBuildIntoChart(finding.help)) {
      const title = "Build the sources into this chart";
      const command = { title, command: buildCommand, arguments: [uriOf(document.loaded.root)] };
      fixes.push({ title, kind: CodeActionKind.QuickFix, diagnostics, command });
    }
    // Enter takes the first action, which must not be one that hides the finding.
    if (!finding.fix && explainCommand !== undefined) {
      const title = `Explain ${rule.id}`;
      const command = { title, command: explainCommand, arguments: [rulePageOf(rule.id, style)] };
      explanations.set(title, { title, kind: CodeActionKind.QuickFix, diagnostics, command });
    }
    const offer = (where: string, edit: TextEdit | undefined): void => {
      const title = `Ignore ${rule.id} ${where}`;
      if (edit)
        ignores.set(title + String(edit.start), { ...action(title, CodeActionKind.QuickFix, [edit]), diagnostics });
    };
    for (const dismissal of dismissals(document.loaded.root, finding))
      ignores.set(`${dismissal.title} ${finding.reviewId ?? ""}`, { ...dismissal, diagnostics });
    if (finding.reviewId !== undefined) continue;
    const here = ignoreHere(document, finding);
    offer(here?.key === undefined ? "here" : `here (in all of ${here.key})`, here);
    offer("in this file", ignoreInFile(document, finding));
  }
  const fixesAll = isAskedFor(FIX_ALL) && findings.some(({ fix }) => fix?.safe && !fix.savesAsUtf8);
  const all = fixesAll ? [action("Apply all safe ADL fixes", FIX_ALL, safeFixes(document))] : [];
  return [...fixes, ...explanations.values(), ...ignores.values(), ...all];
}

/** What `adl check --fix` would do to the file. */
function safeFixes({ project, file }: Document): TextEdit[] {
  try {
    const { files } = settleFixes(([replaced]) => {
      if (replaced) project.setFile(replaced);
      return project.diagnosticsOf(file.path);
    });
    return files.map(({ after }) => difference(file.text, after.text));
  } finally {
    project.setFile(file, true);
  }
}

/** One edit, over whole lines, that leaves the common start and end alone. */
function difference(before: string, after: string): TextEdit {
  const [old, fresh] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  const shortest = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < shortest && old[head] === fresh[head]) head++;
  let tail = 0;
  while (head + tail < shortest && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const start = old.slice(0, head).join("").length;
  const end = start + old.slice(head, old.length - tail).join("").length;
  return { start, end, text: fresh.slice(head, fresh.length - tail).join("") };
}
