// npm run bench [-- SECTION…]: times the built `adl` as whole processes and prints Markdown tables.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { ADL, measure, printTable, READ_ONLY, SKILL_CHECK } from "./measure.js";
import { BUILD_SHAPES, SHAPES } from "./shapes.js";
import { FORMATS, generateSkills, writeCrew, writeFile } from "./skills.js";

const SIZES = [1, 1000, 10_000];
const scratch = mkdtempSync(join(tmpdir(), "adl-bench-"));
const made = new Set();

const ms = ({ ms }) => `${ms.toFixed(0)} ms`;
const mib = ({ mib }) => `${mib.toFixed(0)} MiB`;
const ratio = (a, b) => (a / b).toFixed(2);
const count = (size) => size.toLocaleString("en");

function skillsIn(format, size) {
  const folder = join(scratch, `${format}-${size}`);
  if (!made.has(folder)) FORMATS[format](folder, generateSkills(size));
  made.add(folder);
  return folder;
}

function shaped(name, size, shapes = SHAPES) {
  const folder = mkdtempSync(join(scratch, "shape-"));
  const write = () => Object.entries(shapes[name](size)).forEach(([path, text]) => writeFile(join(folder, path), text));
  write();
  return { folder, write };
}

const adl = (cwd, ...args) => ({ cwd, args: [ADL, ...args] });

const peerIn = (cwd) => ({
  cwd,
  args: [SKILL_CHECK, "check", cwd, "--no-security-scan", "--no-installs", "--format", "json"],
});

/** Each checkout in the folder that ADL_LIBRARIES names, where it may also be packed with tar. */
function libraries() {
  const from = process.env.ADL_LIBRARIES;
  return (from ? readdirSync(from) : []).flatMap((entry) => {
    const [name, extension] = entry.split(".tar");
    if (extension === undefined) return statSync(join(from, entry)).isDirectory() ? [[name, resolve(from, entry)]] : [];
    const folder = mkdtempSync(join(scratch, "library-"));
    execFileSync("tar", ["-xf", resolve(from, entry), "--strip-components=1"], { cwd: folder });
    return [[name, folder]];
  });
}

async function withInstantModel(run) {
  const server = spawn(process.execPath, [fileURLToPath(new URL("instant-model.js", import.meta.url))]);
  try {
    run(`http://127.0.0.1:${Number(await once(server.stdout, "data"))}/v1`);
  } finally {
    server.kill();
  }
}

/** A repository in which one line has been edited since its commit, in the first file that `pattern` matches. */
function editedRepository(write, pattern) {
  const cwd = mkdtempSync(join(scratch, "repository-"));
  write(cwd);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", ...args], {
      cwd,
      encoding: "utf8",
    });
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "-m", "Skills");
  const edited = join(cwd, git("ls-files", pattern).split("\n")[0]);
  writeFile(edited, readFileSync(edited, "utf8").replace("How to", "Ways to"));
  return cwd;
}

