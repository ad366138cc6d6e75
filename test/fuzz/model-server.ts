import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** A chat server on the loopback address, which gives `answer` to every question. */
export async function startModelServer() {
  const server = createServer((request, response) => {
    request.resume().on("end", () => {
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ choices: [{ message: { content: model.answer }, finish_reason: "stop" }] }));
    });
  });
  // The fuzzer seldom lets timers run, and one that ran late would close a connection that is in use.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const model = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    answer: "",
    stop: () => server.close().closeAllConnections(),
  };
  return model;
}
