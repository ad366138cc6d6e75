import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const MOCKS_A_MODULE = ["packages/workspace/test/skipped-work.test.ts"];

export default defineConfig({
  test: {
    // The default leaves a core to vitest's own process, which has next to nothing to do.
    maxWorkers: availableParallelism(),
    // The tests start Node a thousand times and talk only to loopback, and each start would parse these certificates.
    env: { NODE_EXTRA_CA_CERTS: "" },
    testTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: "shared",
          include: ["packages/*/test/**/*.test.ts", "test/**/*.test.ts"],
          exclude: ["test/real/**", ...MOCKS_A_MODULE],
          // Loading the sources again for each file would take a fifth of the time.
          isolate: false,
        },
      },
      { extends: true, test: { name: "isolated", include: MOCKS_A_MODULE } },
    ],
  },
});
