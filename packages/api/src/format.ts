import { formatText, Workspace } from "@adl/workspace";

/**
 * The text as `adl fmt` would leave it in a file at `path`, which need not exist. The path says what kind of file it
 * is. Text that is not ours, or whose YAML is broken, comes back as it is.
 */
export function format(text: string, path = "skill.adl"): string {
  return formatText(new Workspace({ cwd: process.cwd() }), path, text);
}
