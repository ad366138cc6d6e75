// How a chart deploys a source. The helm target writes a copy of it into the chart: a whole manifest, or only its spec
// as a named template, if the chart has a stub. A stub is a manifest of the chart's own, which includes that template and
// so decides the name, the metadata and the condition. Neither is checked as a prompt, since the source stands in.

import { addUnknown, type Copy, type FileKind, type ReadContext, type Resource } from "@adl/model";
import type { Span } from "@adl/parser";

/** Where a chart defines `NAME.adl.skills` and `NAME.adl.modules`: the metadata that it gives its generated manifests. */
export const METADATA_FILE = "templates/_adl.tpl";

const NAMED = String.raw`"(?<template>[^"\n]*?\badl\.(?<kind>skill|module)\.(?<name>[^"\n]+))"`;
const STUB = new RegExp(String.raw`\{\{-?\s*include ${NAMED}`);
const COPY = new RegExp(
  String.raw`^\{\{- define ${NAMED}|^kind: (?<type>Skill|PromptModule)\r?\nmetadata:\r?\n  name: "(?<title>.*)"\r?\n(?<open>  \{\{)?`,
  "gm",
);

/** The copies in a file that the helm target wrote. */
export function copiesIn(text: string): (Copy & Span)[] {
  const found = [...text.matchAll(COPY)];
  return found.map(({ groups: { template, kind, name, type, title = "", open } = {}, index }, at) => ({
    kind: kind === "skill" || type === "Skill" ? "skill" : "module",
    name: name ?? title,
    form: template !== undefined ? "spec" : open === undefined ? "manifest" : "template",
    template,
    start: index,
    end: found[at + 1]?.index ?? text.length,
  }));
}

/** Reads as `files` does, but leaves of each copy and stub only what it stands for. */
export function withCopies(files: FileKind): FileKind {
  const read = (context: ReadContext): void => {
    const { file, environment, resources } = context;
    if (file.origin === "generated") {
      for (const copy of copiesIn(file.text)) addCopy(context, copy, copy.name, copy);
      return;
    }
    files.read(context);
    if (context.helm && file.text.includes("adl."))
      for (const each of resources.splice(0)) keepUnlessStub(context, each);
    const [source] = resources;
    if (!source || !environment.deployments?.has(file.path)) return;
    // Another source may include one that the values turn off.
    Object.assign(source, environment.deployments.get(file.path) ?? { kind: "fragment", isOff: true });
  };
  return { ...files, read };
}

function keepUnlessStub(context: ReadContext, resource: Resource): void {
  const { kind, extent } = resource;
  // An action that prints only keys is not in the outline, so the extent may end above it.
  const written = context.file.text.slice(
    extent.start,
    extent.end + Math.max(0, context.file.text.slice(extent.end).search(/^---|^apiVersion:|$(?![^])/m)),
  );
  const { template, name = "", kind: named } = STUB.exec(written)?.groups ?? {};
  if ((kind !== "skill" && kind !== "module") || named !== kind) {
    context.resources.push(resource);
    return;
  }
  addCopy(context, extent, resource.name, { kind, name, form: "stub", template }, resource);
  for (const finding of context.findings.splice(0))
    if (finding.ruleId !== "unread-text" || finding.start < extent.start || finding.start >= extent.end)
      context.findings.push(finding);
}

function addCopy(context: ReadContext, extent: Span, name: string, copy: Copy, { start, end } = extent): void {
  addUnknown(context, extent, copy.kind, name);
  Object.assign(context.resources.at(-1) ?? {}, { copy, start, end });
}
