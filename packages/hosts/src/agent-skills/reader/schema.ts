import { flag, object, text, unchecked, type Schema } from "@adl/model";
import { SPEC_FIELDS, textOrList } from "../../shared/skill-format/fields.ts";

const CLAUDE_CODE_FIELDS: Readonly<Record<string, Schema>> = {
  when_to_use: text(),
  "disable-model-invocation": flag(),
  "user-invocable": flag(),
  "disallowed-tools": textOrList,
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
