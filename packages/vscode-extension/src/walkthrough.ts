import { commands } from "vscode";

/** Ticks a step of the walkthrough. Waiting for its command instead would tick one that was cancelled or failed. */
export function markDone(step: "create" | "write" | "preview" | "build"): void {
  void commands.executeCommand("setContext", `adl.done.${step}`, true);
}
