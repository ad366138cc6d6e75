import type { Skill } from "@adl/model";

/** Those that a model may start by itself. */
export function listedSkills(skills: readonly Skill[]): Skill[] {
  return skills.filter(({ restrictions }) => !restrictions?.some(({ text }) => text === "disable-model-invocation"));
}

/** What a host shows its model of a library in every session. Hosts differ in little but the punctuation. */
export function skillListing(skills: readonly Skill[]): string {
  return listedSkills(skills)
    .map(({ name, description }) => `- ${name}: ${description.text.trim()}\n`)
    .join("");
}
