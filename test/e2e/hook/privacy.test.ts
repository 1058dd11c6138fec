import { expect, test } from "vitest";
import { unbackedSession } from "../../support/claude-session.ts";
import { hook } from "../../support/onus.ts";
import { treeOf } from "../install/tree.ts";

test("the state holds the evidence of a line that also shows secrets, and not the secrets", async () => {
  const { box, event, stop } = unbackedSession();
  const ran = (command: string, stdout: string) =>
    event("PostToolUse", {
      tool_name: "Bash",
      tool_use_id: `t${command.length}`,
      tool_input: { command },
      tool_response: { stdout, stderr: "" },
    });
  await hook(box, ran("cat .env; node --test | tail", "DB=shapeless\n# tests 3\n# pass 3\n# fail 0"));
  await hook(box, ran("docker login -p shapeless registry", "Login Succeeded"));
  expect(await hook(box, stop())).toBeUndefined();
  const stored = Object.values(treeOf(box.state)).join("\n");
  expect(stored).toContain("# pass 3");
  expect(stored).not.toContain("shapeless");
});
