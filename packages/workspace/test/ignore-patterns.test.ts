import fc from "fast-check";
import ignore from "ignore";
import { expect, test } from "vitest";
import { IgnorePatterns } from "../src/projects/ignore-patterns.ts";

const joined = (parts: string[], separator: string, maxLength: number) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((chosen) => chosen.join(separator));

test("leaving out the patterns whose letters a path lacks changes no verdict", () => {
  const pattern = joined(["a", "b", ".md", "/", "*", "**", "?", "[ab]", "!", "#", " ", "\\ ", "\\!", "(", "+"], "", 4);
  const path = joined(["a", "b", "ab", "a.md", "a b", "!a", "#a", "a+", "(a"], "/", 3);
  let matched = 0;
  const property = fc.property(fc.array(pattern, { maxLength: 5 }), path, fc.boolean(), (lines, name, isFolder) => {
    const asked = isFolder ? `${name}/` : name;
    const { ignored, unignored } = ignore({ ignorecase: false }).add(lines.join("\n")).test(asked);
    matched += Number(ignored);
    expect(new IgnorePatterns(lines.join("\r\n")).test(asked)).toBe(ignored || unignored ? ignored : undefined);
  });
  fc.assert(property, { seed: 4, numRuns: 5000 });
  expect(matched).toBeGreaterThan(200);
});
