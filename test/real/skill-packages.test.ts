import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith, ROOT, writeFiles } from "../support/adl.ts";
import { built, documentsIn, exampleWith, skillMd, treeOf } from "../support/builds.ts";
import { CORPUS, fromConda, fromDebian, unpackedFromDebian } from "./programs.ts";
import { freeAddress, startServer } from "./servers.ts";

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: "utf8", env: { ...process.env, LC_ALL: "C.UTF-8" } });

/** The example built for kagent, with a skill that has bundled files. */
function packaged(kagent = {}) {
  const files = {
    "skills/toolbox/SKILL.md": skillMd("toolbox", "Run scripts/run.sh.\n", "license: MIT"),
    "skills/toolbox/scripts/run.sh": "#!/bin/sh\n",
    [`skills/toolbox/références/${"long-".repeat(30)}.bin`]: Buffer.from([0, 255, 13, 10]),
  };
  const cwd = exampleWith(files, { kagent });
  chmodSync(join(cwd, "skills/toolbox/scripts/run.sh"), 0o755);
  built(cwd, ["--target", "kagent", "-o", "out"]);
  return cwd;
}

function expectToolbox(cwd: string, folder: string) {
  expect(treeOf(cwd, folder)).toEqual(treeOf(cwd, "out/skills/toolbox"));
  expect(["SKILL.md", "scripts/run.sh"].map((path) => statSync(join(cwd, folder, path)).mode & 0o100)).toEqual([
    0, 0o100,
  ]);
}

test("skills-ref accepts every skill, and gives the same index", () => {
  const cwd = packaged();
  built(cwd, [".", ...(CORPUS ? [join(CORPUS, "agent-skills")] : []), "--target", "agent-skills", "-o", "portable"]);
  const skillsRef = (...args: string[]) => run(cwd, join(ROOT, "node_modules/.bin/skills-ref"), ...args);
  const folders = readdirSync(join(cwd, "portable/skills")).map((name) => `portable/skills/${name}`);
  expect(folders).not.toEqual([]);
  for (const folder of folders) expect(skillsRef("validate", folder)).toContain("Valid");
  const index = skillsRef("to-prompt", ...folders)
    .replaceAll(`${cwd}/portable/`, "")
    .replaceAll("&#39;", "&#x27;");
  expect(Buffer.from(treeOf(cwd, "portable")["available_skills.xml"], "latin1").toString()).toBe(index.trimEnd());
});

test("unzip finds the skill at the root of its archive", () => {
  const cwd = packaged();
  run(cwd, fromDebian("unzip", "unzip"), "-q", "out/archives/toolbox.zip", "-d", "unzipped");
  expectToolbox(cwd, "unzipped");
});

test("an image goes to a registry and back under the reference that the Agents have", async () => {
  const address = await freeAddress();
  const cwd = packaged({ registry: `${address}/skills` });
  const store = folderWith();
  writeFiles(store, {
    "registry.yml": JSON.stringify({
      version: "0.1",
      storage: { filesystem: { rootdirectory: store } },
      http: { addr: address },
    }),
  });
  onTestFinished(
    startServer(unpackedFromDebian("docker-registry", "usr/bin/docker-registry"), ["serve", "registry.yml"], store),
  );
  await vi.waitFor(() => fetch(`http://${address}/v2/`), { timeout: 30_000 });

  const reference = documentsIn(cwd, "out/agents.yaml")[1].spec.skills.refs.find((ref) => ref.includes("toolbox"));
  const skopeo = (...args: string[]) =>
    run(cwd, join(fromConda("skopeo", "skopeo", "skopeo=1.22.0"), "skopeo"), "--insecure-policy", "copy", ...args);
  skopeo("--dest-tls-verify=false", "oci:out/images/toolbox", `docker://${reference}`);
  skopeo("--src-tls-verify=false", `docker://${reference}`, "oci:pulled:1");
  run(cwd, fromDebian("umoci", "umoci"), "unpack", "--rootless", "--image", "pulled:1", "unpacked");
  expectToolbox(cwd, "unpacked/rootfs");
});
