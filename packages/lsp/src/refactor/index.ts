// Offers the refactorings as code actions. A client with a command for them is asked their questions one by one, through
// `adl/refactor`. Any other gets the edit that the suggested answers give.

import { isAlwaysAdl, printable, resourceAt } from "@adl/model";
import { trimSpan, type Span } from "@adl/parser";
import { UsageError } from "@adl/workspace";
import {
  CodeActionTriggerKind,
  type CodeAction,
  type CodeActionParams,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import type { ClientSupport } from "../client-support.ts";
import { blockAt, isScenario, type Document } from "../document.ts";
import { isKindAskedFor } from "../features/code-actions.ts";
import { toWorkspaceEdit } from "../features/rename.ts";
import { spanOf, uriOf } from "../positions.ts";
import type { RefactorParams, RefactorStep } from "../protocol.ts";
import { extractConstant } from "./constant.ts";
import { extractFragment, inlineFragment } from "./fragments.ts";
import { refuse, type Offer, type Plan, type Target } from "./refactoring.ts";
import { moveToSkill } from "./skill.ts";

const REFACTORINGS = [extractConstant, inlineFragment, moveToSkill, extractFragment];

export const REFACTOR_KINDS = REFACTORINGS.map(({ kind }) => kind);

function targetOf(document: Document, selection: Span): Target | undefined {
  const span =
    selection.start === selection.end ? selection : trimSpan(document.file.text, selection.start, selection.end);
  const body = blockAt(document.syntax, span.start);
  const holder = resourceAt(document.summary, span.start);
  if (!body || isScenario(body) || !holder || !isAlwaysAdl(body.use) || document.file.origin !== "file")
    return undefined;
  return { document, body, holder, span };
}

export function refactorActions(
  document: Document,
  { textDocument, range, context }: CodeActionParams,
  support: ClientSupport,
  command: string | undefined,
): CodeAction[] {
  const span = spanOf(document.file, range);
  // A light bulb on every number and every DEFINE would hide those that mean a fix.
  const isWanted = context.triggerKind !== CodeActionTriggerKind.Automatic || span.start < span.end;
  const target = isWanted ? targetOf(document, span) : undefined;
  return REFACTORINGS.flatMap(({ title, kind, offer: offerFor }): CodeAction | [] => {
    const offer = target && isKindAskedFor(context, kind) ? offerFor(target) : undefined;
    if (!offer) return [];
    const disabled = (reason: string): CodeAction | [] =>
      support.disabledActions ? { title, kind, disabled: { reason } } : [];
    if (offer.obstacle !== undefined) return disabled(offer.obstacle);
    const params: RefactorParams = { textDocument, range, kind };
    if (command !== undefined) return { title, kind, command: { title, command, arguments: [params] } };
    const step = stepOf(offer, undefined);
    if (!("edit" in step)) return "problem" in step ? disabled(step.problem) : [];
    const needsFiles = step.edit.documentChanges !== undefined;
    if (needsFiles && !(support.createsFiles && support.movesFiles)) return [];
    return { title: [title, step.warnings.join(" ")].filter(Boolean).join(". "), kind, edit: step.edit };
  });
}

export function refactorStep(
  document: Document,
  { range, kind, answers }: RefactorParams & { readonly answers: readonly string[] },
): RefactorStep | null {
  const target = targetOf(document, spanOf(document.file, range));
  const offer = target && REFACTORINGS.find((each) => each.kind === kind)?.offer(target);
  return offer ? stepOf(offer, answers) : null;
}

/** Stops a plan at the first question that has no answer yet. */
class Unanswered extends Error {
  constructor(readonly step: RefactorStep) {
    super();
  }
}

/** Without `answers`, the suggested ones are taken. */
function stepOf({ heading, obstacle, plan }: Offer, answers: readonly string[] | undefined): RefactorStep {
  let asked = 0;
  try {
    if (obstacle !== undefined) refuse(obstacle);
    const result = plan((prompt, value, problemWith) => {
      const answer = answers ? answers[asked++] : value;
      if (answer === undefined) throw new Unanswered({ question: { title: printable(heading), prompt, value } });
      const problem = problemWith(answer);
      return problem === undefined ? answer : refuse(problem);
    });
    return { edit: editOf(result), warnings: (result.warnings ?? []).map(printable) };
  } catch (error) {
    if (error instanceof Unanswered) return error.step;
    if (error instanceof UsageError) return { problem: printable(error.message) };
    throw error;
  }
}

function editOf({ edits, created, move }: Plan): WorkspaceEdit {
  const edit = toWorkspaceEdit({ edits, mentions: [], moves: move ? [move] : [] });
  if (!created) return edit;
  const uri = uriOf(created.path);
  const top = { line: 0, character: 0 };
  const changes = { [uri]: [{ range: { start: top, end: top }, newText: created.text }], ...edit.changes };
  const edited = Object.entries(changes).map(([each, inFile]) => ({
    textDocument: { uri: each, version: null },
    edits: inFile,
  }));
  return { documentChanges: [{ kind: "create", uri }, ...edited] };
}
