import { anything, either, flag, list, object, text, unchecked, type Schema } from "@adl/model";
import { isSlip } from "@adl/parser";

const textOrList = either([text(), list(text())]);

export const ASCII_NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;

/** The limits of `name` and `description` differ between loaders, and are quirks. */
export const SPEC_FIELDS: Readonly<Record<string, Schema>> = {
  name: text({ doc: "The skill's name, which must equal its folder's." }),
  description: text({ doc: "What the skill does and when to use it." }),
  license: text(),
  compatibility: text({ min: 1, max: 500 }),
  metadata: object({}, { others: anything }),
  "allowed-tools": textOrList,
};

const CLAUDE_CODE_FIELDS: Readonly<Record<string, Schema>> = {
  when_to_use: text(),
  "disable-model-invocation": flag({ doc: "Only a person may start the skill." }),
  "user-invocable": flag(),
  "disallowed-tools": textOrList,
  model: text(),
  effort: text({ oneOf: ["low", "medium", "high", "xhigh", "max"] }),
  context: text({ oneOf: ["fork"] }),
  shell: text({ oneOf: ["bash", "powershell"] }),
  ...unchecked("argument-hint", "arguments", "agent", "background", "hooks", "paths"),
};

/** Every field that some host reads. */
export const SKILL_FIELDS = { ...SPEC_FIELDS, ...CLAUDE_CODE_FIELDS };

/** Keys of `metadata` that carry what Kubemoot and A2A have and Agent Skills lacks. Lists are JSON. */
export const SKILL_METADATA = {
  crew: "adl-crew",
  order: "adl-order",
  tags: "adl-tags",
  examples: "adl-examples",
} as const;

/** The value of a switch, in any of the spellings that Claude Code takes. */
export function switchOf(written: string): boolean | undefined {
  if (/^(?:true|yes|on|1)$/i.test(written)) return true;
  return /^(?:false|no|off|0)$/i.test(written) ? false : undefined;
}

/** Whether a `context` is `fork`, the only one that has an effect, or a try at it. */
export function asksForFork(context: string): boolean {
  return /fork|isolat|sub-?agent/i.test(context) || isSlip(context, "fork");
}

/** The fields that only a source has. */
export const SOURCE_FIELDS = ["kind", "namespace", "labels", "annotations", ...Object.keys(SKILL_METADATA)];
