import { join } from "node:path";
import { expect, test } from "vitest";
import { casesInFolder, withoutMarks } from "../packages/checker/test/case-files.ts";
import { diagnosticsIn, filesOf, projectOf, RULES } from "../packages/checker/test/harness.ts";
import { findings, folderWith, ROOT } from "./support/adl.ts";

// The checker's own tests run its source. The bundle loads libraries another way, so every case goes through it too.
const projects = [
  ...casesInFolder(join(ROOT, "packages/checker/test/cases")).map(({ files }) => withoutMarks(files).files),
  ...RULES.map(({ bad }) => filesOf(bad)),
].map((files) => ({ "adl.config.json": "{}", ...files }));

test("the built command finds what the checker's source does", () => {
  const onDisk = projects.flatMap((files, at) => Object.entries(files).map(([path, text]) => [`${at}/${path}`, text]));
  const found = findings(folderWith(Object.fromEntries(onDisk)), "--severity", "info").map((line) =>
    line.replace(/\/.* /, " "),
  );
  const expected = projects.flatMap((files, at) =>
    diagnosticsIn(projectOf(files)).map(({ rule }) => `${at} ${rule.id}`),
  );
  expect(found.sort()).toEqual(expected.sort());
});
