import type { Severity } from "../findings/rule-info.ts";
import type { SourceFile } from "../findings/source.ts";
import type { Catalogue } from "../tools/catalogue.ts";
import type { RootFolder } from "../paths/paths.ts";
import { standsAlone, type Body } from "./body.ts";
import type { Config } from "./config.ts";
import type { Overlays } from "./overlays.ts";
import type { Deployment } from "./resources.ts";

/** The checker's only way to other files. */
export interface FileAccess {
  exists(path: string): boolean;
  /** The path with links resolved, or nothing if no such file or folder exists. */
  realPath(path: string): string | undefined;
  read(path: string): SourceFile;
  /** Whether git has the file, and only this checkout lacks it. */
  isNotCheckedOut?(path: string): boolean;
  /** Where a symbolic link leads, if nothing is there. */
  danglingTargetOf?(path: string): string | undefined;
  /** Whether a file has the run bit, in git if git tracks it. Nothing for what is no file, or where the disk cannot tell. */
  isExecutable?(path: string): boolean | undefined;
  /** The project's files that were not read, since the command asks only about skills in another folder. */
  unread?(): readonly string[];
}

/** All that a project's files are checked against, besides each other. A change to it means a new project. */
export interface Environment extends RootFolder {
  /** Chart.yaml or adl.config.json marks the root, so that all of the project is deployed together. */
  readonly isMarked: boolean;
  readonly config: Config;
  readonly configFolder: string | undefined;
  readonly catalogue: Catalogue;
  readonly overlays: Overlays;
  readonly files: FileAccess;
  /** In a rendered chart: what has become of each source, by its path. Nothing for one that the values turn off. */
  readonly deployments?: ReadonlyMap<string, Deployment | undefined> | undefined;
  /** Keep each resource's `document`, which a build needs and a check does not. */
  readonly keepsDocuments: boolean;
  /** The project is checked once, and nothing is asked of it but its findings. What cannot change those is not done. */
  readonly onlyFindings?: boolean | undefined;
  /** Where the findings of only some files will be asked for. */
  readonly isReported?: ((path: string) => boolean) | undefined;
  /** Rules need not look for findings below this level. */
  readonly lowestShown?: Severity | undefined;
}

/** What is wrong in a skill's text is reported in its own file, or in one that it takes text from. */
export function concernsNoReport({ isReported }: Environment, skill: Body): boolean {
  return isReported?.(skill.file.path) === false && standsAlone(skill);
}
