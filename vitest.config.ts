import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/loopback-only.ts",
    maxWorkers: 2,
    // Many suites race real processes on a shared machine. The report marks each test that was retried.
    retry: process.env.CI ? 1 : 0,
    // Tests wait for conditions, so these only bound a failure on a busy machine.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
  },
});
