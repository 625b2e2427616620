import { defineConfig } from "vitest/config";
import { SlowFirst } from "./test/support/sequencer.ts";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/loopback-only.ts",
    // More than a small machine has cores, because the slow suites mostly wait.
    maxWorkers: 4,
    // A worker loads each library once. No test mocks a module, and each undoes what it changes.
    isolate: false,
    sequence: { sequencer: SlowFirst },
    // Tests wait for conditions, so these only bound a failure on a busy machine.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
  },
});