const SECTIONS = {
  peer() {
    const rows = SIZES.map((size) => {
      const cwd = skillsIn("skill-md", size);

      const [own, other, floor] = measure(
        [adl(cwd, "check", "--format", "json"), peerIn(cwd), { cwd, args: [READ_ONLY, cwd] }],
        11,
        scratch,
      );
      return [count(size), ms(own), ms(other), ratio(own.ms, other.ms), mib(own), mib(other), ms(floor)];
    });
    printTable(
      "adl check beside skill-check, on SKILL.md files",
      ["Skills", "adl", "skill-check", "Ratio", "adl memory", "skill-check memory", "Only reading"],
      rows,
    );
  },

  libraries() {
    // The peer has nothing to do in a checkout with no SKILL.md.
    const hasSkills = ([, cwd]) => readdirSync(cwd, { recursive: true }).some((path) => path.endsWith("SKILL.md"));
    const results = libraries()
      .filter(hasSkills)
      .map(([name, cwd]) => [name, ...measure([adl(cwd, "check", "--format", "json"), peerIn(cwd)], 11, scratch)]);
    if (results.length === 0) return;
    const mean = Math.exp(
      results.reduce((sum, [, own, other]) => sum + Math.log(own.ms / other.ms), 0) / results.length,
    );
    printTable(
      "adl check beside skill-check, on real repositories",
      ["Repository", "adl", "skill-check", "Ratio"],
      [
        ...results.map(([name, own, other]) => [name, ms(own), ms(other), ratio(own.ms, other.ms)]),
        ["Geometric mean", "", "", mean.toFixed(2)],
      ],
    );
  },

  crews() {
    const generated = join(scratch, "crew");
    writeCrew(generated, 500);
    const given = (process.env.ADL_PROJECTS ?? "").split(delimiter).filter(Boolean);
    const projects = [
      ...given.map((folder) => [basename(folder), resolve(folder)]),
      ["500 skills, 50 agents", generated],
    ];
    const peer = peerIn(skillsIn("skill-md", 1000));
    const rows = projects.map(([name, cwd]) => {
      const [own, other] = measure([adl(cwd, "check", "--format", "json"), peer], 11, scratch);
      return [name, ms(own), ms(other), ratio(own.ms, other.ms)];
    });
    printTable(
      "adl check on projects that the peer cannot read, beside skill-check on 1,000 skills",
      ["Project", "adl", "skill-check", "Ratio"],
      rows,
    );
  },

  async "crew-commands"() {
    await withInstantModel((url) => {
      const commands = [
        ["check"],
        ["inspect"],
        ["review", "--all", "--url", url, "--model", "instant"],
        ["import", "--dry-run"],
        ["diff", "HEAD"],
      ];
      const folders = [50, 500].map((size) => editedRepository((folder) => writeCrew(folder, size), "agent-0.yaml"));
      const rows = commands.map((args) => {
        const [small, large] = folders.map((cwd) => {
          const before = () => rmSync(join(cwd, "adl-review.json"), { force: true });
          return measure([{ ...adl(cwd, ...args), before }], 3, scratch)[0];
        });
        return [`\`${args[0]}\``, ms(small), ms(large), ratio(large.ms, small.ms)];
      });
      printTable("Each command on one crew", ["Command", "50 skills", "500 skills", "Time ratio"], rows);
    });
  },

  formats() {
    const names = Object.keys(FORMATS);
    const rows = SIZES.map((size) => {
      const results = measure(
        names.map((format) => adl(skillsIn(format, size), "check")),
        7,
        scratch,
      );
      return [count(size), ...results.map((result) => `${ms(result)} (${ratio(result.ms, results[0].ms)})`)];
    });
    printTable("adl check on the same skills in each format, with the ratio to SKILL.md", ["Skills", ...names], rows);
  },

  commands() {
    const out = join(scratch, "out");
    const config = join(scratch, "targets.json");
    writeFile(config, JSON.stringify({ a2a: { url: "https://agents.example.com", version: "1.0.0" } }));
    const builds = ["kubemoot", "helm", "agent-skills", "kagent", "kiro", "a2a"].map((target) => [
      "build",
      "--target",
      target,
    ]);
    const rows = [["check"], ["fmt", "--check"], ["stats"], ["prompt", "--catalog"], ...builds].map((args) => {
      const results = SIZES.map((size) => {
        const more =
          args[0] === "build" ? ["-o", out, "--config", config] : args[0] === "prompt" ? ["--crew", "crew-0"] : [];
        const before = () => {
          rmSync(out, { recursive: true, force: true });
          if (args.includes("helm")) writeFile(join(out, "Chart.yaml"), "apiVersion: v2\nname: out\nversion: 0.1.0\n");
        };
        return measure([{ ...adl(skillsIn("sources", size), ...args, ...more), before }], 3, scratch)[0];
      });
      return [args, results];
    });
    const diff = ["diff", "HEAD"];
    const edited = (size) => editedRepository((folder) => FORMATS.sources(folder, generateSkills(size)), "*.adl");
    rows.push([diff, SIZES.map((size) => measure([adl(edited(size), ...diff)], 3, scratch)[0])]);
    printTable(
      "Each command on .adl sources, building into an empty folder",
      ["Command", ...SIZES.map(count), "Memory at the largest"],
      rows.map(([args, results]) => [`\`${args.join(" ")}\``, ...results.map(ms), mib(results.at(-1))]),
    );
  },

  async selection() {
    await withInstantModel((url) => {
      const times = [1, 100, 1000].map((size) => {
        const cwd = join(scratch, `questions-${size}`);
        const skills = generateSkills(size);
        FORMATS["skill-md"](cwd, skills);
        const questions = skills.map(({ name, description }) => ({ ask: description, skills: [name] }));
        writeFile(join(cwd, "all.selection.yaml"), JSON.stringify({ questions }));
        return [count(size), ms(measure([adl(cwd, "test", "--url", url, "--model", "instant")], 3, scratch)[0])];
      });
      printTable(
        "adl test with one question for each skill, and a server that answers at once",
        ["Skills", "Time"],
        times,
      );
    });
  },

  reports() {
    const { folder, write } = shaped("a finding on every line", 100_000);
    const formats = ["pretty", "compact", "json", "sarif", "github", "gitlab"].map((format) => ["--format", format]);
    const rows = [...formats, ["--fix"]].map((args) => [
      `\`${args.join(" ")}\``,
      ms(measure([{ ...adl(folder, "check", ...args), before: write }], 3, scratch)[0]),
    ]);
    printTable("adl check with 100,000 findings in one file", ["Flags", "Time"], rows);
  },

  growth() {
    const inputs = [
      ["10,000 to 100,000 SKILL.md files", (large) => skillsIn("skill-md", large ? 100_000 : 10_000)],
      ...Object.keys(SHAPES).map((name) => [name, (large) => shaped(name, large ? 100_000 : 10_000).folder]),
    ];
    const rows = inputs.map(([name, make]) => {
      const [small, large] = measure(
        [false, true].map((isLarge) => adl(make(isLarge), "check", "--format", "compact")),
        1,
        scratch,
      );
      return [name, ms(small), ms(large), ratio(large.ms, small.ms), ratio(large.mib, small.mib)];
    });
    printTable("adl check on ten times the input", ["Input", "Small", "Large", "Time ratio", "Memory ratio"], rows);
  },

  "build-growth"() {
    const rows = Object.keys(BUILD_SHAPES).map((name) => {
      const builds = [60, 600].map((crews) => adl(shaped(name, crews, BUILD_SHAPES).folder, "build", "-o", "out"));
      const [small, large] = measure(builds, 1, scratch);
      return [name, ms(small), ms(large), ratio(large.ms, small.ms), ratio(large.mib, small.mib)];
    });
    printTable("adl build on ten times the input", ["Input", "Small", "Large", "Time ratio", "Memory ratio"], rows);
  },
};

try {
  const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
  const unknown = asked.find((name) => !Object.hasOwn(SECTIONS, name));
  if (unknown) throw new Error(`there is no section ${unknown}; there are ${Object.keys(SECTIONS).join(", ")}`);
  console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}`);
  for (const name of asked) await SECTIONS[name]();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
