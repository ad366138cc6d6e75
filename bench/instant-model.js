// A model server that answers at once, on the loopback port that it prints.
import { createServer } from "node:http";

const REPLY = JSON.stringify({
  choices: [{ message: { content: '{"skills": [], "findings": []}' }, finish_reason: "stop" }],
});

const server = createServer((request, response) =>
  request.resume().on("end", () => response.writeHead(200, { "content-type": "application/json" }).end(REPLY)),
).listen(0, "127.0.0.1", () => console.log(server.address().port));
