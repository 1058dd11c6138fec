import { defineConfig } from "vitest/config";

const globalSetup = "test/support/build.ts";
const project = (test) => ({ extends: true, test });

export default defineConfig({
  test: {
    exclude: ["**/node_modules/**"],
    // The default leaves a core free, which on two cores means one file at a time.
    maxWorkers: "100%",
    testTimeout: 60_000,
    env: { TZ: "UTC" },
    projects: [
      project({
        name: "unit",
        include: ["{src,test}/**/*.test.ts"],
        exclude: ["test/{e2e,live,wine,fixtures}/**"],
        // Loading the source afresh for each file would cost more than the tests do.
        isolate: false,
        restoreMocks: true,
      }),
      project({ name: "e2e", include: ["test/e2e/**/*.test.ts"], globalSetup }),
      project({ name: "live", include: ["test/live/**/*.test.ts"], globalSetup }),
      project({
        name: "wine",
        include: ["test/wine/**/*.test.ts"],
        globalSetup,
        hookTimeout: 600_000,
        testTimeout: 180_000,
      }),
    ],
  },
});
