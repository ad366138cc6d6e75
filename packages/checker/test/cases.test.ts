import { fileURLToPath } from "node:url";
import { test } from "vitest";
import { casesInFolder } from "./case-files.ts";
import { check } from "./check.ts";

const withCrlf = (text: string) => text.replace(/( +<<< .+)?\n/g, "\r$1\n");

for (const { title, files } of casesInFolder(fileURLToPath(new URL("cases", import.meta.url)))) {
  test(title, () => {
    check(files);
    check(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, withCrlf(text)])));
  });
}
