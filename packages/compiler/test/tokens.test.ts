import { expect, test } from "vitest";
import { countTokens } from "../src/prompts/tokens.ts";

test.each(["a", " "])("a very long run of %j is counted in pieces", (character) => {
  const piece = character.repeat(500);
  expect(countTokens(piece.repeat(2000))).toBe(2000 * countTokens(piece));
});

test("words that are nearly that long take no longer than short ones", () => {
  const millisecondsFor = (length: number) => {
    const text = `${"a".repeat(length - 1)} `.repeat(2_000_000 / length);
    const started = process.cpuUsage();
    countTokens(text);
    return process.cpuUsage(started).user / 1000;
  };
  expect(millisecondsFor(500)).toBeLessThan(5 * millisecondsFor(10));
});
