import type { Config } from "./config/config.ts";
import type { FileSummary } from "./file/context.ts";
import type { SourceFile } from "./model/source.ts";
import type { Overlays } from "./readers/kustomize.ts";
import type { Catalogue } from "./tools/catalogue.ts";

/** The checker's only way to other files. */
export interface FileHost {
  /** The path with links resolved, or nothing if no such file or folder exists. */
  realPath(path: string): string | undefined;
  read(path: string): SourceFile;
}

/** All that a project's files are checked against, besides each other. A change to it means a new project. */
export interface Environment {
  readonly root: string;
  /** Chart.yaml or adl.config.json marks the root, so that all of the project is deployed together. */
  readonly isMarked: boolean;
  readonly config: Config;
  readonly configFolder: string | undefined;
  readonly catalogue: Catalogue;
  readonly overlays: Overlays;
  readonly host: FileHost;
  /** Keep each resource's `document`, which a build needs and a check does not. */
  readonly keepsDocuments: boolean;
  /** Is shown each file with its trees, before they are dropped. */
  readonly inspect?: ((summary: FileSummary) => void) | undefined;
}
