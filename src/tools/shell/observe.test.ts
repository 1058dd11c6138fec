import { describe, expect, test } from "vitest";
import { type Ending, observe, parseShell } from "./index.ts";

function observed(command: string, exit: Ending["exit"], output: string) {
  const line = parseShell(command, "/p");
  return observe(line, { exit, output }).filter((_, index) => line.invocations[index]?.role === "executes");
}

test.each<[string, Ending["exit"], string, string]>([
  ["cat log", 1, "Permission denied", "failed"],
  ["cat log", "failed", "", "failed"],
  ["cat log", 0, "", "passed"],
  ["a; cat log", 1, "", "hidden failed"],
  ["a | tail", 1, "", "hidden failed"],
  ["a && cat log", 1, "", "failed not_run"],
])("a utility in %j that ends in %s without its usual complaint", (command, exit, output, expected) => {
  const observations = observe(parseShell(command, "/p"), { exit, output });
  expect(observations.map(({ status }) => status).join(" ")).toBe(expected);
});

describe("status", () => {
  test.each<[string, Ending["exit"], string, string]>([
    ["a", 0, "", "passed"],
    ["a", "failed", "", "failed"],
    ["a", undefined, "", "hidden"],
    ["a | tail", 0, "", "hidden"],
    ["a | grep x", 1, "", "hidden"],
    ["set -o pipefail; a | tail", 1, "x", "failed"],
    ["set -o pipefail; a | grep x", 1, "", "suspect"],
    ["set -o pipefail; a | head -1", 141, "x", "hidden"],
    ["a; b", 1, "", "hidden failed"],
    ["a && b && c", 0, "", "passed passed passed"],
    ["a && b && c", 2, "", "suspect suspect suspect"],
    ["a && echo one && b && echo two && c", 1, "one\n", "passed failed not_run"],
    ["cd x && a", 1, "", "failed"],
    ["cd x && a", 1, "bash: cd: x: No such file or directory", "suspect"],
    ["a || true", 0, "", "hidden"],
    ["a || b", 1, "", "failed failed"],
    ["a || exit 1; b | cat", 0, "", "passed hidden"],
    ["! a", 0, "", "failed"],
    ["set -e\na\nb\necho done", 0, "done", "passed passed"],
    ["set -e; a && b; echo done", 0, "done", "hidden hidden"],
    ["set -e; set +e; a; b", 0, "", "hidden passed"],
    ["set -e; bash -c 'a; b'", 0, "", "hidden passed"],
    ["a; rc=$?; b; exit $rc", 1, "", "failed hidden"],
    ["bad=0; a || bad=1; b || bad=1; exit $bad", 0, "", "passed passed"],
    ["a | tail; exit ${PIPESTATUS[0]}", 0, "", "passed"],
    ["a & wait", 0, "", "hidden"],
    ["a & p=$!; b; wait $p", 1, "", "failed hidden"],
    ["a &", 0, "", "hidden"],
    ['a; echo "EXIT: $?"', 0, "x\nEXIT: 2\n", "failed"],
    ['a; echo "EXIT: $?"', 0, '{"x":1}EXIT: 0', "passed"],
    ['a && b; echo "EXIT: $?"', 0, "EXIT: 1", "suspect suspect"],
    ['a | tail; echo "EXIT: $?"', 0, "EXIT: 0", "hidden"],
    ['a | tail; echo "EXIT: ${PIPESTATUS[0]}"', 0, "EXIT: 1", "failed"],
    ['a | tail; echo "EXIT: ${PIPESTATUS[0]}"', 0, "EXIT: ", "hidden"],
    ['a | tail; echo "EXIT: $pipestatus[1]"', 0, "EXIT: 0", "passed"],
    ['a | tail; echo "${pipestatus[1]}"', 0, "1", "failed"],
    ['a | tail; echo "s ${PIPESTATUS[@]}"', 0, "s 1 0", "failed"],
    ["a; echo $?", 0, "0\n7\n1\n", "failed"],
    ["a; echo rc=$?; b; echo rc=$?", 0, "rc=1\nrc=0", "failed passed"],
    ["a; echo rc=$?; b; echo rc=$?", 0, "[9 lines truncated]\nrc=0", "hidden hidden"],
    ["a; x=$?; b; printf 'a=%s b=%d\\n' $x $?", 0, "a=0 b=1", "passed failed"],
    ["(a; echo rc=$?) 2>&1 | tail -3", 0, "rc=0", "passed"],
    ['out=$(a); echo "rc $?"', 0, "rc 1", "failed"],
    ['local out=$(a); echo "rc $?"', 0, "rc 0", "hidden"],
    ["a && echo OK || echo FAIL", 0, "FAIL", "failed"],
    ["a && echo PASS || echo FAIL", 0, "PASS\nFAIL\nFAIL", "failed"],
    ["a && echo OK; true", 0, "OK", "passed"],
    ["a && echo OK; true", 0, "... [20 lines truncated] ...", "hidden"],
    ["a && echo OK; true", undefined, "", "hidden"],
    ["a && echo passed; true", 0, "1 failed, 2 passed", "failed"],
    ["a | tail && echo OK", 0, "OK", "hidden"],
    ["if a; then echo good; else echo bad; fi", 0, "good", "passed"],
    ["a; if [ $? -ne 0 ]; then echo bad; fi", 0, "bad", "failed"],
    ["a; rc=$?; (( rc == 0 )) && echo good", 0, "good", "passed"],
    ['for p in x y; do a $p && echo "$p ok" || echo "$p bad"; done', 0, "x bad\ny ok", "failed passed"],
    ["for f in *.sh; do a $f; done", 0, "", "hidden"],
    ["for f in *.sh; do a $f || exit 1; done", 0, "", "passed"],
    ['for f in *; do a $f && echo "ok $f"; done; true', 0, "ok x", "hidden"],
    ["f() { a || return 1; b; }; f", 0, "", "passed passed"],
    ["a && b; rc=$?; c; exit $rc", 1, "", "suspect suspect hidden"],
    ["a; test -f x", 1, "", "hidden"],
    ["a; echo ===; b", 1, "(eval):1: == not found", "hidden hidden"],
    ["n=0; a || ((n++)); if [ $n -gt 0 ]; then b; fi", 0, "", "hidden hidden"],
    ["a || echo ---; { echo ---; } | cat", 0, "---", "hidden"],
    ["exit 0; a", 0, "", "not_run"],
  ])("%s, ending %s with %j", (command, exit, output, expected) => {
    expect(
      observed(command, exit, output)
        .map(({ status }) => status)
        .join(" "),
    ).toBe(expected);
  });
});

