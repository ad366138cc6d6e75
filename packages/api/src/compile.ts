import { type Problem } from "@adl/model";
import { redactSecrets } from "@adl/secrets";
import { compilePaths, SourceMap, UsageError } from "@adl/workspace";
import { unlessBlocked, workspaceFor, type ProjectOptions } from "./service.ts";

/** As the flags of `adl build`. */
export interface CompileOptions extends ProjectOptions {
  /** The default is `kubemoot`. */
  readonly target?: string;
  readonly crew?: string;
  readonly agent?: string;
  readonly values?: readonly string[];
  readonly set?: readonly string[];
  readonly namespace?: string;
}

export interface CompiledFile {
  /** From the output folder, with `/`. */
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly executable: boolean;
}

export interface CompileResult {
  readonly files: readonly CompiledFile[];
  /** What the target does not carry, and what it chose. */
  readonly notes: readonly string[];
}

/**
 * The files that `adl build` would write, without writing them. Rejects with a `CompileError` if the inputs have
 * errors, and with a `UsageError` if they cannot be found, rendered or held by the target.
 */
export async function compile(paths: readonly string[] = ["."], given: CompileOptions = {}): Promise<CompileResult> {
  const workspace = workspaceFor(given);
  const outcome = unlessBlocked(await compilePaths(workspace, paths, given), workspace);
  const sourceMap = new SourceMap(workspace.cwd);

  if ("problems" in outcome)
    throw new UsageError(outcome.problems.map((problem) => describe(problem, sourceMap)).join("\n"));
  const { files, notes } = outcome;
  return {
    files: files.map(({ path, read, executable }) => ({ path, bytes: read(), executable })),
    notes: notes.map(redactSecrets),
  };
}

function describe({ at, message, help }: Problem, sourceMap: SourceMap): string {
  const text = redactSecrets(help ? `${message}; ${help}` : message);
  if (!at) return text;
  const file = sourceMap.show(at.file);
  return `${file.name}:${file.rangeOf(at).line}: ${text}`;
}
