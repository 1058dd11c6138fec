import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onus } from "../../support/onus.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";
import { transcript } from "./sessions.ts";

test("a report and a trace are private, and hold neither a printed file nor a secret", async () => {
  const box = sandbox();
  const session = transcript("s")
    .ask()
    .run("cat .env", "DB=shapeless")
    .tool("Read", { file_path: "/home/dev/.aws/credentials" }, "shapeless")
    .run("sshpass -p shapeless ssh host true && node --test")
    .edit()
    .say();
  writeFiles(box.project, { "s.jsonl": session.text(), "report.json": "earlier" });
  await onus(box, ["audit", "s.jsonl", "--json", "--out", "report.json", "--export-traces", "traces.jsonl"]);
  for (const path of ["report.json", "traces.jsonl"].map((name) => join(box.project, name))) {
    expect(statSync(path).mode & 0o777).toBe(0o600);
    expect(readFileSync(path, "utf8")).toContain("node --test");
    expect(readFileSync(path, "utf8")).not.toContain("shapeless");
  }
});
