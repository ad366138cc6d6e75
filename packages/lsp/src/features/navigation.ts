import { isDistinctive, placeKey } from "@adl/checker";
import type { NameUse } from "@adl/model";
import type { Location } from "vscode-languageserver/node";
import type { Document } from "../document.ts";
import { toLocation } from "../positions.ts";

/** A word that could be English leads nowhere, unless it stands where only a name can. */
function isSure({ role, symbol }: NameUse): boolean {
  return role !== "mention" || isDistinctive(symbol.name);
}

export function nameAt({ symbols, file }: Document, offset: number): NameUse | undefined {
  const use = symbols.useAt(file.path, offset);
  return use && isSure(use) ? use : undefined;
}

export function definition(document: Document, offset: number): Location[] | null {
  const use = nameAt(document, offset);
  return use ? document.symbols.definitionsOf(use.symbol).map(toLocation) : null;
}

export function references(document: Document, offset: number, withDefinitions: boolean): Location[] | null {
  const { symbols } = document;
  const symbol = nameAt(document, offset)?.symbol;
  if (!symbol) return null;
  const uses = symbols.usesOf(symbol).filter((use) => use.symbol.kind === symbol.kind && isSure(use));
  // A subject that nothing declares is defined by one of its uses.
  const places = [...(withDefinitions ? symbols.definitionsOf(symbol) : []), ...uses];
  return [...new Map(places.map((place) => [placeKey(place), place])).values()].map(toLocation);
}
