import { expect, test } from "vitest";
import { parseShell } from "../../tools/shell/index.ts";
import { digest } from "./digest.ts";
import { keptOutput } from "./kept-output.ts";
import { storableResult } from "./storable.ts";

const PASS = "12 passed in 0.31s";
const shell = (command: string) => ({ kind: "shell" as const, command, cwd: "/shop" });

test.each([
  ["cat src/cart.ts", "const limit = 1;", undefined],
  ["cat .env", "DB=shapeless", undefined],
  ["cat ~/.aws/credentials", "shapeless", undefined],
  ["env | sort", "DB=shapeless", undefined],
  ["kubectl get secret db -o yaml", "  db: shapeless", undefined],
  ["gcloud auth print-access-token", "shapeless", undefined],
  ["cat .env; pytest; echo EXIT=$?", `DB=shapeless\n${PASS}\nEXIT=0`, `DB=***\n${PASS}\nEXIT=0`],
  ["git show", "commit 1a2b3c4d5e\n+const limit = 1;", "1a2b3c4"],
  ["psql -c 'select * from users'", "ann\nbob\ncy\ndee\n(4 rows)", "cy\ndee\n(4 rows)"],
])("of `%s`, only what a rule reads is kept", (command, output, kept) => {
  expect(keptOutput(output, parseShell(command, "/shop").invocations)).toBe(kept);
});

test.each(["pytest", "./tools/unknown", "tail -20 run.log", "git push", "curl ci.example/log"])(
  "all the output of `%s` is kept",
  (command) => {
    const output = `a\nb\nc\nd\n${PASS}`;
    expect(keptOutput(output, parseShell(command, "/shop").invocations)).toBe(output);
  },
);

test.each([
  ["pytest; cat .env", `${PASS}\nDB=shapeless`],
  ["vault kv get app/db", "db    shapeless"],
  [`deploy ${"x".repeat(300)} --password shapeless`, ""],
  ["mysql -pshapeless shop", ""],
  ["./show-key", "-----BEGIN PRIVATE KEY-----\na\nb\nshapeless\n-----END PRIVATE KEY-----"],
])("the ledger holds no secret of case %#", (command, output) => {
  const raw = { id: "1", agent: "", start: 1, state: "ok" as const, call: shell(command) };
  const entry = digest({ ...raw, result: { status: "ok", output } }, () => undefined);
  expect(JSON.stringify(entry)).not.toContain("shapeless");
});

test("a cut does not part a secret from its name", () => {
  const output = `${"a\n".repeat(50)}PASSWORD=shapeless\nend`;
  expect(storableResult({ status: "ok", output }, 4, 15).output).toBe("a\na\n\nASSWORD=***\nend");
});
