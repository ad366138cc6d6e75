import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

/** A loopback address with a port that was free a moment ago. */
export async function freeAddress() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return `127.0.0.1:${port}`;
}

/** Starts a server, and gives the function that stops it. */
export function startServer(program: string, args: string[], cwd: string, env = process.env) {
  const child = spawn(program, args, { cwd, env, stdio: "ignore" });
  const exited = once(child, "exit");
  return async () => {
    child.kill("SIGKILL");
    await exited;
  };
}
