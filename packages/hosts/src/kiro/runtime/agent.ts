import { systemPrompt } from "@adl/compiler";
import {
  findSecrets,
  folderOf,
  joinPath,
  quote,
  undeclaredSecrets,
  type Agent,
  type Body,
  type Located,
  type ProjectView,
  type Prompt,
} from "@adl/model";
import type { Permission } from "./permissions.ts";

export interface KiroAgent extends Agent {
  readonly host: "kiro";
  /** Empty if the prompt is in `promptFile`, a path from the agent's folder. */
  readonly body: Body;
  readonly promptFile: string | undefined;
  /** Its `skill://` resources, as patterns of paths from the workspace. */
  readonly skillPatterns: readonly string[];
  /** The entries of `tools` and `excludedTools`. */
  readonly selectors: readonly Located[];
  readonly permissions: readonly Permission[];
}

export function kiroPrompt(project: ProjectView, agent: KiroAgent): Prompt {
  const { promptFile } = agent;
  if (promptFile === undefined) return { text: systemPrompt(project, agent) };
  const path = promptFile.startsWith("/") ? promptFile : joinPath(folderOf(agent.file.path), promptFile);
  const { text, unreadable } = project.environment.files.read(path);
  if (unreadable !== undefined) return { error: `${promptFile}: ${unreadable}` };
  // No rule has looked at this file.
  const secrets = undeclaredSecrets(findSecrets(text), project.environment.config.notSecrets);
  return secrets.length === 0 ? { text } : { error: `its prompt file ${quote(promptFile)} holds a credential` };
}
