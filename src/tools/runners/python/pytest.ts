import { tally } from "../counts.ts";
import { tests } from "../proofs.ts";
import { progress, start, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const pytest: Tool = {
  name: "pytest",
  ecosystem: "python",
  programs: "pytest py.test",
  valueOptions:
    "-k -m -n -p -c -o -W -r --tb --maxfail --rootdir --ignore --ignore-glob --deselect --cov --cov-report --cov-config --junitxml --junit-xml --durations --timeout --basetemp --log-level --log-file --dist --ds --reruns --color --confcutdir --override-ini --html",
  idleOptions: "--collect-only --collectonly --co --fixtures --markers --setup-plan --setup-only --cache-show",
  checks(call) {
    const named = call.targets();
    // `-m "not slow"` is how many projects define their ordinary suite.
    const selects = call.values("-m").some((marker) => !marker.startsWith("not "));
    const filtered = selects || call.has("-k --lf --last-failed --splits") || named.some((name) => name.includes("::"));
    return [tests([...new Set(named.map((name) => name.split("::")[0] ?? name))], filtered)];
  },
  readers: [
    {
      kind: "tests",
      rules: [
        start("test session starts", /^=+ test session starts =+$/),
        total(
          " in ",
          /^(?:=+ )?((?:\d+ (?:subtests )?(?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?|rerun)(?:, )?)+|no tests ran) in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/,
          ([, text]) => (text?.includes("xfailed") && !/ (?:passed|failed|error)/.test(text) ? "passed" : tally(text)),
        ),
        total("Interrupt", /^!+ (?:Interrupted: \d+ errors? during collection|KeyboardInterrupt) !+$/, "failed"),
        total("Required test coverage", /^FAIL Required test coverage of /, "failed"),
        total("while loading conftest", /^ImportError while loading conftest /, "failed"),
        progress("FAILED ", /^(?:FAILED \S+\.py::|\S+\.py::\S+ FAILED )/, "failed"),
        progress("ERROR ", /^ERROR \S+\.py(?:::\S+)?(?: - |$)/, "failed"),
        progress(" PASSED", /^\S+\.py::\S+ PASSED\b/, "passed"),
        // With `-qq`, the row of dots is all there is.
        progress("[100%]", /^(?:\S+\.py )?([.sxXFE]+) +\[100%\]$/, ([, row = ""]) =>
          row.includes("F") || row.includes("E") ? "failed" : row.includes(".") ? "passed" : undefined,
        ),
      ],
    },
  ],
};
