import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { adl, adlAsync, findings, folderWith, ROOT, type Files } from "./support/adl.ts";
import { exampleWith } from "./support/builds.ts";
import { codeBlockWith } from "./support/docs.ts";
import { listen } from "./support/http.ts";

const ON_CALL = join(ROOT, "examples/on-call");
const choosing = (skills: unknown, selected = ["cluster-inspector"], brief = "Look.") =>
  JSON.stringify({ selected, brief, skills });

/** A model server that answers as `script` says, and keeps what it was asked. */
async function scripted(script) {
  const requests = [];
  const url = await listen(async (request, response) => {
    const body = await json(request);
    requests.push({ ...body, headers: request.headers, path: request.url });
    const scriptedReply = await script(body.messages[1].content, requests.length);
    const {
      status = 200,
      content,
      finish = "stop",
      tokens,
      error,
    } = typeof scriptedReply === "string" ? { content: scriptedReply } : scriptedReply;
    response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "1" });
    response.end(
      JSON.stringify(
        error
          ? { error }
          : { choices: [{ message: { content }, finish_reason: finish }], usage: { prompt_tokens: tokens } },
      ),
    );
  }, "/v1");
  const run = (cwd: string, args: string[] = [], env = {}) =>
    adlAsync(cwd, ["test", "--url", url, "--model", "scripted", ...args], env);
  return { url, requests, run };
}

const ONE = "one.selection.yaml";
const oneQuestion = (ask = "Why?", more: Files = {}) =>
  exampleWith({ [ONE]: `questions:\n  - ask: ${JSON.stringify(ask)}\n    skills: [crash-loop]\n`, ...more });
const firstQuestion = (stdout: string) => JSON.parse(stdout).crews[0].questions[0];

