import { readdirSync, readFileSync } from "node:fs";
import { describe, test } from "vitest";
import { check, filesOf } from "./harness.ts";

/**
 * In cases/*.txt, `=== title` starts a case and `--- path` a file; text before any file is the body of a skill source.
 * `<<< rule-id` marks a finding, and ⟪202e⟫ stands for that code point.
 */
const folder = new URL("cases/", import.meta.url);

function casesIn(name: string) {
  const text = readFileSync(new URL(name, folder), "utf8").replace(/⟪(\w+)⟫/g, (_, hex) =>
    String.fromCodePoint(parseInt(hex, 16)),
  );
  return text
    .split(/^=== /m)
    .slice(1)
    .map((section) => {
      const [head, ...parts] = section.replace(/\n+$/, "\n").split(/^--- (?!<<<)(.+)\n/m);
      const [title, ...body] = head.split("\n");
      const files = body.join("") ? filesOf(body.join("\n")) : {};
      for (let at = 0; at < parts.length; at += 2) files[parts[at]] = parts[at + 1];
      return { title, files };
    });
}

describe.each(readdirSync(folder))("%s", (name) => {
  test.each(casesIn(name))("$title", ({ files }) => {
    check(files);
    // Line ends as Windows saves them change no finding.
    const withCrlf = (text: string) => text.replace(/( +<<< .+)?\n/g, "\r$1\n");
    check(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, withCrlf(text)])));
  });
});
