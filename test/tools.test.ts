import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { createServer as createEverything } from "@modelcontextprotocol/server-everything/dist/server/index.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { ADL, adlAsync, findings, folderWith, ROOT } from "./support/adl.ts";
import { listen } from "./support/http.ts";

const EVERYTHING = join(ROOT, "node_modules/@modelcontextprotocol/server-everything/dist/index.js");
const EARLIER = '{ "tools": [{ "name": "earlier" }] }';

/** Not `spawnSync`, since the servers answer from this process. */
function tools(cwd: string, ...args: string[]) {
  return new Promise<{ status: unknown; stderr: string }>((resolve) => {
    execFile(process.execPath, [ADL, "tools", "-o", "tools.json", ...args], { cwd }, (error, _, stderr) =>
      resolve({ status: error?.code ?? 0, stderr }),
    );
  });
}

const saved = (folder: string) => readFileSync(join(folder, "tools.json"), "utf8");
const savedNames = (folder: string) => JSON.parse(saved(folder)).tools.map(({ name }) => name);

/** server-everything's own HTTP entry point listens on every interface, so servers are mounted on loopback here. */
async function serve(server, admits = (request) => Boolean(request)) {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => "session" });
  await server.connect(transport);
  return listen((request, response) =>
    admits(request)
      ? transport.handleRequest(request, response)
      : response.writeHead(401).end(request.headers.authorization),
  );
}

