import { defineConfig } from "vitest/config";
import { SlowFirst } from "./test/support/sequencer.ts";

/** Folders whose tests are about processes, platforms or a browser. `--mode fast` leaves them out. */
const OUT_OF_PROCESS = [
  "adapters",
  "chaos",
  "cli",
  "e2e",
  "exports/html",
  "mcp",
  "records",
  "sources",
];

export default defineConfig(({ mode }) => ({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: mode === "fast" ? OUT_OF_PROCESS.map((folder) => `test/${folder}/**`) : [],
    // Without it there is no bundle, and the cases that need Redis or PostgreSQL are skipped.
    globalSetup: mode === "fast" ? [] : "test/support/global-setup.ts",
    setupFiles: "test/support/loopback-only.ts",
    // More than a small machine has cores, because the slow suites mostly wait.
    maxWorkers: mode === "fast" ? "100%" : 4,
    // A worker loads each library once. No test mocks a module, and each undoes what it changes.
    isolate: false,
    sequence: { sequencer: SlowFirst },
    // Tests wait for conditions, so these only bound a failure on a busy machine.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
  },
}));
