// `adl test` passes or fails only on a choice that the model made.
import { expect, test } from "vitest";
import { agent, source } from "../../../test/support/samples.ts";
import { listen } from "../../../test/support/http.ts";
import { testSelection } from "../src/operations/test-selection.ts";
import { workspaceWith } from "./in-memory.ts";

const CREW = {
  "adl.config.json": '{ "crew": "ops" }',
  "agents.yaml": `${agent("lead")}  discussRole: coordinator\n---\n${agent("nodes")}`,
};
const saying = (content: unknown, more = {}) => ({
  choices: [{ message: { content }, finish_reason: "stop", ...more }],
});

/** The status of a question that wants the skill, and of one that wants none. */
async function verdictsOn(reply: object, files = {}, options = {}, status = 200, headers = {}) {
  const url = await listen((request, response) => {
    request.resume();
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(reply));
  }, "/v1");
  const questions = "questions:\n- {ask: Help, skills: [ollama-setup]}\n- {ask: Hello, skills: []}\n";
  const workspace = workspaceWith({
    "ollama-setup.adl": source("NEVER guess"),
    "a.selection.yaml": questions,
    ...files,
  });
  const { report } = await testSelection(workspace, [], { url, model: "m", ...options });
  return report.crews[0].questions.map((question) => question.status).join();
}

const RIGHT = '{"skills": ["ollama-setup"]}';

test.each([
  [saying(RIGHT), "passed,failed"],
  [saying('{"skills": []}'), "failed,passed"],
  [saying('{"skills": ["other"]}'), "failed,failed"],
  [
    saying([
      { type: "thinking", thinking: "Hm." },
      { type: "text", text: RIGHT },
    ]),
    "passed,failed",
  ],
  [
    saying('<think>Not {"skills": []}.</think>So: {"skills": ["ollama-setup"], "why": {"a": "}"}} Done {ok}.'),
    "passed,failed",
  ],
  [saying('<think>Maybe {"skills": []}'), "error,error"],
  [saying('[THINK]{"skills": []}[/THINK] Who knows.'), "error,error"],
  [saying('{"skills": []} No, wait: {"skills": ["ollama-setup"]'), "error,error"],
  [saying('["ollama-setup"]'), "error,error"],
  [saying('{"skills": "ollama-setup"}'), "error,error"],
  [saying('{"skills": [{"name": "ollama-setup"}]}'), "error,error"],
  [saying("{}"), "error,error"],
  [saying(null), "error,error"],
  [saying('{"skills": []}', { finish_reason: "error" }), "error,error"],
  [saying('{"skills": []}', { error: { code: 502 } }), "error,error"],
  [{ error: { message: "busy" } }, "error,error"],
])("for a library, %j gives %s", async (reply, verdicts) => expect(await verdictsOn(reply)).toBe(verdicts));

test.each([
  ['{"selected": ["nodes"]}', "failed,passed"],
  ['Sure: {"selected": ["nodes"], "skills": []}', "error,error"],
  ['{"selected": ["nodes"], "skills": [', "error,error"],
  ['{"selected": ["nodes"], "skills": "ollama-setup"}', "error,error"],
  ['{"error": "overloaded"}', "error,error"],
])("for a crew, %s gives %s", async (answer, verdicts) =>
  expect(await verdictsOn(saying(answer), CREW)).toBe(verdicts),
);

test("a key that is a part of a skill's name changes no verdict", async () =>
  expect(await verdictsOn(saying(RIGHT), {}, { key: "ollama" })).toBe("passed,failed"));

test.each([
  { "retry-after": "3600" },
  { "retry-after-ms": "3600000" },
  { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" },
])("a wait of %j is not sat out", async (headers) =>
  expect(await verdictsOn({}, {}, { timeout: 2 }, 503, headers)).toBe("error,error"),
);
