import { integer, list, object, settingsOf, text, webAddress, type ProjectView, type Schema } from "@adl/model";
import { ENFORCED_ELSEWHERE, type ExportSettings } from "../shared/emit/exported-agents.ts";

export interface KiroServer {
  readonly command?: string;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly url?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly timeout?: number;
  readonly requestTimeout?: number;
}

const texts = (doc: string): Schema => object({}, { others: text(), doc });

const kiroServer = object(
  {
    command: text({ min: 1, doc: "The program that starts a local server." }),
    args: list(text(), { doc: "Its arguments." }),
    env: texts("Its environment. Kiro fills in ${VAR}."),
    url: webAddress("The address of a remote server."),
    headers: texts("Headers for a remote server. Kiro fills in ${VAR}."),
    timeout: integer({ min: 1, doc: "Milliseconds to wait for it to connect. Kiro's default is 60000." }),
    requestTimeout: integer({ min: 1, doc: "Milliseconds to wait for each call. Kiro's default is 120000." }),
  },
  { closed: true },
);

export interface KiroSettings extends ExportSettings {
  readonly model?: string;
  readonly servers?: Readonly<Record<string, KiroServer>>;
}

export const KIRO_SETTINGS: Readonly<Record<string, Schema>> = {
  model: text({ min: 1, doc: "The model of the agents." }),
  enforcedElsewhere: ENFORCED_ELSEWHERE,
  servers: object({}, { others: kiroServer, doc: "For each server under tools, how Kiro reaches it." }),
};

export function kiroSettingsOf({ environment }: ProjectView): KiroSettings {
  return settingsOf<KiroSettings>(environment.config, "kiro");
}
