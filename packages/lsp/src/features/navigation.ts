import type { Location } from "vscode-languageserver/node";
import type { Document } from "../document.ts";
import { definitionsOf, usesOf } from "../names/occurrences.ts";
import { referenceAt } from "../names/resolve.ts";
import { toLocation } from "../positions.ts";

export function definition(document: Document, offset: number): Location[] | null {
  const reference = referenceAt(document, offset);
  return reference ? definitionsOf(document, reference.meaning).map(toLocation) : null;
}

export function references(document: Document, offset: number, withDefinitions: boolean): Location[] | null {
  const meaning = referenceAt(document, offset)?.meaning;
  if (!meaning) return null;
  return [...(withDefinitions ? definitionsOf(document, meaning) : []), ...usesOf(document, meaning)].map(toLocation);
}
