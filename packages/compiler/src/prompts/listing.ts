import type { Skill } from "@adl/model";

/** What a host shows its model of a library in every session. Hosts differ in little but the punctuation. */
export function skillListing(skills: readonly Skill[]): string {
  return skills
    .filter(({ restrictions }) => !restrictions?.some(({ text }) => text === "disable-model-invocation"))
    .map(({ name, description }) => `- ${name}: ${description.text.trim()}\n`)
    .join("");
}
