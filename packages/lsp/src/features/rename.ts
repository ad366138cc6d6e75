import { placeKey } from "@adl/checker";
import { appendTo, fileNameOf, listOf, quote, type NameUse } from "@adl/model";
import { findFrontMatter, sliceOf, touches } from "@adl/parser";
import {
  planMoves,
  planRename,
  requireRenamable,
  UsageError,
  type LoadedProject,
  type Move,
  type RenamePlan,
  type Replacement,
} from "@adl/workspace";
import {
  LSPErrorCodes,
  MessageType,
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
const MOST_LISTED = 10;

/** Turns the workspace's plans into edits. A mention is changed only if the user confirms it, and is never left unsaid. */
export class Renames {
  /** A client announces the moves of our own edit as it would any other. */
  private planned: readonly Move[] = [];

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

  rename(document: Document, offset: number, name: string): WorkspaceEdit | null {
    const use = subjectAt(document, offset);
    if (!use) return null;
    const { movesFiles, confirmsEdits } = this.support;
    const { edits, mentions, moves } = refusing(() =>
      planRename(document.project, document.symbols, use, name, movesFiles),
    );
    this.planned = moves;
    if (!confirmsEdits) this.listMentions(mentions);
    // VS Code's Undo reopens a closed file only if the edit spanned several, so a file that just moves gets an empty edit.
    const unedited = document.symbols
      .definitionsOf(use.symbol)
      .filter(({ file }) => edits.every((edit) => edit.file.path !== file.path));
    const empty = edits.length > 0 ? unedited.map(({ file }) => ({ file, start: 0, end: 0, text: "" })) : [];
    return toWorkspaceEdit({ edits: [...edits, ...empty], moves, mentions: confirmsEdits ? mentions : [] });
  }

  /** Before the client moves files or folders. */
  beforeMoves(projects: readonly LoadedProject[], files: readonly FileRename[]): WorkspaceEdit | null {
    const moves = files
      .map(({ oldUri, newUri }) => ({ from: pathOf(oldUri) ?? "", to: pathOf(newUri) ?? "" }))
      .filter(({ from, to }) => from !== "" && !this.planned.some((own) => own.from === from && own.to === to));
    this.planned = [];
    const plans = moves.length > 0 ? projects.map(({ project }) => planMoves(project, moves)) : [];
    // Projects may share files.
    const once = (all: Replacement[]): Replacement[] => [
      ...new Map(all.map((each) => [placeKey(each), each])).values(),
    ];
    this.listMentions(once(plans.flatMap(({ mentions }) => mentions)));
    const edits = once(plans.flatMap((plan) => plan.edits));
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

function refusing<Result>(plan: () => Result): Result {
  try {
    return plan();
  } catch (error) {
    throw error instanceof UsageError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}

function toWorkspaceEdit({ edits, mentions, moves }: RenamePlan): WorkspaceEdit {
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
