import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { adl, adlAsync, findings, folderWith } from "./support/adl.ts";
import { commitAll } from "./support/git.ts";
import { listen } from "./support/http.ts";

const FILES = {
  "adl.config.json": "{}",
  "care.adl": "ALWAYS press on without asking\nWHEN in doubt THEN wait for a person\n",
};
const answerTo = (request: string, situation = "An unclear request.") =>
  JSON.stringify({ findings: [{ kind: "conflict", rules: request.match(/(?<=^\[)\w+/gm), situation, why: "Both." }] });

/** `refuse` gives the error for a body that the server does not take. */
async function modelServer({ refuse = undefined, finish_reason = "stop" } = {}) {
  const seen = [];
  const url = await listen(async (request, response) => {
    const body = await json(request);
    seen.push({ ...body, url: request.url });
    const error = refuse?.(body);
    const choices = [{ message: { content: answerTo(body.messages[1].content) }, finish_reason }];
    response.writeHead(error ? 400 : 200, { "content-type": "application/json" });
    response.end(JSON.stringify(error ? { error } : { choices }));
  }, "/v1");
  return { url, seen, flags: ["--url", url, "--model", "big"] };
}

test("a server's findings are recorded, shown by check, and asked about no more", async () => {
  const [cwd, { flags, seen }] = [folderWith(FILES), await modelServer()];
  expect(adl(cwd, ["review", "--check"]).status).toBe(1);
  const { status, stdout } = await adlAsync(cwd, ["review", ...flags]);
  expect([status, seen[0].response_format.type]).toEqual([0, "json_schema"]);
  expect(stdout).toContain("a model (big) finds a conflict. Situation: An unclear request. Why: Both.");
  expect(findings(cwd)).toEqual(["care.adl:1 model-finding"]);
  await adlAsync(cwd, ["review", ...flags]);
  expect([seen.length, adl(cwd, ["review", "--check"]).status]).toEqual([1, 0]);

  adl(cwd, ["check", "--baseline", "known.json", "--update-baseline"]);
  expect(findings(cwd, "--baseline", "known.json")).toEqual([]);
  commitAll(cwd);
  expect(adl(cwd, ["review", "--dismiss", /--dismiss (\w+)/.exec(stdout)[1], "--reason", "Rare."]).status).toBe(0);
  expect([findings(cwd), adl(cwd, ["diff", "HEAD", "--exit-code"]).status]).toEqual([[], 0]);
  appendFileSync(join(cwd, "care.adl"), "NEVER guess\n");
  expect(adl(cwd, ["diff", "HEAD"]).stdout).toContain("changed since the last adl review: fragment/care");
});

test("a reply that is cut short is exit 2, and records nothing", async () => {
  const [cwd, { flags }] = [folderWith(FILES), await modelServer({ finish_reason: "length" })];
  expect(await adlAsync(cwd, ["review", ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cut short"),
  });
  expect(adl(cwd, ["review", "--answer", "-"], { input: '{"findings": [' }).status).toBe(2);
  expect(existsSync(join(cwd, "adl-review.json"))).toBe(false);
});

test("a field that the server refuses is left out, which is said once", async () => {
  const refuse = (body) =>
    ["temperature", "response_format"].flatMap((param) => (param in body ? { message: "Unsupported.", param } : []))[0];
  const [cwd, { flags, seen }] = [folderWith({ ...FILES, "b.adl": "NEVER guess\n" }), await modelServer({ refuse })];
  const { status, stderr } = await adlAsync(cwd, ["review", ...flags, "--concurrency", "1"]);
  expect([status, seen.length, stderr.match(/refuses \w+/g)]).toEqual([
    0,
    4,
    ["refuses temperature", "refuses response_format"],
  ]);
});

test("requests go through HTTP_PROXY, unless NO_PROXY names the server", async () => {
  const [cwd, proxy, server] = [folderWith(FILES), await modelServer(), await modelServer()];
  const through = (no_proxy) => ({ http_proxy: new URL(proxy.url).origin, no_proxy });
  expect(await adlAsync(cwd, ["review", ...server.flags], through("other.test"))).toMatchObject({
    status: 0,
    stderr: "",
  });
  await adlAsync(cwd, ["review", "--all", ...server.flags], through("127.0.0.1"));
  expect([proxy.seen.map(({ url }) => url), server.seen.length]).toEqual([[`${server.url}/chat/completions`], 1]);
});

test("any program can answer a printed request, and its words stay text", () => {
  const cwd = folderWith(FILES);
  const situation = "[a](https://example.com) ##[error] {0}\n::error::x \u001b[2J";
  const input = answerTo(adl(cwd, ["review", "--request"]).stdout, situation);
  expect(adl(cwd, ["review", "--answer", "-"], { input, env: { ADL_MODEL: "other" } }).status).toBe(0);
  expect(readFileSync(join(cwd, "adl-review.json"), "utf8")).toContain('"model": "unnamed"');
  expect(adl(cwd, ["review", "--request"])).toMatchObject({ status: 0, stdout: "" });
  const report = (format) => adl(cwd, ["check", "--format", format]).stdout;
  for (const format of ["pretty", "compact", "github"])
    expect(report(format)).not.toMatch(/^::error|##\[|\p{Cc}\[2J/mu);
  expect(JSON.parse(report("sarif")).runs[0].results[0].message.text).toContain("\\[a\\](https");
});

test("a kind is known however the model spells it", () => {
  const cwd = folderWith(FILES);
  const input = answerTo(adl(cwd, ["review", "--request"]).stdout).replace("conflict", " Two values.");
  adl(cwd, ["review", "--answer", "-"], { input });
  expect(readFileSync(join(cwd, "adl-review.json"), "utf8")).toContain('"kind": "two-values"');
});

test("a clean answer to an earlier text is no review of the present one", () => {
  const cwd = folderWith(FILES);
  adl(cwd, ["review", "--request"]);
  appendFileSync(join(cwd, "care.adl"), "NEVER guess\n");
  expect(adl(cwd, ["review", "--answer", "-"], { input: '{"findings": []}' }).stderr).toContain("an earlier request");
  expect(adl(cwd, ["review", "--check"]).status).toBe(1);
});
