import { anything, either, flag, list, object, text, unchecked, type Schema } from "../schema/schema.ts";

const words = either([text(), list(text())]);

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
  "allowed-tools": words,
};

const CLAUDE_CODE_FIELDS: Readonly<Record<string, Schema>> = {
  when_to_use: text(),
  "disable-model-invocation": flag(),
  "user-invocable": flag(),
  "disallowed-tools": words,
  model: text(),
  effort: text({ oneOf: ["low", "medium", "high", "xhigh", "max"] }),
  context: text({ oneOf: ["fork"] }),
  shell: text({ oneOf: ["bash", "powershell"] }),
  ...unchecked("argument-hint", "arguments", "agent", "background", "hooks", "paths"),
};

export const portableSchema = object({ ...SPEC_FIELDS, ...CLAUDE_CODE_FIELDS }, { required: ["name", "description"] });
/** Claude Code needs no field, takes its command from the folder, and cuts a long description short. */
export const claudeCodeSchema = object({ ...portableSchema.fields, name: text(), description: text() });

export function isClaudeCodeSkill(path: string): boolean {
  return path.includes("/.claude/");
}
