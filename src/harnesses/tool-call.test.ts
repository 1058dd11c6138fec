import { expect, test } from "vitest";
import { shellCall } from "./tool-call.ts";

test.each([
  ["c:/work/shop", undefined, "powershell"],
  ["c:/work/shop", "C:\\Program Files\\Git\\bin\\bash.exe", undefined],
  ["/home/dev/shop", undefined, undefined],
  ["/home/dev/shop", "/usr/bin/pwsh", "powershell"],
  ["", "PowerShell", "powershell"],
])("a command in %j, for the shell %s, has the dialect %s", (cwd, shell, dialect) => {
  expect(shellCall("npm test", cwd, shell)).toEqual({ kind: "shell", command: "npm test", cwd, dialect });
});
