import { describe, expect, test } from "vitest";
import { adl, folderWith } from "../support/adl.ts";
import { built, outputOf } from "../support/builds.ts";
import { SKILL_FORMS } from "./skill-forms.ts";
import { listingOf, LOADERS } from "./skill-loaders.ts";

/** In a long listing Codex shortens the folder that the skills share. */
const isListed = (listing: string, path: string) => listing.includes(path.replace(".agents/skills", ""));

const diagnosticsIn = (cwd: string) => JSON.parse(adl(cwd, ["check", "--format", "json"]).stdout).diagnostics;

describe.each(Object.entries(LOADERS))("%s", (loader, { title }) => {
  test("drops exactly the skills that we say it drops", () => {
    const cwd = folderWith({ ...SKILL_FORMS, "adl.config.json": JSON.stringify({ hosts: [loader] }) });
    const listing = listingOf(loader, cwd, folderWith());
    const alarms = diagnosticsIn(cwd).filter(
      ({ severity, rule }) => severity === "error" || rule === "undiscovered-skill",
    );
    // We read no Latin-1, whoever else does.
    const judged = alarms.filter(({ rule }) => rule !== "unreadable-file");
    const paths = Object.keys(SKILL_FORMS).filter((path) => !path.includes("latin-1"));
    expect([...new Set(judged.map(({ file }) => file))].sort()).toEqual(
      paths.filter((path) => !isListed(listing, path)).sort(),
    );
    for (const { message } of judged) expect(message).toContain(title);
  }, 180_000);
});

test("all three load every skill that we build, and a skill that all three load is built", () => {
  const source = folderWith(SKILL_FORMS);
  const loadedByAll = (cwd: string, paths: string[]) => {
    const listings = Object.keys(LOADERS).map((loader) => listingOf(loader, cwd, folderWith()));
    return paths.filter((path) => listings.every((listing) => isListed(listing, path)));
  };
  const sound = loadedByAll(source, Object.keys(SKILL_FORMS));
  const builds = (path: string) =>
    adl(source, ["build", path, "--target", "agent-skills", "-o", folderWith(), "--check"]).stdout.includes("missing:");
  const buildable = Object.keys(SKILL_FORMS).filter(builds);
  expect(buildable).toEqual(expect.arrayContaining(sound));

  const project = folderWith();
  built(source, [...buildable, "--target", "agent-skills", "-o", `${project}/.agents`]);
  const written = Object.keys(outputOf(project)).filter((path) => path.endsWith("/SKILL.md"));
  expect(written).toHaveLength(buildable.length);
  expect(loadedByAll(project, written)).toEqual(written);
}, 600_000);
