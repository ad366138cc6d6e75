import { anything, either, list, object, text, type Schema } from "@adl/model";

export const textOrList = either([text(), list(text())]);

export const ASCII_NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;

const NAME = String.raw`^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+)*$`;

export const SPEC_FIELDS: Readonly<Record<string, Schema>> = {
  name: text({
    min: 1,
    max: 64,
    doc: "The skill's name, which must equal its folder's.",
    pattern: {
      // The pattern for all scripts takes as long to compile as fifty skills take to check.
      test: { source: NAME, test: (name) => ASCII_NAME.test(name) || new RegExp(NAME, "u").test(name) },
      expects: "lower-case letters and digits, with single hyphens between them",
    },
  }),
  description: text({ min: 1, max: 1024, doc: "What the skill does and when to use it." }),
  license: text(),
  compatibility: text({ min: 1, max: 500 }),
  metadata: object({}, { others: anything }),
  "allowed-tools": textOrList,
};

/** Keys of `metadata` that carry what Kubemoot and A2A have and Agent Skills lacks. Lists are JSON. */
export const SKILL_METADATA = {
  crew: "adl-crew",
  order: "adl-order",
  tags: "adl-tags",
  examples: "adl-examples",
} as const;
