import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, findings, folderWith } from "./support/adl.ts";
import { CHART, promptModule, SAVED_AS, source } from "./support/samples.ts";
import { RULES } from "../packages/checker/test/harness.ts";

const read = (folder: string, path: string) => readFileSync(join(folder, path), "utf8");
const mended = (text: string) => text.replaceAll("ASSERt", "ASSERT").replaceAll("THEn", "THEN");

test("fixes sources, manifests and templates, and changes no other byte", () => {
  const files = {
    "Chart.yaml": CHART,
    "adl.config.json": '{ "rules": { "stale-output": "off" } }',
    "a.adl": source("ASSERt  it names an event  ", "WHEN asked THEn answer"),
    "quoted.yaml": promptModule("quoted").replace("|", "'ASSERt it''s né'   # a comment"),
    "templates/b.yaml": promptModule("b", "{{- if .Values.on }}", "WHEN {{ .Values.x }} THEn stop", "{{- end }}"),
  };
  const folder = folderWith(files);
  const { status, stderr } = adl(folder, ["check", "--fix"]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "Applied 4 fixes in 3 files.\n" });
  for (const [path, text] of Object.entries(files)) expect(read(folder, path)).toBe(mended(text));
});

test.each(Object.entries(SAVED_AS))("a file saved as %s stays so", (_, save) => {
  const text = promptModule("a", "ALWAYS say café 😀", "ASSERt it names an event");
  const folder = folderWith({ "a.yaml": save(text) });
  expect(adl(folder, ["check", "--fix"]).status).toBe(0);
  expect(readFileSync(join(folder, "a.yaml"))).toEqual(save(mended(text)));
});

test("keeps the mode, keeps a link a link, and leaves nothing behind", () => {
  const folder = folderWith({ "real/a.txt": "ASSERt it names an event\n" });
  chmodSync(join(folder, "real/a.txt"), 0o766);
  symlinkSync("real/a.txt", join(folder, "a.adl"));
  symlinkSync("real/a.txt", join(folder, "b.adl"));
  expect(adl(folder, ["check", "--fix"]).status).toBe(0);
  expect(read(folder, "real/a.txt")).toBe("ASSERT it names an event\n");
  expect(lstatSync(join(folder, "a.adl")).isSymbolicLink()).toBe(true);
  expect(statSync(join(folder, "real/a.txt")).mode & 0o777).toBe(0o766);
  expect(readdirSync(join(folder, "real"))).toEqual(["a.txt"]);
});

test("an unsafe fix is applied only when asked for, and then uncovers further fixes", () => {
  const text = promptModule("a", "ALWAYS answer first", "NEVER apologise", "ASSERt it is short").replace("|", ">");
  const folder = folderWith({ "a.yaml": text });
  expect(findings(folder, "--fix")).toEqual(["a.yaml:6 folded-content"]);
  expect(read(folder, "a.yaml")).toBe(text);
  expect(findings(folder, "--fix", "--unsafe-fixes")).toEqual([]);
  expect(read(folder, "a.yaml")).toBe(mended(text).replace(">", "|"));
});

test.each(["\n", "\r\n"])(
  "the fixes of every rule's example settle, and bring no new kind of finding: %j",
  (lineEnd) => {
    const files = RULES.flatMap(({ id, bad }) =>
      Object.entries({ "adl.config.json": "{}", ...(typeof bad === "string" ? { "a.adl": source(bad) } : bad) }).map(
        ([path, text]) => [`${id}/${path}`, text.replaceAll("\n", lineEnd)],
      ),
    );
    const folder = folderWith(Object.fromEntries(files));
    const kindsOf = (found: string[]) => found.map((each) => each.replace(/:\d+/, ""));
    const before = kindsOf(findings(folder));
    const after = kindsOf(findings(folder, "--fix", "--unsafe-fixes"));
    expect(after.length).toBeLessThan(before.length);
    expect(before).toEqual(expect.arrayContaining(after));
    expect(adl(folder, ["check", "--fix", "--unsafe-fixes"]).stderr).toBe("");
    if (lineEnd === "\r\n") for (const [path] of files) expect(read(folder, path)).not.toMatch(/(?<!\r)\n/);
  },
);

test("leaves alone what was not asked for, and what is ignored", () => {
  const ignored = "# adl-ignore misspelled-keyword\nASSERt it is short\n";
  const folder = folderWith({ "a.adl": ignored, "b.adl": "ASSERt it is long\n" });
  expect(findings(folder, "--fix", "a.adl")).toEqual([]);
  expect([read(folder, "a.adl"), read(folder, "b.adl")]).toEqual([ignored, "ASSERt it is long\n"]);
});

test("never writes a file that it could not decode", () => {
  const bytes = Buffer.from(source("ASSERt it says café"), "latin1");
  const folder = folderWith({ "a.adl": bytes });
  expect(findings(folder, "--fix")).toEqual(["a.adl:1 unreadable-file"]);
  expect(readFileSync(join(folder, "a.adl"))).toEqual(bytes);
});

test.each([
  [["--unsafe-fixes"], "--unsafe-fixes needs --fix"],
  [["--fix", "-"], "cannot take standard input"],
])("refuses %j", (args, message) => {
  const { status, stderr } = adl(folderWith({ "a.adl": "ASSERt x\n" }), ["check", ...args], { input: "" });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
