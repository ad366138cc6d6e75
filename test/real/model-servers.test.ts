// The models have random weights, so these tests are of the protocol, not of any choice.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { adlAsync, folderWith } from "../support/adl.ts";
import { fromConda } from "./programs.ts";
import { freeAddress, startServer } from "./servers.ts";

/** A script that writes a small GGUF model to the path that it is given. */
const MODEL_WRITER = process.env.ADL_TINY_MODEL;

/** To this model a byte is a token. */
function crewWithPromptOf(bytes: number) {
  const folder = folderWith({
    "adl.config.json": '{ "crew": "ops" }',
    "lead.yaml": `apiVersion: kubemoot.ai/v1alpha1
kind: Agent
metadata: { name: lead, labels: { kubemoot.ai/crew: ops } }
spec: { discussRole: coordinator, promptRefs: [role], temperature: "0", maxTokens: 1 }
`,
    "role.adl": `---\nkind: module\n---\nALWAYS ${"look again ".repeat(bytes / 11)}\n`,
    "pods.adl":
      '---\ndescription: Find why a pod is Pending.\nexamples: ["Why is it Pending?"]\n---\nALWAYS read its events\n',
  });
  return (url: string, ...args: string[]) =>
    adlAsync(folder, ["test", "--url", url, "--model", "tiny", "--retries", "0", ...args]);
}

async function reviewWith(url: string, words: number, ...args: string[]) {
  const folder = folderWith({ "a.adl": `ALWAYS ${"look again ".repeat(words / 2)}\n` });
  const run = await adlAsync(folder, ["review", "--url", url, "--model", "tiny", "--retries", "0", ...args]);
  return { ...run, isRecorded: existsSync(join(folder, "adl-review.json")) };
}

/** Held to the schema, the model ends its list at once, or babbles in a string until it is stopped. */
async function expectSchemaTaken(url: string, ...args: string[]) {
  const { status, stderr, isRecorded } = await reviewWith(url, 4, ...args);
  expect(stderr).toMatch(status === 2 ? /^error: .*(?:cut short|answered 500)/ : /^$/);
  expect(isRecorded).toBe(status === 0);
}

function folderWithModel() {
  const folder = folderWith({ Modelfile: 'FROM ./tiny.gguf\nTEMPLATE "{{ .System }} {{ .Prompt }}"\n' });
  execFileSync(process.execPath, [MODEL_WRITER ?? "", join(folder, "tiny.gguf")]);
  return folder;
}

const untilUp = (url: string) =>
  vi.waitFor(async () => expect((await fetch(url)).ok).toBe(true), { timeout: 60_000, interval: 200 });
const failing = (message: string | RegExp) => ({ status: 2, stderr: expect.stringMatching(message) });

describe.skipIf(!MODEL_WRITER)("adl test and adl review", () => {
  test("against llama-server", async () => {
    const program = join(fromConda("llama", "llama-server", "llama.cpp=*=cpu*"), "llama-server");
    const address = await freeAddress();
    const args = `-m tiny.gguf --host 127.0.0.1 --port ${address.split(":")[1]} -c 4096 --chat-template chatml --api-key pear-tree`;
    onTestFinished(startServer(program, args.split(" "), folderWithModel()));
    await untilUp(`http://${address}/health`);
    const url = `http://${address}/v1`;
    expect(await crewWithPromptOf(100)(url, "--key", "pear-tree")).toMatchObject(
      failing(/answer was cut short|answered 500/),
    );
    expect(await crewWithPromptOf(100)(url)).toMatchObject(failing("answered 401"));
    expect(await crewWithPromptOf(5000)(url, "--key", "pear-tree")).toMatchObject(failing("answered 400 .*context"));
    expect(await reviewWith(url, 300, "--key", "pear-tree")).toMatchObject(failing("answered 400 .*context"));
    await expectSchemaTaken(url, "--key", "pear-tree");
  });

  test("against Ollama", async () => {
    const program = join(fromConda("ollama", "ollama", "ollama=*=cpu*"), "ollama");
    const [address, cwd] = [await freeAddress(), folderWithModel()];
    const env = { OLLAMA_HOST: address, HOME: cwd, OLLAMA_NO_CLOUD: "1" };
    onTestFinished(startServer(program, ["serve"], cwd, env));
    await untilUp(`http://${address}/`);
    execFileSync(program, ["create", "tiny", "-f", "Modelfile"], { cwd, env, stdio: "ignore" });
    // The model runs in a process of its own, which would outlive a server that is killed.
    onTestFinished(() => void execFileSync(program, ["stop", "tiny"], { env, stdio: "ignore" }));
    const url = `http://${address}/v1`;
    expect(await crewWithPromptOf(100)(url)).toMatchObject(failing("answer was cut short"));
    expect(await crewWithPromptOf(5000)(url)).toMatchObject(failing(/cut the prompt at 409\d tokens/));
    expect(await crewWithPromptOf(100)(url, "--model", "absent")).toMatchObject(failing("answered 404"));
    expect(await reviewWith(url, 300)).toMatchObject({ ...failing(/cut the prompt|cut short/), isRecorded: false });
    await expectSchemaTaken(url);
  });
});
