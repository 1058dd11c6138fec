import type { Receipt, ReceiptCheck } from "../../public/receipt.ts";
import { nameOf } from "./markdown.ts";

/** One unsigned in-toto statement with the test-result predicate. Each check is a "test", and one that never ran is a warning. */
export function asInToto({ commit, tree, ok, checks }: Receipt): object {
  const having = (wanted: ReceiptCheck["status"]) => checks.filter(({ status }) => status === wanted).map(nameOf);
  return {
    _type: "https://in-toto.io/Statement/v1",
    subject: [{ digest: { gitCommit: commit, gitTree: tree } }],
    predicateType: "https://in-toto.io/attestation/test-result/v0.1",
    predicate: {
      result: ok ? "PASSED" : having("failed").length > 0 ? "FAILED" : "WARNED",
      configuration: checks.map((check) => ({ name: nameOf(check), digest: { gitTree: tree }, annotations: check })),
      passedTests: having("passed"),
      warnedTests: having("not_run"),
      failedTests: having("failed"),
    },
  };
}
