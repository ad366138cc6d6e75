import { systemPrompt } from "@adl/compiler";
import {
  fileNameOf,
  promptFileOf,
  type Agent,
  type Body,
  type Located,
  type ProjectView,
  type Prompt,
} from "@adl/model";
import type { Permission } from "./permissions.ts";

export interface KiroAgent extends Agent {
  readonly host: "kiro";
  /** Empty if the prompt is in the file at `promptFile`. */
  readonly body: Body;
  /** Its `skill://` resources, as patterns of paths from the workspace. */
  readonly skillPatterns: readonly string[];
  /** The entries of `tools` and `excludedTools`. */
  readonly selectors: readonly Located[];
  /** Those of `allowedTools`. */
  readonly approved: readonly Located[];
  readonly permissions: readonly Permission[];
  /** The names under `mcpServers`. */
  readonly servers: readonly string[];
  /** It may get more from mcp.json or from powers. */
  readonly otherServers: boolean;
  /** The key that approves tools, if it is granted none. */
  readonly idleApproval: Located | undefined;
}

export function kiroPrompt(project: ProjectView, agent: KiroAgent): Prompt {
  const { promptFile } = agent;
  if (promptFile === undefined) return { text: systemPrompt(project, agent) };
  const { text, unreadable } = promptFileOf(project, agent)?.file ?? project.environment.files.read(promptFile);
  return unreadable === undefined ? { text } : { error: `${fileNameOf(promptFile)}: ${unreadable}` };
}
