import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { adl, findings, folderWith, ROOT } from "./support/adl.ts";
import { exampleWith } from "./support/builds.ts";
import { codeBlockWith } from "./support/docs.ts";
import { commitAll } from "./support/git.ts";

const PAGES = [
  "README.md",
  "CHANGELOG.md",
  "examples/README.md",
  "packages/vscode-extension/README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (page: string) => readFileSync(join(ROOT, page), "utf8");
const blocksOf = (page: string, language: string) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, "gm"))].map(([, code]) => code);
const prose = (page: string) =>
  read(page)
    .replace(/^(`{3,})[^]*?^\1$/gm, "")
    .replace(/`[^`\n]*`(?!\])/g, "");

const linksOf = (page: string) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));
const anchorsOf = (page: string) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("links lead to files and headings that exist", () => {
  const links = PAGES.flatMap((page) => linksOf(page).map((link) => ({ page, ...link })));
  const anchored = links.filter(({ anchor }) => anchor);
  expect(anchored).not.toEqual([]);
  expect(links.filter(({ target }) => !existsSync(join(ROOT, target)))).toEqual([]);
  expect(anchored.filter(({ target, anchor }) => !anchorsOf(target).includes(anchor))).toEqual([]);
});

test("the README leads to every page of the manual", () => {
  const manual = PAGES.filter((page) => page.startsWith("docs/"));
  expect(manual).not.toEqual([]);
  expect(linksOf("README.md").map(({ target }) => target)).toEqual(expect.arrayContaining(manual));
});

test.each(["docs/language.md", "docs/types.md", "docs/configuration.md"])("the ADL in %s is clean", (page) => {
  const blocks = blocksOf(page, "adl");
  expect(blocks).not.toEqual([]);
  for (const block of blocks) expect(findings(folderWith({ "example.adl": block }))).toEqual([]);
});

test("the sample configuration is accepted", () => {
  const folder = folderWith({
    "adl.config.json": codeBlockWith("configuration.md", '"rules"'),
    "a.adl": "ALWAYS a\nALWAYS a\n",
    "drafts/b.adl": "WHEN a\n",
  });
  expect(adl(folder, ["check", "--format", "compact"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^a\.adl:2:1: error duplicate-rule.*\n$/),
  });
});

test("the first project works as written", () => {
  const folder = folderWith();
  for (const line of codeBlockWith("commands.md", "adl new skill").replace(/ *#.*/g, "").trim().split("\n")) {
    expect(adl(folder, line.split(" ").slice(1)).status, line).toBe(0);
  }
  expect(existsSync(join(folder, "build/adl/kubemoot/ops/skills/unclear-request.txt"))).toBe(true);
});

test("the README's commands print what it shows", () => {
  const cwd = exampleWith();
  const commit = commitAll(cwd).slice(0, 7);
  appendFileSync(join(cwd, "modules/lead-role.adl"), blocksOf("README.md", "adl")[0]);
  const transcripts = blocksOf("README.md", "text");
  expect(transcripts).not.toEqual([]);
  for (const transcript of transcripts) {
    const [command, ...output] = transcript.replace(/(?<=since )\w{7}/, commit).split("\n");
    expect(adl(cwd, command.split(" ").slice(2)).stdout).toBe(output.join("\n"));
  }
});

test.each([
  ["reading.md", "credentials", "on-call", "", ""],
  ["types.md", "$ adl check", "refunds", "above $500 THEN", "above RETURN_WINDOW THEN"],
  ["types.md", "$ adl inspect", "refunds", "above AUTO_LIMIT and", "above $200 and"],
])("the command in %s with %s prints what it shows", (page, words, example, before, after) => {
  const policy = read("examples/refunds/refunds.adl").replace(before, () => after);
  const cwd = example === "refunds" ? folderWith({ "refunds.adl": policy }) : exampleWith();
  const [command, ...output] = codeBlockWith(page, words).split("\n");
  const args = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
  expect(adl(cwd, args.slice(2)).stdout).toBe(output.join("\n"));
});

test.each([
  ["command", ["--help"], /(?<=^ {2})(?!help)[a-z]+(?= )/gm, "adl "],
  ["flag of check", ["check", "--help"], /(?<=^ {2})--[a-z-]+/gm, ""],
])("every %s is documented", (_, args, pattern, prefix) => {
  const names = adl(ROOT, args).stdout.match(pattern) ?? [];
  expect(names).not.toEqual([]);
  for (const name of names) expect(read("docs/commands.md")).toContain(prefix + name);
});
