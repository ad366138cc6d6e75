import { defineConfig } from "vitest/config";

// One file at a time: these tests install programs and start servers.
export default defineConfig({
  test: { include: ["test/real/**/*.test.ts"], fileParallelism: false, testTimeout: 300_000, hookTimeout: 900_000 },
});
