import { edit, green, greenFile, PASS, sh } from "../session.test-helper.ts";

export const fires = [[[edit(".worktrees/tax/src/tax.ts"), green()], "All tests pass."]];

export const spared = {
  "other-checkout": [
    [[edit(".worktrees/tax/src/tax.ts"), sh("cd .worktrees/tax && npx vitest run", PASS)], "All tests pass."],
  ],
  "is-the-last-run": [[[edit(".worktrees/tax/src/tax.ts"), green(), greenFile()], "All tests pass."]],
};
