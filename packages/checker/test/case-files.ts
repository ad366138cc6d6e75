import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { filesOf, type Files } from "./harness.ts";

/**
 * In cases/*.txt, `=== title` starts a case and `--- path` a file; text before any file is the body of a skill source.
 * `<<< rule-id` marks a finding, and ⟪202e⟫ stands for that code point.
 */
export function casesInFolder(folder: string) {
  return readdirSync(folder).flatMap((name) =>
    readFileSync(join(folder, name), "utf8")
      .replace(/⟪(\w+)⟫/g, (_, hex) => String.fromCodePoint(parseInt(hex, 16)))
      .split(/^=== /m)
      .slice(1)
      .map((section) => {
        const [head, ...parts] = section.replace(/\n+$/, "\n").split(/^--- (?!<<<)(.+)\n/m);
        const [title, ...body] = head.split("\n");
        const files = body.join("") ? filesOf(body.join("\n")) : {};
        for (let at = 0; at < parts.length; at += 2) files[parts[at]] = parts[at + 1];
        return { title: `${name}: ${title}`, files };
      }),
  );
}

const MARK = / +<<< (.+)$/gm;

/** The files as a user would have them, and their marked findings as `file:line rule`. */
export function withoutMarks(marked: Files) {
  const expected = Object.entries(marked).flatMap(([path, text]) =>
    text
      .split("\n")
      .flatMap((line, at) =>
        [...line.matchAll(MARK)].flatMap(([, ids]) => ids.split(" ").map((id) => `${path}:${at + 1} ${id}`)),
      ),
  );
  const files = Object.fromEntries(Object.entries(marked).map(([path, text]) => [path, text.replace(MARK, "")]));
  return { files, expected };
}
