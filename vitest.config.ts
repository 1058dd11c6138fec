import { defineConfig } from "vitest/config";

const globalSetup = "test/support/build.ts";
const project = (test) => ({ extends: true, test });
// Loading the source afresh for each file would cost more than the tests do.
const inOneProcess = { isolate: false, restoreMocks: true };

/** Beside the code, but too slow for a quick run: they use real repositories, wait, or try many generated cases. */
const INTEGRATION = [
  "src/ci/learn.test.ts",
  "src/gates/{checks,push}/{gate,bearable}.test.ts",
  "src/gates/claims/properties.test.ts",
  "src/harnesses/copilot-cli/hooks.test.ts",
  "src/host/git/live.test.ts",
  "src/session/{resume,skip-ahead}.test.ts",
];
const STRESS = [
  "src/parsers.test.ts",
  "src/tools/shell/against-bash.test.ts",
  "test/e2e/faults/{concurrency,damage,disk,hostile-input,kill}.test.ts",
  "test/e2e/hook/{bad-input,limits}.test.ts",
  "test/e2e/audit/html.test.ts",
];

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
        exclude: ["test/{e2e,live,wine,fixtures}/**", ...INTEGRATION, ...STRESS],
        ...inOneProcess,
      }),
      project({ name: "integration", include: INTEGRATION, ...inOneProcess }),
      project({ name: "e2e", include: ["test/e2e/**/*.test.ts"], exclude: STRESS, globalSetup }),
      project({ name: "stress", include: STRESS, globalSetup }),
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
