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
