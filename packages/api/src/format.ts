import { analyzeFile, folderOf, formatFile, sourceOf } from "@adl/checker";
import { applyEdits } from "@adl/parser";
import { absolutePath, environmentOf, NO_SETTINGS, nodeFileSystem, projectRootOf } from "@adl/workspace";

/**
 * The text as `adl fmt` would leave it in a file at `path`, which need not exist. The path says what kind of file it
 * is. Text that is not ours, or whose YAML is broken, comes back as it is.
 */
export function format(text: string, path = "skill.adl"): string {
  const file = sourceOf(absolutePath(path), text);
  const scope = projectRootOf(nodeFileSystem, folderOf(file.path) || "/", [absolutePath(".")]);
  const summary = analyzeFile(file, environmentOf(scope, NO_SETTINGS, { fileSystem: nodeFileSystem }), true);
  return (file.bom ? "\uFEFF" : "") + applyEdits(file.text, formatFile(summary));
}
