import type { Severity } from "../findings/rule-info.ts";

export const CONFIG_FILE = "adl.config.json";

/** `adl.config.json` as written. Paths and globs are relative to its folder. */
export interface Config {
  readonly rules?: Readonly<Record<string, Severity | "off">>;
  readonly ignore?: readonly string[];
  /** The programs that the project's skills are meant for. */
  readonly hosts?: readonly string[];
  readonly crew?: string;
  /** The output folders of each target that a plain `adl build` is for. */
  readonly targets?: Readonly<Record<string, string | readonly string[] | undefined>>;
  readonly sources?: readonly string[];
  readonly external?: readonly string[];
  /** Values that look like credentials and are none. */
  readonly notSecrets?: readonly string[];
  readonly tools?: Readonly<Record<string, string | readonly string[]>>;
  /** Tools that need no approval although their server does not say so: `tool`, `server/tool` or `server/*`. */
  readonly harmlessTools?: readonly string[];
  readonly budgets?: { readonly skill?: number; readonly agent?: number; readonly catalog?: number };
  /** How charts are rendered. */
  readonly helm?: {
    readonly values?: string | readonly string[];
    readonly namespace?: string;
    readonly release?: string;
    readonly apiVersions?: Readonly<Record<string, boolean>>;
    readonly kubeVersion?: string;
  };
}

/** The section that each target has, under its name. */
export interface TargetSettings {
  /** Names of skills that the target leaves out. */
  readonly exclude?: readonly string[];
}

/** A target's section, which has been checked against the schema that the target gives. */
export function settingsOf<Settings extends TargetSettings = TargetSettings>(
  config: Config,
  target: string,
): Partial<Settings> {
  return (config as Readonly<Record<string, Partial<Settings> | undefined>>)[target] ?? {};
}
