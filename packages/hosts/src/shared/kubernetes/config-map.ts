import type { Manifest, ManifestApi, ManifestReader, ReadContext } from "@adl/model";
import { entriesOf, isOpen, nodeAt } from "@adl/parser";

/** Any ConfigMap may hold a prompt, but it is checked only if an agent names it or a host finds something in it. */
export function configMapReader(apis: readonly ManifestApi[]): ManifestReader {
  const read = (context: ReadContext, manifest: Manifest): void => {
    const dataNode = nodeAt(manifest.root, "data");
    const data = new Map(
      entriesOf(dataNode).flatMap(({ key, value }) => (value.kind === "scalar" ? [[key.text, value] as const] : [])),
    );
    const users = apis.filter(({ configMaps }) => configMaps?.read(context, manifest));
    context.add("config-map", manifest.base, {
      typeName: users.length > 0 ? "ConfigMap" : undefined,
      data,
      hasOpenData: isOpen(dataNode ?? manifest.root),
      promptFindings: context.deferBodies([...data.values()], { role: "prompt", format: "manifest" }),
    });
  };
  return { kind: "config-map", schema: undefined, read };
}

const NAME = /\bname["']?[ \t]*:\s*["']?([^\s"',}]*)/g;
const TARGET = "ConfigMap ";
/** For a name behind an alias, a tag or an escape, which may be any. Every agent that names a ConfigMap asks for it. */
const HIDDEN_NAME = `${TARGET}?`;

/** Names that a template prints go by one target. */
function targetOf(name: string): string {
  return TARGET + (/^[\w.-]*$/.test(name) ? name : "{{}}");
}

/** A check parses other people's ConfigMaps only once an agent names one. Any `name` in the file may be theirs. */
export function provideConfigMaps(context: ReadContext): void {
  const { text } = context.file;
  const targets = Array.from(text.matchAll(NAME), ([, name = ""]) =>
    /^[*&!>|#]|\w\\[xu]/.test(name) ? HIDDEN_NAME : targetOf(name),
  );
  for (const target of new Set(targets)) context.provide(target, { start: 0, end: text.length });
}

/** For the agents of a file that has been read. */
export function askForConfigMaps({ resources, excerpts }: ReadContext, readFile: (holder: ReadContext) => void): void {
  const names = resources.flatMap((resource) => (resource.kind === "agent" ? resource.configMaps : []));
  if (names.length === 0) return;
  const read = (holder: ReadContext): boolean => {
    if (!holder.excerpts.found.some((id) => id.startsWith(TARGET))) readFile(holder);
    return true;
  };
  for (const target of new Set([HIDDEN_NAME, ...names.map(targetOf)]))
    excerpts.asked.push({ target, isFile: false, id: target, read });
}
