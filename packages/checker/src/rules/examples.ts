/** Pieces that the rules' examples are made of. */

export const DESCRIPTION = "Diagnose a pod stuck in Pending: scheduling, volumes and quota.";

export function lines(...parts: string[]): string {
  return `${parts.join("\n")}\n`;
}

export function manifest(kind: string, metadata: string, ...spec: string[]): string {
  return lines(
    "apiVersion: kubemoot.ai/v1alpha1",
    `kind: ${kind}`,
    `metadata: { ${metadata} }`,
    "spec:",
    ...spec.map((line) => `  ${line}`),
  );
}

export function inCrew(name: string, crew = "ops"): string {
  return `name: ${name}, labels: { kubemoot.ai/crew: ${crew} }`;
}

export function skillManifest(metadata = inCrew("pending-pods"), ...spec: string[]): string {
  return manifest("Skill", metadata, `description: "${DESCRIPTION}"`, "content: ALWAYS read the events", ...spec);
}

export function moduleManifest(name: string, ...content: string[]): string {
  return manifest("PromptModule", `name: ${name}`, "content: |", ...content.map((line) => `  ${line}`));
}

export function agentManifest(...spec: string[]): string {
  return manifest("Agent", inCrew("nodes"), ...spec);
}

export function withFrontMatter(fields: readonly string[], ...body: string[]): string {
  return lines("---", ...fields, "---", ...body);
}

export function skillSource(description: string, ...body: string[]): string {
  return withFrontMatter([`description: ${description}`], ...(body.length > 0 ? body : ["ALWAYS read the events"]));
}

export function skillMd(name: string, ...body: string[]): string {
  return withFrontMatter([`name: ${name}`, `description: "${DESCRIPTION}"`], ...body);
}

export function withTools(...body: string[]): Record<string, string> {
  const input =
    '{ "required": ["name"], "properties": { "name": { "type": "string" }, "tail": { "type": "integer" } } }';
  return {
    "adl.config.json": lines('{ "tools": { "cluster": "tools.json" } }'),
    "tools.json": lines(`{ "tools": [{ "name": "pods_log", "inputSchema": ${input} }] }`),
    "crashes.adl": skillSource("Explain why a pod crashed.", ...body),
  };
}
