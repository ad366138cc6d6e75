// What a skill's place in its project says: which hosts it is meant for, and whether they will find it.

import { fileNameOf, folderOf, isWithin, projectPath, type FileContext } from "@adl/model";
import { LOADERS, loadersNamed, type Loader } from "../../shared/skill-format/loaders.ts";

export interface SkillPlace {
  /** Empty if nothing tells. */
  readonly meant: readonly Loader[];
  /** The folder in which its hosts look for skills, if it lies in one. */
  readonly collection: string | undefined;
  /** The folder that marks the plugin which it is part of. */
  readonly plugin: string | undefined;
}

const HOST_FOLDERS = [...new Set(LOADERS.flatMap(({ folders = [] }) => folders))].map((folder) => ({
  steps: `/${folder}/`,
  // Most of .github is not Copilot's.
  marker: folder.startsWith(".github/") ? `/${folder}/` : `/${folderOf(folder)}/`,
  loaders: LOADERS.filter(({ folders }) => folders?.includes(folder)),
}));
const PLUGIN_LOADERS = LOADERS.filter(({ pluginMarker }) => pluginMarker !== undefined);
const COLLECTION = "skills";

export function placeOfSkill(context: FileContext): SkillPlace {
  return context.shared(findPlace);
}

function findPlace(context: FileContext): SkillPlace {
  const found = inPlugin(context) ?? inHostFolder(context);
  const named = loadersNamed(context.environment.config.hosts);
  return named.length > 0 ? { ...found, meant: named } : found;
}

function inHostFolder({ projectPath: path, file }: FileContext): SkillPlace {
  const depthOf = ({ marker }: (typeof HOST_FOLDERS)[number]): number => path.lastIndexOf(marker);
  const around = HOST_FOLDERS.filter((folder) => depthOf(folder) >= 0).sort((a, b) => depthOf(b) - depthOf(a));
  const [innermost] = around;
  const holder = innermost && around.find(({ steps }) => path.startsWith(steps, depthOf(innermost)));
  const collection = holder && file.path.slice(0, file.path.lastIndexOf(holder.steps) + holder.steps.length - 1);
  return { meant: innermost?.loaders ?? [], collection, plugin: undefined };
}

/** A plugin has its skills in `skills/`, or is one skill itself. */
function inPlugin(context: FileContext): SkillPlace | undefined {
  const folder = folderOf(context.file.path);
  const collection = foldersAround(context, folder).find((above) => fileNameOf(above) === COLLECTION);
  const home = collection === undefined ? folder : folderOf(collection);
  if (!isWithin(context.environment.root, home)) return undefined;
  for (const loader of PLUGIN_LOADERS) {
    const plugin = `${home}/${loader.pluginMarker ?? ""}`;
    if (context.exists(plugin)) return { meant: [loader], collection, plugin };
  }
  return undefined;
}

/** A folder and those above it, up to the project's own. */
export function foldersAround({ environment: { root } }: FileContext, folder: string): string[] {
  const folders: string[] = [];
  for (let at = folder; at !== "" && isWithin(root, at); at = folderOf(at)) folders.push(at);
  return folders;
}

/** The file of the nearest skill at or above `from`. A `skills` folder starts afresh. */
export function skillAround(context: FileContext, from: string): string | undefined {
  for (const folder of foldersAround(context, from)) {
    if (/^skills?$/.test(fileNameOf(folder))) break;
    const file = [`${folder}/SKILL.adl`, `${folder}/SKILL.md`].find((path) => context.exists(path));
    if (file !== undefined) return file;
  }
  return undefined;
}

const RESOURCE_FOLDER = /^(?:references?|assets|templates|examples|resources|scripts|rules|docs)\//;

/**
 * Whether the skill around a SKILL.md treats it as a page: it keeps it among its resources, or names it. But a skill
 * that stands in no folder of skills, and names others that describe themselves, is the router of a library.
 */
export function isPage(context: FileContext, describesItself: boolean): boolean {
  const folder = folderOf(context.file.path);
  const outer = skillAround(context, folderOf(folder));
  if (outer === undefined) return false;
  const path = `${folder.slice(folderOf(outer).length + 1)}/`;
  if (RESOURCE_FOLDER.test(path) && (folderOf(path) !== fileNameOf(folder) || !describesItself)) return true;
  const isInCollection = /\/skills?\/[^/]+\/[^/]+$/.test(projectPath(context.environment, outer));
  return (isInCollection || !describesItself) && context.environment.files.read(outer).text.includes(path);
}

/** A plugin's manifest can name further folders of skills. */
export function listsOwnSkills(context: FileContext, plugin: string): boolean {
  return ["plugin.json", "marketplace.json"].some((name) => {
    const path = `${plugin}/${name}`;
    return context.exists(path) && /"skills"\s*:/.test(context.environment.files.read(path).text);
  });
}
