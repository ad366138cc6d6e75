import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { adl, findings, folderWith, ROOT } from "./support/adl.ts";
import { exampleWith } from "./support/builds.ts";
import { codeBlockWith } from "./support/docs.ts";
import { commitAll } from "./support/git.ts";
import { follow, shellWithAdl } from "./support/guide.ts";

const PAGES = [
  "README.md",
  "CHANGELOG.md",
  "examples/README.md",
  "packages/vscode-extension/README.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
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

/** A repository that holds the examples, as a clone does, with room beside it. */
function clone() {
  const folder = join(folderWith(), "clone");
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  commitAll(folder);
  return folder;
}

test("the README's commands print what it shows", () => {
  follow("README.md", clone(), "## Rules are read");
  const finding = blocksOf("README.md", "text").find((block) => block.startsWith("warning[model-finding]"));
  expect(read("docs/guides/review-a-pull-request.md")).toContain(finding);
});

test("the guide to a policy works as written", () => {
  expect(findings(follow("docs/guides/write-a-policy.md", folderWith()))).toEqual([]);
});

test("the guide to several hosts works as written", () => {
  const cwd = follow("docs/guides/ship-a-skill.md", folderWith());
  expect(readFileSync(join(cwd, ".agents/skills/release-notes/SKILL.md"), "utf8")).toContain("would not notice");
});

test("the guide to a pull request works as written, and its workflow fails on drift", () => {
  const cwd = follow("docs/guides/review-a-pull-request.md", clone());
  const workflow = readFileSync(join(cwd, ".github/workflows/adl.yml"), "utf8");
  const shell = shellWithAdl();
  const failing = () => workflow.match(/(?<=- run: ).*/g).filter((step) => shell(cwd, step).status !== 0);
  appendFileSync(join(cwd, "build/adl/kubemoot/on-call/catalog.txt"), "An edit of the output.");
  expect(failing()).toEqual(["adl build --check"]);
  expect(shell(cwd, "rm -r build && adl build").status).toBe(0);
  appendFileSync(join(cwd, "skills/crash-loop.adl"), "ALWAYS name the node\n");
  expect(failing()).toEqual(["adl build --check", "adl review --check"]);
});

test("the command in reading.md prints what it shows", () => {
  const [command, ...output] = codeBlockWith("reading.md", "$ adl inspect").split("\n");
  expect(adl(exampleWith(), command.split(" ").slice(2)).stdout).toBe(output.join("\n"));
});

test.each([
  ["command", ["--help"], /(?<=^ {2})(?!help)[a-z]+(?= )/gm, "adl "],
  ["flag of check", ["check", "--help"], /(?<=^ {2})--[a-z-]+/gm, ""],
])("every %s is documented", (_, args, pattern, prefix) => {
  const names = adl(ROOT, args).stdout.match(pattern) ?? [];
  expect(names).not.toEqual([]);
  for (const name of names) expect(read("docs/commands.md")).toContain(prefix + name);
});
