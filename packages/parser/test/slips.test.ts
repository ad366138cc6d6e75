import { expect, test } from "vitest";
import { findSlip, SlipIndex } from "../src/text/slips.ts";

test("the index finds what a scan finds", () => {
  const wordsOf = (length: number): string[] =>
    length === 0 ? [""] : wordsOf(length - 1).flatMap((word) => [..."ab1_é"].map((letter) => word + letter));
  const words = [0, 1, 2, 3, 4, 5].flatMap(wordsOf);
  const names = words.filter((_, at) => at % 23 === 5).reverse();
  const index = new SlipIndex(names);
  expect(words.map((word) => index.find(word))).toEqual(words.map((word) => findSlip(word, names)));
});
