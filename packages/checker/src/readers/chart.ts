import { HOLE, itemsOf, nodeAt, parseYamlDocument, scalarAt } from "@adl/parser";
import type { FileContext } from "../file/context.ts";
import { folderOf } from "../model/paths.ts";
import { addUnknown } from "./documents.ts";
import { addUnknownsOf } from "./manifests.ts";

/** A dependency that is not unpacked beside the chart may bring any resource. */
export function readChartFile(context: FileContext): void {
  const { path, text } = context.file;
  if (!text.includes("dependencies")) return;
  const isUnpacked = (name = ""): boolean =>
    context.realPath(`${folderOf(path)}/charts/${name}/Chart.yaml`) !== undefined;
  const dependencies = itemsOf(nodeAt(parseYamlDocument(text).root, "dependencies"));
  if (dependencies.some((dependency) => !isUnpacked(scalarAt(dependency, "name")?.text))) {
    addUnknown(context, { start: 0, end: 0 }, undefined, HOLE, true);
  }
}

/** A named template may print whole resources, whose names only Helm knows. */
export function readHelperFile(context: FileContext): void {
  addUnknownsOf(context, { start: 0, end: context.file.text.length });
}
