import { scanTemplate } from "./actions.ts";

/** Of the parts of a template, those that it prints when each `if` takes the arm that weighs most. */
export function partsOfHeaviestArms<Part extends { readonly start: number }>(
  template: string,
  parts: readonly Part[],
  weightOf: (part: Part) => number,
): Part[] {
  interface Arm {
    readonly parts: Part[];
    weight: number;
  }
  /** For each open block: the arm around it, and its heaviest so far. */
  const blocks: { readonly outer: Arm; best: Arm | undefined }[] = [];
  let arm: Arm = { parts: [], weight: 0 };
  let next = 0;
  const takeUpTo = (offset: number): void => {
    for (let part = parts[next]; part && part.start < offset; part = parts[++next]) {
      arm.parts.push(part);
      arm.weight += weightOf(part);
    }
  };
  for (const { kind, start } of scanTemplate(template).actions) {
    if (kind === "print" || kind === "silent") continue;
    takeUpTo(start);
    const block = blocks.at(-1);
    if (kind === "open") blocks.push({ outer: arm, best: undefined });
    else if (block && arm.weight > (block.best?.weight ?? -1)) block.best = arm;
    arm = { parts: [], weight: 0 };
    if (kind !== "end" || !block) continue;
    blocks.pop();
    arm = block.outer;
    for (const part of block.best?.parts ?? []) arm.parts.push(part);
    arm.weight += block.best?.weight ?? 0;
  }
  takeUpTo(Infinity);
  return arm.parts;
}
