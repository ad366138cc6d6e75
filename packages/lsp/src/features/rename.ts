import { locationOfLocal, placeKey } from "@adl/checker";
import { fileNameOf, listOf, quote, resourceAt, type NameUse } from "@adl/model";
import { findFrontMatter, sliceOf, touches } from "@adl/parser";
import { appendTo } from "@adl/util";
import {
  planMoves,
  planRename,
  requireRenamable,
  UsageError,
  type LoadedProject,
  type RenamePlan,
  type Replacement,
} from "@adl/workspace";
import {
  LSPErrorCodes,
  MessageType,
  RenameFile,
  ResponseError,
  ShowMessageNotification,
  type Connection,
  type FileRename,
  type Range,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import type { ClientSupport } from "../client-support.ts";
import type { Document } from "../document.ts";
import { pathOf, positionOf, rangeOf, toTextEdit, uriOf } from "../positions.ts";

const MENTION = "mention";
const BOTH = "Rename Both";
const MOST_LISTED = 10;

/** Turns the workspace's plans into edits. A mention is changed only if the user confirms it, and is never left unsaid. */
export class Renames {
  /** A client announces the moves of our own edit as it would any other, and their mentions have been shown already. */
  private planned: WorkspaceEdit["documentChanges"];

  constructor(
    private readonly connection: Connection,
    private readonly support: ClientSupport,
  ) {}

  readonly prepare = (document: Document, offset: number): { range: Range; placeholder: string } | null => {
    const use = subjectAt(document, offset);
    if (!use) return null;
    refusing(() => requireRenamable(document.symbols, use.symbol));
    const range = rangeOf(document.file, touches(use, offset) ? use : { start: offset, end: offset });
    return { range, placeholder: use.symbol.name };
  };

  async rename(document: Document, offset: number, name: string): Promise<WorkspaceEdit | null> {
    const use = subjectAt(document, offset);
    if (!use) return null;
    const { movesFiles, confirmsEdits, asksQuestions } = this.support;
    const planFor = (subject: NameUse): RenamePlan =>
      planRename(document.project, document.symbols, subject, name, movesFiles);
    let plan = refusing(() => planFor(use));
    const namesake = asksQuestions && name !== use.symbol.name ? namesakeOf(document, use) : undefined;
    const further = namesake && unlessRefused(() => planFor(namesake.use));
    if (namesake && further) {
      const question = `Rename the ${namesake.kind} ${quote(use.symbol.name)} too?`;
      const answer = await this.connection.window.showInformationMessage(
        question,
        { title: BOTH },
        { title: "Only This" },
      );
      if (!answer) return { changes: {} };
      if (answer.title === BOTH) plan = joined(plan, further);
    }
    const { edits, mentions, moves } = plan;
    if (!confirmsEdits) this.listMentions(mentions);
    // VS Code's Undo reopens a closed file only if the edit spanned several, so a file that just moves gets an empty edit.
    const unedited = document.symbols
      .definitionsOf(use.symbol)
      .filter(({ file }) => edits.every((edit) => edit.file.path !== file.path));
    const empty = edits.length > 0 ? unedited.map(({ file }) => ({ file, start: 0, end: 0, text: "" })) : [];
    return this.expect(
      toWorkspaceEdit({ edits: [...edits, ...empty], moves, mentions: confirmsEdits ? mentions : [] }),
    );
  }

  /** Notes an edit that the client may be about to apply. */
  expect(edit: WorkspaceEdit): WorkspaceEdit {
    this.planned = edit.documentChanges;
    return edit;
  }

  /** Before the client moves files or folders. */
  beforeMoves(projects: readonly LoadedProject[], files: readonly FileRename[]): WorkspaceEdit | null {
    const moves = files
      .map(({ oldUri, newUri }) => ({ from: pathOf(oldUri) ?? "", to: pathOf(newUri) ?? "" }))
      .filter(({ from }) => from !== "");
    // Where our own edit has been applied, the references are right and nothing is left to change.
    const isOwn = moves.every(({ from, to }) =>
      this.planned?.some((own) => RenameFile.is(own) && pathOf(own.oldUri) === from && pathOf(own.newUri) === to),
    );
    this.planned = undefined;
    const plans = moves.length > 0 ? projects.map(({ project }) => planMoves(project, moves)) : [];
    const { edits, mentions } = joined(...plans);
    if (!isOwn || edits.length > 0) this.listMentions(mentions);
    return edits.length > 0 ? toWorkspaceEdit({ edits, mentions: [], moves: [] }) : null;
  }

  private listMentions(mentions: readonly Replacement[]): void {
    const [first] = mentions;
    if (!first) return;
    const places = mentions.map(({ file, start }) => `${fileNameOf(file.path)}:${positionOf(file, start).line + 1}`);
    const old = quote(sliceOf(first.file.text, first));
    const message = `${old} was left where it may mean something else: ${listOf([...new Set(places)], "and", MOST_LISTED)}`;
    void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
  }
}

/** The name under the cursor or, anywhere else in its front matter, the skill or module that the file is. */
function subjectAt({ symbols, file, summary }: Document, offset: number): NameUse | undefined {
  const [own] = summary.resources;
  const isInHead = own?.format !== "manifest" && offset <= (findFrontMatter(file.text)?.yaml.end ?? -1);
  return symbols.useAt(file.path, offset) ?? (own && isInHead ? symbols.useAt(file.path, own.start) : undefined);
}

/** The skill or module that a component stands in and is named after. */
function namesakeOf({ symbols, project }: Document, { symbol }: NameUse): { use: NameUse; kind: string } | undefined {
  if (symbol.kind !== "local" || symbol.locals[0].definition.value) return undefined;
  const { file, start } = locationOfLocal(symbol.locals[0]);
  const summary = project.summaryOf(file.path);
  const holder = summary && resourceAt(summary, start);
  const use = holder?.name === symbol.name ? symbols.useAt(file.path, holder.start) : undefined;
  return holder && use?.symbol.kind === "resource" ? { use, kind: holder.kind } : undefined;
}

/** Each place once: projects may share files, and what one plan mentions another may change. */
function joined(...plans: readonly (Omit<RenamePlan, "moves"> & Partial<RenamePlan>)[]): RenamePlan {
  const seen = new Set<string>();
  const isNew = (each: Replacement): boolean => !seen.has(placeKey(each)) && Boolean(seen.add(placeKey(each)));
  return {
    edits: plans.flatMap(({ edits }) => edits).filter(isNew),
    mentions: plans.flatMap(({ mentions }) => mentions).filter(isNew),
    moves: plans.flatMap(({ moves = [] }) => moves),
  };
}

function unlessRefused(plan: () => RenamePlan): RenamePlan | undefined {
  try {
    return plan();
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

function refusing<Result>(plan: () => Result): Result {
  try {
    return plan();
  } catch (error) {
    throw error instanceof UsageError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}

export function toWorkspaceEdit({ edits, mentions, moves }: RenamePlan): WorkspaceEdit {
  const changes = new Map<string, (TextEdit & { annotationId?: string })[]>();
  for (const edit of edits) appendTo(changes, uriOf(edit.file.path), toTextEdit(edit.file, edit));
  for (const edit of mentions)
    appendTo(changes, uriOf(edit.file.path), { ...toTextEdit(edit.file, edit), annotationId: MENTION });
  if (moves.length + mentions.length === 0) return { changes: Object.fromEntries(changes) };
  const annotation = { label: "Mentions", description: "These may mean something else", needsConfirmation: true };
  return {
    documentChanges: [
      ...[...changes].map(([uri, inFile]) => ({ textDocument: { uri, version: null }, edits: inFile })),
      ...moves.map(({ from, to }) => ({ kind: "rename" as const, oldUri: uriOf(from), newUri: uriOf(to) })),
    ],
    ...(mentions.length > 0 && { changeAnnotations: { [MENTION]: annotation } }),
  };
}
