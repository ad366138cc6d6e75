// `npm start`: installs and builds, then runs adl with the given arguments, or shows it at work on the example crew.
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import "./install.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const ADL = "dist/adl.cjs";
const EXAMPLE = "examples/on-call";
const OUT = "build/example";

function node(script, args, cwd = root) {
  const { status } = spawnSync(process.execPath, [join(root, script), ...args], { cwd, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

function filesIn(folder) {
  const paths = readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path));
  return paths.filter((path) => statSync(join(root, path)).isFile()).sort();
}

function isBuilt() {
  const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const packages = readdirSync(join(root, "packages")).map((name) => `packages/${name}/src`);
  const sources = ["package-lock.json", ...["scripts", ...packages.filter(modified)].flatMap(filesIn)];
  return sources.every((path) => modified(path) < modified(ADL));
}

function show(...args) {
  console.log(`\n$ adl ${args.join(" ")}`);
  node(ADL, args);
}

if (!isBuilt()) node("scripts/build.js", []);

const args = process.argv.slice(2);
// npm runs scripts in the package's folder, but paths are meant from where the user is.
if (args.length > 0) node(ADL, args, process.env.INIT_CWD ?? process.cwd());
else {
  show("check", EXAMPLE);
  show("build", EXAMPLE, "-o", OUT);
  for (const path of filesIn(OUT)) console.log(`  ${path}`);
  show("prompt", EXAMPLE, "--skill", "pending-pod");
  show("stats", EXAMPLE);
  console.log("\nRun any command with: npm start -- ARGS (try --help)");
}