function paging(pageAt: (cursor?: string) => object) {
  const server = new Server({ name: "pages", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => pageAt(params?.cursor));
  return server;
}

test("saves a list over stdio, which calls are then checked against", async () => {
  const folder = folderWith({
    "adl.config.json": '{ "tools": { "everything": "tools.json" } }',
    "a.adl": 'ALWAYS call echo(mesage="hello")\n',
  });
  expect((await tools(folder, "--", process.execPath, EVERYTHING, "stdio")).status).toBe(0);
  expect(savedNames(folder)).toEqual(expect.arrayContaining(["echo", "get-sum"]));
  expect(findings(folder)).toEqual(["a.adl:1 unknown-argument"]);
});

test("saves a list over HTTP, with headers", async () => {
  const { server, cleanup } = createEverything();
  onTestFinished(() => cleanup("session"));
  const url = await serve(
    server,
    ({ headers }) => headers.authorization === "Bearer open" && headers["x-team"] === "a:b",
  );
  const folder = folderWith({ "tools.json": EARLIER });
  const run = await tools(folder, "--url", url, "--header", "Authorization: Bearer open", "--header", "X-Team: a:b");
  expect(run).toEqual({ status: 0, stderr: "" });
  expect(savedNames(folder)).toEqual(expect.arrayContaining(["echo", "get-sum"]));
});

test("asks through HTTP_PROXY, unless NO_PROXY names the server", async () => {
  const serving = (name: string) => serve(paging(() => ({ tools: [{ name, inputSchema: { type: "object" } }] })));
  const [proxy, url, cwd] = [await serving("proxied"), await serving("direct"), folderWith()];
  const namesWith = async (no_proxy: string) => {
    await adlAsync(cwd, ["tools", "-o", "tools.json", "--url", url], { http_proxy: new URL(proxy).origin, no_proxy });
    return savedNames(cwd);
  };
  expect([await namesWith("other.test"), await namesWith("127.0.0.1")]).toEqual([["proxied"], ["direct"]]);
});

describe("a server that speaks only the revision 2026-07-28", () => {
  const withTool = (server) => {
    server.registerTool("list_pods", { annotations: { readOnlyHint: true } }, () => ({ content: [] }));
    return server;
  };
  const expected = [{ name: "list_pods", annotations: { readOnlyHint: true } }];

  test("over stdio", async () => {
    const from = (path: string) => `require(${JSON.stringify(createRequire(import.meta.url).resolve(path))})`;
    const folder = folderWith({
      "server.cjs": `const { McpServer } = ${from("@modelcontextprotocol/server")};
        const { serveStdio } = ${from("@modelcontextprotocol/server/stdio")};
        serveStdio(() => (${withTool})(new McpServer({ name: "new", version: "1" })), { legacy: "reject" });`,
    });
    expect(await tools(folder, "--", process.execPath, "server.cjs")).toEqual({ status: 0, stderr: "" });
    expect(JSON.parse(saved(folder)).tools).toMatchObject(expected);
  });

  test("over HTTP", async () => {
    const handler = createMcpHandler(() => withTool(new McpServer({ name: "new", version: "1" })), {
      legacy: "reject",
    });
    const url = await listen(async (request, response) => {
      const { method, headers } = request;
      const answer = await handler.fetch(
        new Request(url, { method, headers, body: (await text(request)) || undefined }),
      );
      response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
    });
    const folder = folderWith();
    expect(await tools(folder, "--url", url)).toEqual({ status: 0, stderr: "" });
    expect(JSON.parse(saved(folder)).tools).toMatchObject(expected);
  });
});

test.each(["process.exit(1)", "undefined"])(
  "an older server that meets an unknown request with %s",
  async (reaction) => {
    const folder = folderWith({
      "server.cjs": `const results = {
        initialize: { protocolVersion: "2024-11-05", capabilities: { tools: {} }, serverInfo: { name: "old", version: "1" } },
        "tools/list": { tools: [{ name: "list_pods" }] },
      };
      require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
        const { id, method } = JSON.parse(line);
        if (results[method]) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] }));
        else if (id !== undefined) ${reaction};
      });`,
    });
    expect((await tools(folder, "--timeout", "8", "--", process.execPath, "server.cjs")).stderr).toBe("");
    expect(savedNames(folder)).toEqual(["list_pods"]);
  },
);

test("follows every page, and keeps fields that it does not know", async () => {
  const page = (cursor = "0") => ({
    tools: [{ name: `tool_${cursor}`, inputSchema: { type: "object" }, cost: 1 }],
    nextCursor: cursor === "2" ? undefined : String(Number(cursor) + 1),
  });
  const folder = folderWith();
  await tools(folder, "--url", await serve(paging(page)));
  expect(JSON.parse(saved(folder)).tools).toEqual(["0", "1", "2"].flatMap((cursor) => page(cursor).tools));
});

describe("a failure leaves the earlier list alone", () => {
  const secret = ["--header", "Authorization: Bearer hush-hush"];
  const refuse = ({ cursor }) => {
    throw new Error(`page ${cursor} is not for hush-hush`);
  };
  test.each([
    ["there is no command", async () => ["--", "./no-such-server"]],
    ["ended before it answered", async () => ["--", process.execPath, "-e", ""]],
    ["within 0.3 s", async () => ["--timeout", "0.3", "--", process.execPath, "-e", "process.stdin.resume()"]],
    ["within 0.3 s", async () => ["--timeout", "0.3", "--url", await listen(() => undefined)]],
    ["HTTP 401", async () => ["--url", await serve(paging(refuse), () => false), ...secret]],
    [
      "HTTP 307",
      async () => ["--url", await listen((_, reply) => reply.writeHead(307, { location: "/b" }).end()), ...secret],
    ],
    ["cannot reach 127.0.0.1", async () => ["--url", await listen(({ socket }) => socket.destroy())]],
    ["HTTP 404", async () => ["--url", await listen((_, reply) => reply.writeHead(404).end())]],
    ["HTTP 500", async () => ["--url", await listen((_, reply) => reply.writeHead(500).end())]],
    ["in a circle", async () => ["--url", await serve(paging(() => ({ tools: [], nextCursor: "same" })))]],
    [
      "page 2 is not for ***",
      async () => [
        "--url",
        await serve(paging((cursor) => (cursor ? refuse({ cursor }) : { tools: [], nextCursor: "2" }))),
        ...secret,
      ],
    ],
    ["either --url or", async () => []],
    ["starts with http", async () => ["--url", "tools.json"]],
  ])("%s", async (message, args) => {
    const folder = folderWith({ "tools.json": EARLIER });
    const { status, stderr } = await tools(folder, ...(await args()));
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).not.toMatch(/hush|\n +at /);
    expect(saved(folder)).toBe(EARLIER);
  });
});

test("does not write over a file of another kind", async () => {
  const folder = folderWith({ "tools.json": '{ "name": "mine" }' });
  const run = await tools(folder, "--", process.execPath, EVERYTHING, "stdio");
  expect(run).toEqual({ status: 2, stderr: expect.stringContaining("is not a tool list") });
  expect(saved(folder)).toBe('{ "name": "mine" }');
});
