// The text that a kustomization brings: in its patches, and in the ConfigMaps that it generates.

import { fileNameOf, fileResource, findingOf, locationOf, type FileKind, type ReadContext } from "@adl/model";
import {
  DerivedText,
  entriesOf,
  itemsOf,
  nodeAt,
  parseMappedYaml,
  parseYamlDocument,
  parseYamlStream,
  scalarAt,
  scalarsOf,
  type MappedText,
  type YamlNode,
} from "@adl/parser";
import { honourYamlIgnores, located } from "../documents/documents.ts";
import { addLooseText, readManifestBody } from "../helm/bodies.ts";
import { isKustomization, patchesIn } from "./overlays.ts";

const PROMPT_FIELDS = new Set(["content", "systemMessage"]);
const TO_RENDER = "check the result: kustomize build . | adl check -";

export const KUSTOMIZATIONS: FileKind = {
  matches: isKustomization,
  read: readKustomization,
  checkedIfUnreadable: () => "no",
};

/** Most patches are of other people's resources, and need no parse. */
export function mayPatchPrompt(text: string): boolean {
  return [...PROMPT_FIELDS].some((field) => text.includes(field));
}

function readKustomization(context: ReadContext): void {
  if (!mayPatchPrompt(context.file.text) && !context.file.text.includes("configMapGenerator")) return;
  const document = parseYamlDocument(context.file.text);
  for (const { inline } of patchesIn(document.root)) {
    if (inline) readPatch(context, parseMappedYaml(inline, inline).root);
  }
  for (const generator of itemsOf(nodeAt(document.root, "configMapGenerator"))) readGenerator(context, generator);
  if (context.checked === "yes") honourYamlIgnores(context, document, [document], false);
}

export function readPatchFile(context: ReadContext): void {
  if (!mayPatchPrompt(context.file.text)) return;
  const documents = [...parseYamlStream(context.file.text, undefined)];
  for (const { root } of documents) readPatch(context, root);
  if (context.checked === "yes")
    honourYamlIgnores(context, { start: 0, end: context.file.text.length }, documents, true);
}

/** A patch is a part of a resource, or a list of JSON Patch operations. Only its prompts can be checked on their own. */
function readPatch(context: ReadContext, patch: YamlNode | undefined): void {
  const values = itemsOf(patch).map((operation) => ({
    path: scalarAt(operation, "path")?.text ?? "",
    value: nodeAt(operation, "value"),
  }));
  values.push({ path: "/spec", value: nodeAt(patch, "spec") });
  for (const { path, value } of values) {
    if (!value || !path.startsWith("/spec")) continue;
    const fields = [value, nodeAt(value, "declarative")]
      .flatMap(entriesOf)
      .map((entry) => [entry.key.text, entry.value] as const);
    for (const [key, text] of [[fileNameOf(path), value] as const, ...fields]) {
      if (text.kind !== "scalar" || !PROMPT_FIELDS.has(key)) continue;
      context.checked = "yes";
      addLooseText(context, readManifestBody(context, text, key === "content" ? "fragment" : "prompt"));
    }
  }
}

/** Like any ConfigMap, it is checked only if an agent takes its prompt from it. */
function readGenerator(context: ReadContext, generator: YamlNode): void {
  const name = scalarAt(generator, "name");
  if (!name) return;
  const data = new Map<string, MappedText>();
  for (const literal of scalarsOf(nodeAt(generator, "literals"))) {
    const equals = literal.text.indexOf("=");
    const value = new DerivedText(literal);
    value.copy(equals + 1, literal.text.length);
    data.set(literal.text.slice(0, equals), value);
  }
  const files = ["files", "envs"].flatMap((key) => scalarsOf(nodeAt(generator, key)));
  const unread = files.map((entry) =>
    findingOf(
      "unread-text",
      locationOf(context.file, entry),
      "kustomize puts this file in an agent's prompt, and it is not checked",
      { help: TO_RENDER },
    ),
  );
  const findings = context.deferBodies([...data.values()], { role: "prompt", format: "manifest" });
  const base = { ...fileResource(context, "manifest", located(name)), extent: generator, isOutline: true };
  context.add("config-map", base, {
    data,
    hasOpenData: files.length > 0 || nodeAt(generator, "behavior") !== undefined,
    promptFindings: () => [...findings(), ...unread],
  });
}
