import { createRequire } from "node:module";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { folderWith, writeFiles } from "../support/adl.ts";
import { AWKWARD_BODIES } from "../support/builds.ts";
import { DESCRIPTION } from "../support/samples.ts";
import { inputsFrom } from "./seeded.ts";

const api = createRequire(import.meta.url)("../../dist/api.cjs");

const BODIES = [...AWKWARD_BODIES, "WHEN a pod is Pending THEN read its events\n  - first the newest\n"];
/** A source's build leaves these lines out, or puts a fragment in their place. */
const NOT_AS_WRITTEN = /adl-ignore|INCLUDE/;

const skillIn = (text: string) => text.slice(text.indexOf("\n---\n") + 5);

test.each([
  ["kubemoot", /manifests\.yaml$/, (text: string) => load(text).spec.content],
  ["agent-skills", /SKILL\.md$/, skillIn],
  ["kiro", /SKILL\.md$/, skillIn],
  ["kagent", /SKILL\.md$/, skillIn],
])("a build for %s holds the author's text, whatever it is", async (target, place, bodyIn) => {
  const cwd = folderWith();
  let built = 0;
  const seeds = BODIES.map((body) => ({ body }));
  for (const { text, label } of inputsFrom(seeds, 800).filter(({ text }) => !NOT_AS_WRITTEN.test(text))) {
    const body = `First line\n${text}`;
    writeFiles(cwd, { "pods.adl": `---\ndescription: "${DESCRIPTION}"\ncrew: ops\n---\n${body}` });
    const outcome = await api.compile(["."], { cwd, target }).catch((error) => {
      if (!(error instanceof api.CompileError || error instanceof api.UsageError)) throw error;
    });
    if (!outcome) continue;
    const { bytes } = outcome.files.find(({ path }) => place.test(path));
    expect(bodyIn(Buffer.from(bytes).toString()), label).toBe(body.replaceAll("\r\n", "\n"));
    built++;
  }
  expect(built).toBeGreaterThan(100);
});
