import { addUnknown, folderOf, type FileKind, type ReadContext } from "@adl/model";
import { HOLE, itemsOf, nodeAt, parseYamlDocument, scalarAt } from "@adl/parser";
import { chartAround } from "../helm/helmignore.ts";
import type { ApiGroups } from "./api-groups.ts";
import { KUSTOMIZATIONS } from "./kustomization.ts";
import { manifestFiles } from "./reader.ts";

/** A dependency that is not unpacked beside the chart may bring any resource. */
function readChartFile(context: ReadContext): void {
  const { path, text } = context.file;
  if (!text.includes("dependencies")) return;
  const isUnpacked = (name = ""): boolean => context.exists(`${folderOf(path)}/charts/${name}/Chart.yaml`);
  const dependencies = itemsOf(nodeAt(parseYamlDocument(text).root, "dependencies"));
  if (dependencies.some((dependency) => !isUnpacked(scalarAt(dependency, "name")?.text))) {
    addUnknown(context, { start: 0, end: 0 }, undefined, HOLE, true);
  }
}

export function chartFiles(apis: ApiGroups): FileKind[] {
  return [
    { matches: (path) => path.endsWith("/Chart.yaml"), read: readChartFile, checkedIfUnreadable: () => "no" },
    KUSTOMIZATIONS,
    {
      ...manifestFiles(apis),
      // Helm renders a template whatever its extension.
      matches: (path) => /\/templates\/./.test(path) && !/\.(?:ya?ml|json)$|\/NOTES\.txt$/i.test(path),
      belongs: (place, exists) => /\.tpl$/i.test(place.path) || exists(`${chartAround(place)}/Chart.yaml`),
    },
  ];
}
