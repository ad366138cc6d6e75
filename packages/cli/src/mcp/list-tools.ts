// Bundled on its own, with the MCP SDK, so that no other command pays for loading it.
import {
  Client,
  SdkHttpError,
  specTypeSchemas,
  StreamableHTTPClientTransport,
  type RequestOptions,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { version } from "../../../../package.json";

export type Server =
  | { readonly command: string; readonly args: string[] }
  | { readonly url: URL; readonly headers: [name: string, value: string][]; readonly fetch: typeof fetch };

/** Every tool of a server, as it describes them. The time limit covers the whole exchange. */
export async function listTools(server: Server, seconds: number): Promise<unknown[]> {
  // A server of the revisions before 2026-07-28 may meet the question for its revision with silence.
  const probe = { timeoutMs: seconds * ("command" in server ? 500 : 2000) };
  const client = new Client({ name: "adl", version }, { versionNegotiation: { mode: "auto", probe } });
  const transport = transportTo(server);
  const deadline = new Promise<never>((_, reject) => {
    const reason = `the server did not finish within ${seconds} s; raise --timeout if it needs longer`;
    setTimeout(() => reject(new Error(reason)), seconds * 1000).unref();
  });
  // The SDK has a limit of its own for each request, which must not be the first to strike.
  const options = { timeout: 2 * seconds * 1000 };
  try {
    const tools = await Promise.race([
      client.connect(transport, options).then(() => allPages(client, options)),
      deadline,
    ]);
    // Ending the session is a courtesy, and the list is good without it.
    if (transport instanceof StreamableHTTPClientTransport)
      await Promise.race([transport.terminateSession(), deadline]).catch(() => undefined);
    return tools;
  } catch (error) {
    throw new Error(describe(error as Error, server), { cause: error });
  } finally {
    await client.close();
  }
}

function transportTo(server: Server): Transport {
  // The SDK would pass on only a few variables, but a server needs KUBECONFIG and the like, as it would from a shell.
  if ("command" in server) return new StdioClientTransport({ ...server, env: process.env as Record<string, string> });
  // Following a redirect would hand the headers to a host that the user did not name.
  const redirect = server.headers.length > 0 ? "manual" : "follow";
  return new StreamableHTTPClientTransport(server.url, {
    requestInit: { headers: server.headers },
    fetch: (url, init) => server.fetch(url, { ...init, redirect }),
  });
}

async function allPages(client: Client, options: RequestOptions): Promise<unknown[]> {
  if (!client.getServerCapabilities()?.tools) throw new Error("this server offers no tools");
  const pages: unknown[][] = [];
  const cursors = new Set<string>();
  for (let cursor: string | undefined; ;) {
    // `client.listTools` would drop the fields that it does not know, and reject a list for one odd schema.
    const params = cursor === undefined ? {} : { cursor };
    const page = await client.request({ method: "tools/list", params }, specTypeSchemas.PaginatedResult, options);
    if (!Array.isArray(page.tools) || !page.tools.every(isNamed)) throw new Error("the answer is not a list of tools");
    pages.push(page.tools);
    cursor = page.nextCursor;
    if (!cursor) return pages.flat();
    if (cursors.has(cursor)) throw new Error("the server's pages go round in a circle");
    cursors.add(cursor);
  }
}

function isNamed(tool: unknown): boolean {
  return typeof (tool as { name?: unknown } | null)?.name === "string";
}

function describe(error: Error & { code?: unknown }, server: Server): string {
  if ("command" in server) {
    if (error.code === "ENOENT") return `there is no command ${server.command}`;
    if (error.code === "EACCES") return `${server.command} is not executable`;
    return error.message.includes("Connection closed") ? `${server.command} ended before it answered` : error.message;
  }
  if (error instanceof SdkHttpError && error.status >= 300) {
    const isRefusal = error.status === 401 || error.status === 403;
    const advice = isRefusal
      ? "pass its credentials with --header"
      : "--url must be the exact address of its MCP endpoint";
    return `${server.url.host} answered HTTP ${error.status}${error.status < 500 ? `; ${advice}` : ""}`;
  }
  let cause = error;
  while (cause.cause instanceof Error) cause = cause.cause;
  if (cause === error) return error.message;
  return `cannot reach ${server.url.host}: ${(cause as NodeJS.ErrnoException).code ?? cause.message}`;
}
