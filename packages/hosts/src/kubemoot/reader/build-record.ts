// A chart's generated templates are not checked, since their sources stand in for them. Once a source is gone, only
// the record of the build still says where its copy came from.

import { folderOf, joinPath, quote, type FileKind, type ReadContext } from "@adl/model";
import { entriesOf, itemsOf, nodeAt, parseYamlDocument, scalarAt, type YamlNode } from "@adl/parser";
import { copiesIn } from "../../shared/helm/copies.ts";
import { helmTarget, REBUILD_CHART } from "../target/helm.ts";

export const BUILD_RECORDS: FileKind = {
  matches: (path) => path.endsWith("/.adl-build.json"),
  read(context) {
    const { file, environment } = context;
    // A build removes such copies, so to it they are no fault.
    if (environment.keepsDocuments || !file.text.includes(`"${helmTarget.name}"`)) return;
    for (const build of itemsOf(nodeAt(parseYamlDocument(file.text).root, "builds")))
      if (scalarAt(build, "target")?.text === helmTarget.name) checkSources(context, build);
  },
  checkedIfUnreadable: () => "no",
};

function checkSources(context: ReadContext, build: YamlNode): void {
  const { root, configFolder, files } = context.environment;
  const chart = folderOf(context.file.path);
  const written = scalarAt(build, "project")?.text;
  if (written === undefined) return;
  const project = joinPath(files.realPath(chart) ?? chart, written);
  const exists = (folder: string, path: string): boolean => context.realPath(joinPath(folder, path)) !== undefined;
  // An editor reports a change by the path that it knows, which may lead through a link.
  const home = [root, configFolder].find((folder) => folder !== undefined && files.realPath(folder) === project);
  const isMissing = (path: string): boolean =>
    !exists(home ?? project, path) && !files.isNotCheckedOut?.(joinPath(home ?? project, path));
  const sources = entriesOf(nodeAt(build, "sources")).flatMap(({ key, value }) =>
    value.kind === "scalar" ? { key, path: value.text, isGone: isMissing(value.text) } : [],
  );
  // The chart may have been copied or checked out without the project that it was built from.
  if (home === undefined && sources.every(({ isGone }) => isGone)) return;
  const gone = sources.filter(({ isGone }) => isGone);
  const built = gone.length === 0 ? [] : entriesOf(nodeAt(build, "files")).filter(({ key }) => exists(chart, key.text));
  const copies = built.flatMap(({ key }) => copiesIn(files.read(joinPath(chart, key.text)).text));
  for (const { key, path } of gone) {
    const { kind, name = "" } = copies.find((copy) => key.text === `${copy.kind}/${copy.name}`) ?? {};
    if (kind === undefined) continue;
    context.checked = "yes";
    const message = `${path} was deleted or moved, but Helm still installs its copy of the ${kind} ${quote(name)}`;
    context.report("stale-output", key, message, { help: REBUILD_CHART });
  }
}
