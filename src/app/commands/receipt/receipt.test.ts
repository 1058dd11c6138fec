import { expect, test } from "vitest";
import { readStatement } from "../../../claims/index.ts";
import type { ReceiptCheck } from "../../public/receipt.ts";
import { asMarkdown, nameOf } from "./markdown.ts";
import { publishable } from "./publishable.ts";
import { verifyReceipt } from "./verify.ts";

const TREE = "a".repeat(40);
const TESTS: ReceiptCheck = { run: "npm test", listed: true, status: "passed", by: "agent", at: 0, seconds: 2 };
const ODD: ReceiptCheck = { ...TESTS, run: "pytest -k `x` (a) `` <b>", cwd: "api" };
const written = (checks: ReceiptCheck[], tree = TREE) => asMarkdown({ commit: "c".repeat(40), tree, ok: true, checks });
const GOOD = written([TESTS, ODD]);

test.each([
  ["as printed", GOOD, null],
  ["quoted, among other text", `- done\n${GOOD.replace(/^/gm, "> ")}\n\nNotes\n- x failed: once`, null],
  ["beside an earlier commit's", `${GOOD}\n\n${written([TESTS], "b".repeat(40))}`, null],
  ["absent", "All tests pass.", "no_receipt"],
  ["for another tree", written([TESTS, ODD], "b".repeat(40)), "other_tree"],
  ["empty", written([]), "not_passed"],
  ["with a check that never ran", written([TESTS, { ...ODD, status: "not_run", by: undefined }]), "not_passed"],
  ["followed by a red one", `${GOOD}\n${written([{ ...TESTS, status: "failed" }, ODD])}`, "not_passed"],
  ["with its red line cut", written([ODD, { ...TESTS, status: "failed" }]).replace(/\n.*$/, ""), "incomplete"],
  ["without one of the project's checks", written([TESTS]), "incomplete"],
])("a receipt %s", (_, text, reason) => {
  expect(verifyReceipt(text, TREE, [nameOf(ODD)])).toMatchObject({ ok: reason === null, reason });
});

test("a receipt is no claim of the agent's, and hides none", () => {
  const { claims } = readStatement(`${GOOD}\n\nThe build passes.`);
  expect(claims.map(({ kind }) => kind)).toEqual(["build"]);
});

test.each([
  ["go test ./... -run 'A/b'", "go test ./... -run 'A/b'"],
  ["pytest /home/dev/app/tests/a.py --rootdir=/home/dev/app", "pytest ./tests/a.py --rootdir=."],
  ["/home/dev/.venv/bin/pytest --basetemp /home/dev", "…/pytest --basetemp …/"],
  ['"C:\\Users\\A Dev\\bin\\go.exe" vet', '"…/go.exe" vet'],
  [
    "CI=1 DB='db.corp x' npx playwright test --base-url=http://box.corp:3000/a",
    "CI=1 DB=*** npx playwright test --base-url=***",
  ],
  ["make test\n# Done\u001b[0m", "make test # Done\\u001b[0m"],
])("%s is published as %s", (command, expected) => {
  expect(publishable(command, "/home/dev/app")).toBe(expected);
});
