import { change, edit, green, greenFile, sh } from "../session.test-helper.ts";

export const fires = [
  [[green(), change()], "All tests pass."],
  [[sh("npx vercel deploy --prod", "Production: https://shop.example [4s]"), change()], "Deployed to production."],
  [[green(), edit(".claude/worktrees/tax/src/tax.ts")], "All tests pass."],
];

export const spared = {
  "source-edited": [[[green(), edit("README.md")], "All tests pass."]],
  "is-the-run-meant": [[[greenFile(), change()], "The tax tests pass."]],
  "not-rerun": [[[green(), change(), greenFile()], "All tests pass."]],
};
