import { type Location as FileLocation, type SourceFile } from "@adl/model";
import { LineIndex, type TextEdit as OffsetEdit, type Span } from "@adl/parser";
import { derivedFrom } from "@adl/util";
import { absolutePath } from "@adl/workspace";
import type { Location, Position, Range, TextEdit } from "vscode-languageserver/node";
import { URI } from "vscode-uri";

export interface EditorBuffer extends SourceFile {
  /** The client left the byte order mark in its text, so that its first line is one longer than ours. */
  readonly hasMarkInEditor?: boolean;
}

/** Clients escape URIs in different ways, and some know an open document only by their own spelling. */
export const openUris = new Map<string, string>();

/** Nothing for a document that is not a file, such as one side of a diff. */
export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === "file" ? absolutePath(parsed.fsPath) : undefined;
}

export function uriOf(path: string): string {
  return openUris.get(path) ?? URI.file(path).toString();
}

const linesOf = derivedFrom(({ text }: SourceFile) => new LineIndex(text));

function markLength(file: EditorBuffer, line: number): number {
  return line === 0 && file.hasMarkInEditor ? 1 : 0;
}

export function positionOf(file: SourceFile, offset: number): Position {
  const { line, column } = linesOf(file).positionAt(offset);
  return { line: line - 1, character: column - 1 + markLength(file, line - 1) };
}

export function offsetOf(file: SourceFile, { line, character }: Position): number {
  return linesOf(file).offsetAt({ line: line + 1, column: Math.max(0, character - markLength(file, line)) + 1 });
}

export function rangeOf(file: SourceFile, { start, end }: Span): Range {
  return { start: positionOf(file, start), end: positionOf(file, end) };
}

export function spanOf(file: SourceFile, { start, end }: Range): Span {
  return { start: offsetOf(file, start), end: offsetOf(file, end) };
}

export function toLocation(location: FileLocation): Location {
  return { uri: uriOf(location.file.path), range: rangeOf(location.file, location) };
}

export function toTextEdit(file: SourceFile, edit: OffsetEdit): TextEdit {
  return { range: rangeOf(file, edit), newText: edit.text };
}
