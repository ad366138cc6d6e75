import {
  compareLocations,
  locate,
  locationOf,
  resolveName,
  type Located,
  type Location,
  type Resource,
} from "@adl/model";
import { sliceOf } from "@adl/parser";
import { readSourceFile } from "@adl/workspace";
import { resourcesOf, type Document } from "../document.ts";
import { blocksSeeing, bodiesIncluding, escapeRegExp, locationIn, usesIn, type Local } from "./locals.ts";
import { definitionOfLocal, meaningOfMention, type Meaning } from "./resolve.ts";

export function definitionsOf(document: Document, meaning: Meaning): Location[] {
  switch (meaning.kind) {
    case "resource":
      return [...meaning.resources];
    case "local":
      return [definitionOfLocal(meaning.local)];
    case "file": {
      const file = document.project.summaryOf(meaning.path)?.file;
      return file ? [{ file, start: 0, end: 0 }] : [];
    }
    case "tool":
      return toolDefinitions(document, meaning.name);
  }
}

/** Where a meaning is used, without its definitions, in order. */
export function usesOf(document: Document, meaning: Meaning): Location[] {
  const definitions = definitionsOf(document, meaning);
  const uses = findUses(document, meaning).filter((use) => !definitions.some((own) => isSamePlace(own, use)));
  // A YAML alias makes two uses of one text.
  return uses.sort(compareLocations).filter((use, at) => !isSamePlace(use, uses[at - 1]));
}

function isSamePlace(a: Location, b: Location | undefined): boolean {
  return b !== undefined && compareLocations(a, b) === 0;
}

function findUses(document: Document, meaning: Meaning): Location[] {
  switch (meaning.kind) {
    case "resource":
      return [...fieldsNaming(document, meaning.resources[0]), ...mentionsOf(document, meaning.resources[0])];
    case "local":
      return usesOfLocal(document, meaning.local);
    case "file":
      return bodiesIncluding(document, meaning.path).flatMap((body) =>
        body.includes.filter(({ target }) => target === meaning.path).map(({ pathSpan }) => locate(body, pathSpan)),
      );
    case "tool":
      return [...resourcesOf(document.project)].flatMap((resource) => usesOfTool(resource, meaning.name));
  }
}

/** The saved tool lists come before the configuration, which may list bare names. */
function toolDefinitions({ loaded }: Document, name: string): Location[] {
  const quoted = escapeRegExp(JSON.stringify(name));
  const files = loaded.settings.inputs.map((path) => readSourceFile(loaded.fileSystem, path));
  const matching = (pattern: string): Location[] =>
    files.flatMap((file) => {
      const found = new RegExp(pattern).exec(file.text);
      const end = found ? found.index + found[0].length - 1 : 0;
      return found ? [{ file, start: end - name.length, end }] : [];
    });
  const described = matching(`"name"\\s*:\\s*${quoted}`);
  return described.length > 0 ? described : matching(`[[,]\\s*${quoted}`);
}

function usesOfTool(resource: Resource, name: string): Location[] {
  const body = "body" in resource ? resource.body : undefined;
  return [
    ...toolListsOf(resource).flatMap((item) => (item.text === name ? [locationOf(resource.file, item)] : [])),
    ...(body?.toolUses.flatMap((use) => (use.name === name ? [locate(body, use)] : [])) ?? []),
  ];
}

function toolListsOf(resource: Resource): readonly Located[] {
  return resource.kind === "agent" ? [...resource.enabledTools, ...resource.disabledTools] : [];
}

function fieldsOf(resource: Resource, kind: Resource["kind"]): readonly Located[] {
  if (kind === "module") return resource.kind === "agent" ? resource.promptRefs : [];
  if (kind !== "crew") return [];
  return [resource.crew ?? [], "crewRef" in resource ? (resource.crewRef ?? []) : []].flat();
}

function fieldsNaming({ project }: Document, target: Resource): Location[] {
  const { kind, name } = target;
  return [...resourcesOf(project)].flatMap((resource) =>
    fieldsOf(resource, kind)
      .filter(({ text }) => text === name)
      .filter(() => resolveName(project.view, kind, name, resource).some((found) => isSamePlace(found, target)))
      .map((field) => locationOf(resource.file, field)),
  );
}

function mentionsOf(document: Document, target: Resource): Location[] {
  return mentionsWhere(
    document,
    target.name,
    (meaning) => meaning.kind === "resource" && meaning.resources.some((found) => isSamePlace(found, target)),
  );
}

function mentionsWhere(document: Document, name: string, isMeant: (meaning: Meaning) => boolean): Location[] {
  const meantByNamespace = new Map<string | undefined, boolean>();
  return [...resourcesOf(document.project)].flatMap((resource) => {
    const body = "body" in resource ? resource.body : undefined;
    const mentions = body?.mentions.filter((mention) => mention.name === name) ?? [];
    if (!body || mentions.length === 0) return [];
    if (!meantByNamespace.has(resource.namespace)) {
      const meaning = meaningOfMention(document, name, resource);
      meantByNamespace.set(resource.namespace, meaning !== undefined && isMeant(meaning));
    }
    return meantByNamespace.get(resource.namespace) ? mentions.map((mention) => locate(body, mention)) : [];
  });
}

function usesOfLocal(document: Document, local: Local): Location[] {
  const names = new Set([local.name]);
  const nearby = blocksSeeing(document, local).flatMap((block) =>
    usesIn(block, names).map((span) => locationIn(block, span)),
  );
  if (local.node.kind === "constant") return nearby;
  const own = definitionOfLocal(local);
  const isMeant = (meaning: Meaning): boolean =>
    meaning.kind === "local" && isSamePlace(definitionOfLocal(meaning.local), own);
  return [...nearby, ...mentionsWhere(document, local.name, isMeant)];
}

/** A name may also come from a file's name, the configuration or a kustomization, and then stands nowhere in the file. */
export function isWrittenAt(location: Location, name: string): boolean {
  return sliceOf(location.file.text, location) === name;
}
