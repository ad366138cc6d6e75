import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, folderWith, ROOT } from "./support/adl.ts";
import { promptModule, SAVED_AS, source } from "./support/samples.ts";

const UNTIDY = ["WHEN  asked   THEN answer  ", "", "", "NEVER\tguess"];
const TIDY = ["WHEN asked THEN answer", "", "NEVER guess"];

test("--check names the files and changes none; fmt then settles them", () => {
  const folder = folderWith({ "a.adl": source(...UNTIDY), "b.yaml": promptModule("b", ...TIDY) });
  expect(adl(folder, ["fmt", "--check"])).toEqual({
    status: 1,
    stdout: "Would format a.adl\n1 file already formatted, 1 not.\n",
    stderr: "",
  });
  expect(readFileSync(join(folder, "a.adl"), "utf8")).toBe(source(...UNTIDY));
  expect(adl(folder, ["fmt"]).status).toBe(0);
  expect(readFileSync(join(folder, "a.adl"), "utf8")).toBe(source(...TIDY));
  expect(adl(folder, ["fmt", "--check"]).status).toBe(0);
});

test.each(Object.entries(SAVED_AS))("a manifest saved as %s stays so", (_, save) => {
  const folder = folderWith({ "a.yaml": save(promptModule("a", ...UNTIDY)) });
  adl(folder, ["fmt"]);
  expect(readFileSync(join(folder, "a.yaml"))).toEqual(save(promptModule("a", ...TIDY)));
});

test("- is a filter, which passes other YAML through", () => {
  const filter = (input: string) => adl(folderWith(), ["fmt", "-"], { input }).stdout;
  expect(filter(promptModule("a", ...UNTIDY))).toBe(promptModule("a", ...TIDY));
  expect(filter("a:   1  \n")).toBe("a:   1  \n");
});

test.each(["fmt", "check"])("%s - refuses ADL, which it would pass as someone else's YAML", (command) => {
  const run = adl(folderWith(), [command, "-"], { input: source(...UNTIDY) });
  expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("give its file as a path") });
});

test("code in Markdown, and a string after an inch mark, keep their blanks", () => {
  const text = `---\nname: a\ndescription: Pad labels.\n---
WHEN asked THEN answer
ALWAYS pad a 3.5" label as "a   b"

> \`\`\`sql
> WHEN   x   THEN  y\x20
> \`\`\`

<pre>
a


b
</pre>

## Example

    one


    two
`;
  const folder = folderWith({ "a/SKILL.md": text });
  expect(adl(folder, ["fmt"]).stdout).toBe("1 file already formatted, 0 changed.\n");
});

test("a broken file is reported and left alone, and the others are formatted", () => {
  const broken = `${promptModule("a", ...UNTIDY)}  order: [1\n`;
  const folder = folderWith({ "a.yaml": broken, "b.adl": source(...UNTIDY) });
  expect(adl(folder, ["fmt"])).toMatchObject({ status: 1, stderr: expect.stringContaining("error[invalid-yaml]") });
  expect(readFileSync(join(folder, "a.yaml"), "utf8")).toBe(broken);
  expect(readFileSync(join(folder, "b.adl"), "utf8")).toBe(source(...TIDY));
});

test("a named file is formatted, and neither its fragment nor its neighbours are", () => {
  const untidy = `${UNTIDY.join("\n")}\n`;
  const folder = folderWith({ "a.adl": source(...UNTIDY, 'INCLUDE "b.adl"'), "b.adl": untidy, "c.adl": untidy });
  expect(adl(folder, ["fmt", "a.adl"]).stdout).toBe("Formatted a.adl\n0 files already formatted, 1 changed.\n");
  expect(readFileSync(join(folder, "b.adl"), "utf8")).toBe(untidy);
});

test("the examples are formatted", () => {
  expect(adl(ROOT, ["fmt", "--check", "examples"]).status).toBe(0);
});
