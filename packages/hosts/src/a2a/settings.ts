import { object, settingsOf, text, webAddress, type ProjectView, type Schema, type TargetSettings } from "@adl/model";
import type { CardFields } from "../shared/emit/card.ts";

export interface A2aSettings extends TargetSettings, CardFields {
  readonly url?: string;
  readonly protocolBinding?: string;
}

export const A2A_SETTINGS: Readonly<Record<string, Schema>> = {
  url: webAddress("Where the crew answers. ${crew} stands for its name."),
  version: text({ min: 1, doc: "The crew's version." }),
  protocolBinding: text({ min: 1, doc: "JSONRPC, which is the default, GRPC or HTTP+JSON." }),
  provider: object(
    { organization: text({ min: 1 }), url: webAddress("The organization's site.") },
    { closed: true, required: ["organization", "url"], doc: "Who runs the crew." },
  ),
  documentationUrl: webAddress("The crew's documentation."),
  iconUrl: webAddress("The crew's icon."),
};

export function a2aSettingsOf({ environment }: ProjectView): A2aSettings {
  return settingsOf<A2aSettings>(environment.config, "a2a");
}
