// What the refactorings share: their shape, and a trial of their edits on a copy of the file.

import { Project } from "@adl/checker";
import { expandBody } from "@adl/compiler";
import { resourceAt, sourceOf, type Diagnostic, type ParsedBody, type Resource, type SourceFile } from "@adl/model";
import { applyEdits, type Span } from "@adl/parser";
import { UsageError, type Move, type Replacement } from "@adl/workspace";
import type { Document } from "../document.ts";

/** A selection in a prompt of a source or a manifest. */
export interface Target {
  readonly document: Document;
  readonly body: ParsedBody;
  readonly holder: Resource;
  /** In the file. */
  readonly span: Span;
}

export interface NewFile {
  readonly path: string;
  readonly text: string;
}

export interface Plan {
  readonly edits: readonly Replacement[];
  readonly created?: NewFile;
  /** It is made after the edits. */
  readonly move?: Move;
  readonly warnings?: readonly string[];
}

/** Gives the user's answer, or else the suggested one. `problemWith` says why an answer will not do. */
export type Ask = (prompt: string, suggested: string, problemWith: (answer: string) => string | undefined) => string;

export interface Offer {
  /** Says what it applies to. It heads each question. */
  readonly heading: string;
  /** Why it cannot be done here, where the user would expect it. */
  readonly obstacle?: string | undefined;
  /** May `refuse`. */
  readonly plan: (ask: Ask) => Plan;
}

export interface Refactoring {
  readonly title: string;
  readonly kind: string;
  /** Nothing if it does not apply. It is asked at every move of the cursor, so the work belongs in `plan`. */
  readonly offer: (target: Target) => Offer | undefined;
}

export function refuse(reason: string): never {
  throw new UsageError(reason);
}

/** Text is unread if .helmignore lists its file, and Helm then prints nothing for it. */
function isFault({ severity, ruleId, message }: Diagnostic): boolean {
  return severity === "error" || (ruleId === "unread-text" && message.includes(".helmignore"));
}

/** Refuses a plan that brings an error into the file or a new one. Gives the target's prompt before and after. */
export function tryOut({ document, holder }: Target, { edits, created }: Plan): [before?: string, after?: string] {
  const { file, project } = document;
  const { files } = project.environment;
  const fresh = created && sourceOf(created.path, created.text);
  const [before, after] = [
    file.text,
    applyEdits(
      file.text,
      edits.filter((edit) => edit.file.path === file.path).sort((a, b) => a.start - b.start),
    ),
  ].map((text) => {
    const copy = new Project({
      ...project.environment,
      files: {
        exists: (path) => path === fresh?.path || files.exists(path),
        realPath: (path) => (path === fresh?.path ? path : files.realPath(path)),
        read: (path): SourceFile => (path === fresh?.path ? fresh : files.read(path)),
      },
    });
    const resource = resourceAt(copy.setFile({ ...file, text }), holder.extent.start);
    if (fresh && text !== file.text) copy.setFile(fresh);
    // The copy lacks the rest of the project, but lacks it both times.
    const errors = [...copy.paths()].flatMap((path) => copy.diagnosticsOf(path)).filter(isFault);
    const body = resource && "body" in resource ? resource.body : undefined;
    return { errors, prompt: body && expandBody(copy.view, body) };
  });
  const count = (errors: readonly Diagnostic[] = [], id: string): number =>
    errors.filter(({ ruleId }) => ruleId === id).length;
  const error = after?.errors.find(({ ruleId }) => count(after.errors, ruleId) > count(before?.errors, ruleId));
  if (error) refuse(`The result would have an error: ${error.message}.`);
  return [before?.prompt ?? "", after?.prompt ?? ""];
}
