import { type Skill } from "@adl/model";
import { appendTo, KEY_MASK } from "@adl/util";
import { isDecisive, termsOf, termsOfDescription } from "./terms.ts";

/** In a shorter description, one more word is enough to set it apart. */
const FEWEST_TERMS_FOR_EXTRA = 5;
const MOST_COMPARED = 8;

/**
 * Maps each skill to an earlier one whose description has the same terms, give or take one. A set of terms is filed
 * under their sum, so leaving one out is a subtraction and one lookup, and no pairs are compared.
 */
export function findOverlaps(skills: readonly Skill[], areRivals: (a: Skill, b: Skill) => boolean): Map<Skill, Skill> {
  const terms = skills.map(({ description }) => termsOfDescription(description));
  const sums = terms.map((own) => own.reduce((sum, term) => (sum + term) & KEY_MASK, 0));
  const bySum = new Map<number, number[]>();
  sums.forEach((sum, place) => appendTo(bySum, sum, place));

  const overlaps = new Map<Skill, Skill>();
  const pair = (place: number, key: number, size: number): void => {
    const own = terms[place] ?? [];
    for (const other of bySum.get(key)?.slice(0, MOST_COMPARED) ?? []) {
      const [earlier, later] = [skills[Math.min(place, other)], skills[Math.max(place, other)]] as [Skill, Skill];
      if (other === place || overlaps.has(later) || terms[other]?.length !== size) continue;
      const ownTerms = new Set(own);
      if (terms[other].every((term) => ownTerms.has(term)) && areRivals(earlier, later)) overlaps.set(later, earlier);
    }
  };
  terms.forEach((own, place) => {
    const sum = sums[place] ?? 0;
    if (own.length > 0 && (bySum.get(sum)?.length ?? 0) > 1) pair(place, sum, own.length);
    if (own.length <= FEWEST_TERMS_FOR_EXTRA) return;
    for (const term of own) {
      const key = (sum - term) & KEY_MASK;
      if (!isDecisive(term) && bySum.has(key) && !namesIn(skills[place]).includes(term))
        pair(place, key, own.length - 1);
    }
  });
  return overlaps;
}

/** The terms of the words that have a capital within a sentence. One more product or language sets a skill apart. */
function namesIn(skill: Skill | undefined): number[] {
  return termsOf(skill?.description.text.match(/(?<=[^.!?:] )\p{Lu}\S*/gu)?.join(" ") ?? "");
}
