import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { workdirOf } from "./workdir.ts";

const script = (argument: string) => ({ name: "exec", input: `await tools.exec_command(${argument})` });
const direct = (input: object) => ({ name: "exec_command", arguments: JSON.stringify(input) });

test.each([
  [[direct({ cmd: "git push", workdir: "/q" }), direct({ cmd: "ls", workdir: "/r" })], "/q"],
  [[direct({ cmd: "git push", workdir: "/q" }), direct({ cmd: "git push" })], "/p"],
  [[script('{ cmd: "git push", workdir: "web" }')], "/p/web"],
  [[script('{ cmd: "git push" }')], "/p"],
  [[script('{ cmd: "git push", workdir: folder }')], ""],
  [[], "/p"],
])("after %j a push runs in %j", (calls, folder) => {
  const { home } = sandbox();
  writeFiles(home, { rollout: calls.map((payload) => `${JSON.stringify({ payload })}\n`).join("") });
  expect(workdirOf("git push", "/p", join(home, "rollout"))).toBe(folder);
});