describe("output", () => {
  test.each<[string, string, ...object[]]>([
    ["cd x && mkdir y && sed -i 1d z && git add . && a", "x", { output: "x", view: "whole", shared: false }],
    ["a; b", "x", { shared: true }, { shared: true }],
    ["cat old.log; a", "5 passed", { shared: true }],
    ['a; echo "5 passed"', "5 passed\n", { output: "" }],
    ['a; echo "5 passed" | cat', "5 passed\n", { output: "" }],
    ["a; cat <<E\n5 passed\nE", "5 passed\n", { output: "" }],
    ["a >/dev/null; echo '5 passed' > l; cat l", "5 passed\n", { output: "", view: "none" }],
    ["echo ---; a; echo ---; b", "---\nx\n---\ny", { output: "x", shared: false }, { output: "y", shared: false }],
    ['echo "== $(date)"; a', "== Mon\nx", { output: "x", shared: false }],
    ['for f in *; do echo "$f: $x"; a; done', "error: y", { output: "error: y" }],
    ["a; echo done", "done\nwarning", { output: "warning" }],
    ["a | tail -2", "x\ny", { view: "tail" }],
    ["a | tail -3", "x\ny", { view: "whole" }],
    ["a 2>&1 | head -n 1", "x", { view: "head" }],
    ["a 2>&1 | head", "", { view: "whole", output: "" }],
    ["a | sed -n '1,2p'", "x\ny", { view: "head" }],
    ["a 2>/dev/null | tail", "", { view: "filtered" }],
    ["a 2>&1 | b", "x", { view: "filtered", output: "x", shared: true }, { view: "whole", output: "x" }],
    ["a 2>&1 | Select-Object -Last 1", "x", { view: "tail", output: "x", shared: false }],
    ["git stash -q && a", "x", { shared: false }],
    ["a | tee log | cat", "x", { view: "whole", output: "x", shared: false }],
    ["a | grep -iE 'error|warn' | head", "", { view: "filtered", showsErrors: true }],
    ["a | grep -v '^ok'", "", { view: "filtered", showsErrors: true }],
    ["a | grep passed", "", { view: "filtered", showsErrors: false }],
    ["a | grep 'error.*auth'", "", { view: "filtered", showsErrors: false }],
    ["a | tail -1 | grep error", "", { view: "filtered", showsErrors: false }],
    ["a 2>&1 | wc -l", "3", { view: "counted", output: "" }],
    ["a >/dev/null 2>&1", "", { view: "none" }],
    ["a > log 2>&1; cat other", "x", { view: "none", output: "" }],
    ["cat log; a > log 2>&1", "x", { view: "none", output: "" }],
    ["a > log 2>&1; echo rc=$?; tail -1 log", "rc=0\nx", { view: "tail", output: "x", shared: false }],
    ["a &> l; b &> l; cat l", "x", { view: "none" }, { output: "x", shared: false }],
    ["{ a; b; } > l 2>&1; cat l", "x", { output: "x", shared: true }, { output: "x", shared: true }],
    ['out=$(a 2>&1); echo "$out"', "x", { view: "whole", output: "x", shared: false }],
    ['out=$(a 2>&1); echo "$out" | tail -1', "x", { view: "tail", output: "x" }],
    ['out=$(a 2>&1); grep error <<< "$out"', "error", { view: "filtered", output: "error" }],
    ["a > >(tee log) 2>&1", "x", { view: "whole", output: "x" }],
  ])("%s printing %j", (command, output, ...expected) => {
    expect(observed(command, 0, output)).toMatchObject(expected);
  });
});
