import type { Severity } from "../model/findings.ts";
import type { TargetSettings } from "./targets.ts";

export const CONFIG_FILE = "adl.config.json";

/** `adl.config.json` as written. Paths and globs are relative to its folder. */
export interface Config extends TargetSettings {
  readonly rules?: Readonly<Record<string, Severity | "off">>;
  readonly ignore?: readonly string[];
  readonly crew?: string;
  readonly sources?: readonly string[];
  readonly external?: readonly string[];
  readonly tools?: Readonly<Record<string, string | readonly string[]>>;
  readonly budgets?: { readonly skill?: number; readonly agent?: number; readonly catalog?: number };
}
