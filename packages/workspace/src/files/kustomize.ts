// Runs the user's kustomize, or the one in their kubectl. Its plugins stay off, as they are by default.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { errorCode, reasonOf, UsageError } from "./errors.ts";
import { relativePath } from "./paths.ts";

/** Gives what the kustomization in a folder makes, from the files `inputs`. Messages name it relative to `cwd`. */
export type Kustomizer = (folder: string, cwd: string, inputs: readonly string[]) => Promise<string>;

const COMMANDS = [
  ["kustomize", "build"],
  ["kubectl", "kustomize"],
] as const;

export async function runKustomize(folder: string, cwd: string): Promise<string> {
  const shown = relativePath(cwd, folder);
  const pipe = "pipe in the finished manifests and give - as the path";
  for (const [program, command] of COMMANDS) {
    try {
      return (await promisify(execFile)(program, [command, folder], { maxBuffer: 2 ** 29 - 64 })).stdout;
    } catch (error) {
      if (errorCode(error) === "ENOENT") continue;
      const output = (error as { stderr?: string }).stderr?.trim() || reasonOf(error);
      throw new UsageError(`${program} ${command} failed on ${shown}; fix the kustomization, or ${pipe}\n${output}`);
    }
  }
  throw new UsageError(
    `the kustomization in ${shown} must be built, but neither kustomize nor kubectl is on the PATH; install one (https://kubectl.docs.kubernetes.io/installation/), or ${pipe}`,
  );
}
