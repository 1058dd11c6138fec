import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "test/**/*.test.ts"],
    exclude: ["**/node_modules/**", "test/fixtures/**"],
    globalSetup: "test/support/build.ts",
    // The default leaves a core free, which on two cores means one file at a time.
    maxWorkers: "100%",
    testTimeout: 60_000,
  },
});
