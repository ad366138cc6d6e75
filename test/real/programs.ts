import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

/** Programs from conda-forge are installed here, once for all checkouts. */
export const PROGRAMS = process.env.ADL_TEST_PROGRAMS ?? join(homedir(), ".cache/adl-test-rigs");

/** A folder of real crews by other authors. Tests that need it are skipped without one. */
export const CORPUS = process.env.ADL_CORPUS;

function onPath(name: string) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** The `bin` folder of a conda-forge environment that has `program`, which is installed if absent. */
export function fromConda(environment: string, program: string, ...packages: string[]) {
  const prefix = join(PROGRAMS, environment);
  if (!existsSync(join(prefix, "bin", program))) createEnvironment(prefix, packages);
  return join(prefix, "bin");
}

/** Node for Windows from conda-forge, which is installed if absent. */
export function windowsNode() {
  const prefix = join(PROGRAMS, "windows");
  if (!existsSync(join(prefix, "node.exe")))
    createEnvironment(prefix, ["--platform", "win-64", "--no-deps", "nodejs=20.20.0"]);
  return join(prefix, "node.exe");
}

function createEnvironment(prefix: string, args: string[]) {
  if (!onPath("micromamba")) throw new Error(`micromamba is needed to install ${args.join(" ")}`);
  execFileSync("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...args], {
    stdio: ["ignore", "ignore", "inherit"],
  });
}

/** The path of a program from Debian, which is installed if absent. */
export function fromDebian(program: string, ...packages: string[]) {
  if (!onPath(program)) {
    const options = { stdio: "ignore", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } } as const;
    execFileSync("apt-get", ["update"], options);
    execFileSync("apt-get", ["install", "-y", "--no-install-recommends", ...packages], options);
  }
  return onPath(program) as string;
}

/** A file of a Debian package that is only unpacked, since installing it would start a service. */
export function unpackedFromDebian(name: string, file: string) {
  const cwd = join(PROGRAMS, name);
  if (!existsSync(join(cwd, file))) {
    mkdirSync(cwd, { recursive: true });
    execFileSync("apt-get", ["update"], { stdio: "ignore" });
    execFileSync("apt-get", ["download", name], { cwd, stdio: "ignore" });
    for (const archive of readdirSync(cwd).filter((entry) => entry.endsWith(".deb")))
      execFileSync("dpkg-deb", ["-x", archive, "."], { cwd });
  }
  return join(cwd, file);
}

export const helmBin = () => fromConda("helm", "helm", "kubernetes-helm=4.2.0");

export function withPath(...folders: string[]) {
  return { ...process.env, PATH: [...folders, process.env.PATH].join(delimiter) };
}
