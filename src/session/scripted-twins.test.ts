import { expect, test } from "vitest";
import { emptyLedger, fold } from "../evidence/ledger/ledger.ts";
import { assembleRecord } from "../evidence/ledger/record.ts";
import { pairScriptedRuns } from "./scripted-twins.ts";

test("a run that both a script and our hook show is one run, with the script's status and the hook's fingerprint", () => {
  const [main, journal] = [emptyLedger(), emptyLedger()];
  const ran = (ledger, id, at, status) => {
    fold(ledger, { type: "call", id, at, call: { kind: "shell", command: "npm test", cwd: "/p" } });
    fold(ledger, { type: "result", id, at, result: { status } });
  };
  ran(main, "a#0", 1000, "failed");
  ran(main, "b#0", 3000, "ok");
  ran(journal, "exec-2", 2900, "unknown");
  fold(journal, { type: "tree", id: "exec-2", root: "/p", tree: "t" });
  pairScriptedRuns(main, journal);
  const { entries } = assembleRecord(
    { main, subagents: [], journal: { ledger: journal, match: "id" } },
    () => undefined,
  );
  expect(entries).toMatchObject([{ state: "failed" }, { state: "ok", tree: { id: "t" } }]);
});
