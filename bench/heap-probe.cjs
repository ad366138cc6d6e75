// Loaded into a server by the benchmark: answers each message with the size of the live heap.
process.on("message", () => {
  globalThis.gc();
  process.send(process.memoryUsage().heapUsed);
});
