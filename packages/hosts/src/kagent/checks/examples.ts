import { lines } from "@adl/checker";

export function kagentAgent(...declarative: string[]): string {
  const head = [
    "apiVersion: kagent.dev/v1alpha2",
    "kind: Agent",
    "metadata: { name: cluster }",
    "spec:",
    "  declarative:",
  ];
  return lines(...head, ...declarative.map((line) => `    ${line}`));
}
