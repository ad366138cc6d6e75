import { withFrontMatter } from "@adl/checker";

export function kiroAgent(rules: readonly string[], prompt: string): Record<string, string> {
  const fields = [
    "tools: [shell]",
    "permissions:",
    "  rules:",
    ...rules.map((rule) => `    - { capability: shell, ${rule} }`),
  ];
  return { ".kiro/agents/release.md": withFrontMatter(fields, prompt) };
}
