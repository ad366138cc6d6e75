import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { onTestFinished } from "vitest";

/** Serves on loopback until the test ends, and gives the address of `path` there. */
export async function listen(listener: RequestListener, path = "/mcp") {
  const http = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => void http.close().closeAllConnections());
  await once(http, "listening");
  return `http://127.0.0.1:${http.address().port}${path}`;
}
