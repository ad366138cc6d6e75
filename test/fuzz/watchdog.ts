import { Worker } from "node:worker_threads";

/** It runs in a thread of its own, since a loop that never ends lets nothing else run in its thread. */
const WATCH = `
  const { current, seconds, message } = require("node:worker_threads").workerData;
  let last;
  setInterval(() => {
    const number = Atomics.load(current, 0);
    if (number === last) {
      require("node:fs").writeSync(1, message.replaceAll("#", number) + "\\n");
      process.kill(process.pid, "SIGKILL");
    }
    last = number;
  }, seconds * 1000);`;

/**
 * Gives a function to call with the number of each input. If one lasts for `seconds`, the message is printed, with
 * that number for `#`, and the process ends.
 */
export function startWatchdog(seconds: number, message: string): (number: number) => void {
  const current = new Int32Array(new SharedArrayBuffer(4));
  new Worker(WATCH, { eval: true, workerData: { current, seconds, message } }).unref();
  return (number) => void Atomics.store(current, 0, number);
}
