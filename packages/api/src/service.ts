// What every function of the API does on its way to the service and back.

import { SourceMap, Workspace, type Blocked, type LocatedDiagnostic } from "@adl/workspace";

/** A skill, module or agent has errors. */
export class CompileError extends Error {
  override readonly name = "CompileError";

  constructor(readonly diagnostics: readonly LocatedDiagnostic[]) {
    super(diagnostics.map(({ file, line, column, message }) => `${file}:${line}:${column}: ${message}`).join("\n"));
  }
}

export interface ProjectOptions {
  /** What paths are relative to, both given and reported. The default is the working directory. */
  readonly cwd?: string;
  /** A configuration to use instead of the nearest adl.config.json. */
  readonly config?: string;
}

export function workspaceFor({ cwd = process.cwd(), config }: ProjectOptions): Workspace {
  return new Workspace({ cwd, configPath: config });
}

export function unlessBlocked<Outcome extends object>(outcome: Outcome | Blocked, { cwd }: Workspace): Outcome {
  if (!("errors" in outcome)) return outcome;
  const sourceMap = new SourceMap(cwd);
  throw new CompileError(outcome.errors.map((error) => sourceMap.locate(error)));
}
