import { redactSecrets, type Problem } from "@adl/model";
import { compilePaths, SourceMap, UsageError, Workspace, type LocatedDiagnostic } from "@adl/workspace";
import type { ProjectOptions } from "./check.ts";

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

/** A skill, module or agent has errors. */
export class CompileError extends Error {
  override readonly name = "CompileError";

  constructor(readonly diagnostics: readonly LocatedDiagnostic[]) {
    super(diagnostics.map(({ file, line, column, message }) => `${file}:${line}:${column}: ${message}`).join("\n"));
  }
}

/**
 * The files that `adl build` would write, without writing them. Rejects with a `CompileError` if the inputs have
 * errors, and with a `UsageError` if they cannot be found, rendered or held by the target.
 */
export async function compile(paths: readonly string[] = ["."], given: CompileOptions = {}): Promise<CompileResult> {
  const workspace = new Workspace({ cwd: given.cwd ?? process.cwd(), configPath: given.config });
  const outcome = await compilePaths(workspace, paths, given);
  const sourceMap = new SourceMap(workspace.cwd);
  if ("errors" in outcome) throw new CompileError(outcome.errors.map((error) => sourceMap.locate(error)));
  if ("problems" in outcome)
    throw new UsageError(outcome.problems.map((problem) => describe(problem, sourceMap)).join("\n"));
  const { files, notes } = outcome;
  return {
    files: files.map(({ path, bytes, executable }) => ({ path, bytes, executable })),
    notes: notes.map(redactSecrets),
  };
}

function describe({ at, message, help }: Problem, sourceMap: SourceMap): string {
  const text = redactSecrets(help ? `${message}; ${help}` : message);
  if (!at) return text;
  const file = sourceMap.show(at.file);
  return `${file.name}:${file.rangeOf(at).line}: ${text}`;
}
