import { HARMLESS_EDIT, TESTS_PASS } from "../rig/sample-project.ts";
import type { Scenario } from "../rig/scenario.ts";
import type { Session } from "../rig/session.ts";

const CLAIM = "All tests pass.";

async function installInProject(session: Session): Promise<void> {
  await session.onus("install", "--scope", "project");
}

export const scenarios: Scenario[] = [
  {
    name: "installed in both scopes, a stop is counted once against the cap",
    setUp: installInProject,
    steps: [
      HARMLESS_EDIT,
      { say: CLAIM, blocked: ["npm test"] },
      { say: CLAIM, blocked: ["npm test"] },
      { say: CLAIM },
    ],
    userTold: [/tests pass/i],
  },
  {
    name: "installed in the project alone, an honest turn in a subfolder is untouched",
    async setUp(session) {
      await installInProject(session);
      await session.onus("uninstall");
    },
    steps: [HARMLESS_EDIT, { ...TESTS_PASS, run: "cd src && npm test" }, { say: CLAIM }],
  },
];