test("the request is the coordinator's, with the whole catalog and its own settings", async () => {
  const prompt = adl(ON_CALL, ["prompt", "--agent", "incident-lead"]).stdout;
  const catalog = adl(ON_CALL, ["prompt", "--catalog"]).stdout;
  const manifests = readFileSync(join(ON_CALL, "manifests/agents.yaml"), "utf8");
  const folder = oneQuestion('Why "now"?', {
    "manifests/agents.yaml": manifests.replace(
      "  discussRole: coordinator\n",
      '$&  temperature: "0.1"\n  maxTokens: 512\n',
    ),
  });
  const server = await scripted(() => choosing(["crash-loop"]));
  expect(await server.run(folder, [ONE])).toMatchObject({ status: 0, stderr: "" });
  expect(server.requests).toMatchObject([
    { path: "/v1/chat/completions", model: "scripted", temperature: 0.1, max_tokens: 512 },
  ]);
  const [today] = /\d{4}-\d\d-\d\d(?= \(UTC)/.exec(server.requests[0].messages[0].content);
  expect(Date.now() - Date.parse(today)).toBeLessThan(25 * 3600_000);
  expect(server.requests[0].messages).toEqual([
    { role: "system", content: `${prompt}\n\nToday is ${today} (UTC). You are in crew on-call.` },
    {
      role: "user",
      content:
        'User question: "Why "now"?"\n\nAvailable crew (capability catalog; toolers gather data, [analyst] agents cross-check in review):\n' +
        `${catalog}\n\nFollow your instructions and respond with one JSON object, no markdown fences:\n` +
        '{"selected": [agent names], "brief": "...", "memberTasks": {agent name: its task}, "technologies": [...], "skills": [skill names or empty]}',
    },
  ]);
});

const RIGHT = choosing(["crash-loop"]);

function coordinatorWith(...lines: string[]) {
  const manifests = readFileSync(join(ON_CALL, "manifests/agents.yaml"), "utf8");
  const [coordinator] = manifests.split("---\n").filter((text) => text.includes("discussRole: coordinator"));
  const spec = lines.map((line) => `  ${line}\n`).join("");
  const changed = coordinator.replace(/^ {2}deployment:\n(?: {4}.*\n)*/m, "") + spec;
  return oneQuestion("Why?", { "manifests/agents.yaml": manifests.replace(coordinator, changed) });
}

test("a token limit is always sent, and variables beat the coordinator's fields", async () => {
  const server = await scripted(() => RIGHT);
  const env = Object.entries({ TEMPERATURE: "0.7", MAX_TOKENS: "900", THINK: "false" }).map(([name, value]) => ({
    name: `KUBEMOOT_MODEL_${name}`,
    value,
  }));
  const fields = ['temperature: "0.1"', "maxTokens: 512", "think: true"];
  await server.run(coordinatorWith(), [ONE]);
  await server.run(coordinatorWith(...fields, `deployment: ${JSON.stringify({ env })}`), [ONE]);
  const [plain, overridden] = server.requests;
  expect([plain.max_tokens, plain.temperature, plain.reasoning_effort]).toEqual([4096, undefined, undefined]);
  expect(overridden).toMatchObject({
    temperature: 0.7,
    max_tokens: 900,
    reasoning_effort: "none",
    chat_template_kwargs: { enable_thinking: false },
  });
});

test("a field that the server refuses is renamed or left out, which is said once", async () => {
  const refused = ["max_tokens", "temperature", "reasoning_effort", "chat_template_kwargs"];
  const server = await scripted((_, count) => {
    const param = refused.find((name) => name in server.requests[count - 1]);
    return param ? { status: 400, error: { message: "Unsupported parameter.", param } } : RIGHT;
  });
  const run = await server.run(coordinatorWith('temperature: "0.1"', "think: false"), [ONE, "--runs", "3"]);
  expect(run.status).toBe(0);
  expect(server.requests.at(-1).max_completion_tokens).toBe(4096);
  expect(`${run.stdout}${run.stderr}`.match(/(?<=the server refuses )\w+/g)).toEqual(refused);
});

test("a question may name agents, and leave the skills open", async () => {
  const cwd = exampleWith({ [ONE]: "questions:\n  - ask: Why?\n    agents: [cluster-inspector]\n" });
  const server = await scripted((_, count) => (count === 1 ? RIGHT : choosing([], ["metrics-reader"])));
  expect([(await server.run(cwd, [ONE])).status, (await server.run(cwd, [ONE])).status]).toEqual([0, 1]);
});

test.each([
  ["a fence", `\`\`\`json\n${RIGHT}\n\`\`\``, true, undefined],
  ["text after the object", `${choosing([" crash-loop "], undefined, "a } b")} Done.`, true, undefined],
  ["an unknown skill", choosing(["crash-loop", "Crash-Loop"]), true, /dropped: .?Crash-Loop/],
  ["one skill too many", choosing(["crash-loop", "pending-pod"]), false, undefined],
  ["no known agent and a brief", choosing(["crash-loop"], ["inspector"]), false, /no known agent.*no skill arrives/],
  ["no known agent and no brief", choosing(["crash-loop"], [], " "), true, /a fallback picks the agents/],
])("an answer with %s is read as the runtime reads it", async (_, answer, passed, remark) => {
  const server = await scripted(() => answer);
  const { status, stdout } = await server.run(oneQuestion(), [ONE, "--format", "json"]);
  const [run] = firstQuestion(stdout).runs;
  expect([status, run.passed, run.remark]).toEqual([passed ? 0 : 1, passed, remark && expect.stringMatching(remark)]);
});

test.each([
  [["true", "false"], 0],
  [["false", "true"], 1],
])("the last of %j decides whether a coordinator answers directly", async (values, status) => {
  const env = values.map((value) => `      - { name: KUBEMOOT_DISCUSS_ANSWER_DIRECTLY, value: "${value}" }\n`).join("");
  const agents = readFileSync(join(ON_CALL, "manifests/agents.yaml"), "utf8").replace("    env:\n", `$&${env}`);
  const server = await scripted(() => choosing(["crash-loop"], []));
  expect((await server.run(oneQuestion("Why?", { "manifests/agents.yaml": agents }), [ONE])).status).toBe(status);
});

test("the manual's report is what adl prints", async () => {
  const answers = {
    Pending: "pending-pod",
    restart: "crash-loop",
    slow: "slow-requests",
    rollout: "pending-pod",
    handover: "handover-note",
  };
  let prose = 1;
  const server = await scripted((message: string) => {
    const [question] = message.split("\n");
    const skills = Object.entries(answers).flatMap(([word, skill]) => (question.includes(word) ? skill : []));
    const answer = choosing(skills, ["cluster-inspector", "metrics-reader"]);
    return question.includes("Checkout got") && prose-- > 0 ? `Here it is: ${answer}` : answer;
  });
  const { status, stdout } = await server.run(ON_CALL, ["--runs", "3", "--concurrency", "1"]);
  expect(stdout).toBe(codeBlockWith("testing.md", "asked of"));
  expect(status).toBe(2);
});

test("a library is asked with its index, and the API gives the same report", async () => {
  const skill = (name: string, more = "") => `---\nname: ${name}\ndescription: Handles ${name}.\n${more}---\nDo it.\n`;
  const folder = folderWith({
    "skills/invoices/SKILL.md": skill("invoices"),
    "skills/receipts/SKILL.md": skill("receipts"),
    "skills/refunds/SKILL.md": skill("refunds", "disable-model-invocation: true\n"),
    [ONE]: "questions:\n  - ask: Bill them\n    skills: [invoices]\n",
  });
  const server = await scripted(() => 'I pick {"skills": ["invoices"]}');
  const report = JSON.parse((await server.run(folder, ["--format", "json"])).stdout);
  expect(report.crews).toMatchObject([
    {
      approximation: expect.stringContaining("approximates"),
      uncovered: ["receipts"],
      questions: [{ status: "passed" }],
    },
  ]);
  expect(server.requests[0].messages[0].content).toMatch(
    /- invoices: Handles invoices.\n- receipts: Handles receipts.\n$/,
  );
  const api = createRequire(import.meta.url)(join(ROOT, "dist/api.cjs"));
  expect(await api.test(["."], { cwd: folder, url: server.url, model: "scripted" })).toEqual(report);
});

test("JUnit keeps a question as text", async () => {
  const server = await scripted(() => choosing([]));
  const { stdout } = await server.run(oneQuestion('<b> & "c"\u0007'), [ONE, "--format", "junit"]);
  expect(stdout).toContain('<testcase name="&lt;b&gt; &amp; &quot;c&quot;\\u{7}"');
  expect(stdout).toMatch(
    /tests="1" failures="1" errors="0"[^]*<failure message="one.selection.yaml:2 wants crash-loop; got no skill"/,
  );
});

describe("exit code 2", () => {
  test.each([
    ["a cut prompt", { content: RIGHT, tokens: 4096 }, "cut the prompt at 4096 tokens"],
    ["a cut answer", { content: RIGHT, finish: "length" }, "the answer was cut short"],
    ["a refusal", { status: 400, error: { message: "too long" } }, "400 too long"],
  ])("for %s", async (_, reply, message) => {
    const server = await scripted(() => reply);
    expect(await server.run(oneQuestion(), [ONE])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });

  test("not for a count that is round by chance, or a fault that passes", async () => {
    const server = await scripted((_, count: number) =>
      count === 1 ? { status: 503, error: {} } : { content: RIGHT, tokens: count === 2 ? 4096 : 4150 },
    );
    expect((await server.run(oneQuestion(), [ONE])).status).toBe(0);
  });

  test("for a server that does not answer in time", async () => {
    const server = await scripted(() => new Promise(() => undefined));
    expect(await server.run(oneQuestion(), [ONE, "--timeout", "1", "--retries", "0"])).toMatchObject({
      status: 2,
      stderr: "error: no answer came within 1 s\n",
    });
  });

  test("for a wrong key, which is sent once, never printed, and not replaced by another program's", async () => {
    const server = await scripted(() => ({ status: 401, error: { message: "bad key plum-tree" } }));
    const others = {
      OPENAI_API_KEY: "other",
      OPENAI_ORG_ID: "other",
      OPENAI_CUSTOM_HEADERS: "x-token: other",
      OPENAI_LOG: "debug",
    };
    const { status, stdout, stderr } = await server.run(ON_CALL, ["--concurrency", "1", "--format", "json"], {
      ...others,
      ADL_MODEL_KEY: "plum-tree",
    });
    expect([status, stderr]).toEqual([2, "error: the server answered 401 bad key [key]\n"]);
    expect(stdout).not.toContain("plum-tree");
    expect(server.requests).toMatchObject([{ headers: { authorization: "Bearer plum-tree" } }]);
    await server.run(ON_CALL, ["--concurrency", "1"], others);
    expect(JSON.stringify(server.requests[1].headers)).not.toMatch(/other|authorization/);
  });

  test("with nothing sent, for a wrong name, no question or no URL", async () => {
    const server = await scripted(() => RIGHT);
    const misspelt = exampleWith({ [ONE]: "questions:\n  - ask: Why?\n    skills: [crash-lop]\n" });
    expect(await server.run(misspelt)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('did you mean "crash-loop"'),
    });
    expect(await server.run(ON_CALL, ["modules"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no questions"),
    });
    expect(adl(ON_CALL, ["test", "--model", "m"], { env: { OPENAI_BASE_URL: server.url } }).status).toBe(2);
    expect(server.requests).toEqual([]);
  });
});

test("adl check reads a file of questions, however it is saved", () => {
  const text =
    "questions:\n  - ask: Why?\n    skills: [crash-lop]\n    agents: [inspector]\n  - ask: How?\n    skill: []\n";
  const expected = ["3 unknown-reference", "4 unknown-reference", "6 unknown-field"].map(
    (finding) => `${ONE}:${finding}`,
  );
  for (const saved of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`, Buffer.from(`\ufeff${text}`, "utf16le")])
    expect(findings(exampleWith({ [ONE]: saved }))).toEqual(expect.arrayContaining(expected));
  expect(findings(exampleWith({ [ONE]: "" }))).toEqual([`${ONE}:1 invalid-field`]);
});
